//! The hub as seen from other programs: a chess GUI, and Lichess's analysis board.

pub mod gui;
mod gui_habits;
mod lichess;
mod relay;
mod strict_lichess;

use outpost_e2e::{Credential, TestHub, TestNodeSetup};

/// A private node that is yet to be started, and its player's token.
pub fn private_node(hub: &TestHub) -> (TestNodeSetup, Credential) {
    let node = hub.add_node("ann", &[]);
    (hub.node(&node), hub.add_token("ann", &["--node", &node.id]))
}
