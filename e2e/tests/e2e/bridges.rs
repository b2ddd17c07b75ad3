//! The hub as seen from other programs: a chess GUI, and Lichess's analysis board.

pub mod gui;
mod lichess;
mod relay;
mod strict_lichess;

use outpost_e2e::{Credential, Hub, NodeSetup};

/// A private node that is yet to be started, and its player's token.
fn private_node(hub: &Hub) -> (NodeSetup, Credential) {
    let node = hub.add_node("ann", &[]);
    (hub.node(&node), hub.add_token("ann", &["--node", &node.id]))
}
