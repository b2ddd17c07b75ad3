//! What the core asks its shell to do.

use outpost_protocol::link::HubMessage;

use crate::{
    model::{HubId, Incident, NodeId, Observation, ResultKey, SearchEvent, SearchKey},
    peers::PeerMessage,
};

/// Something that the dispatcher wants done.
#[derive(Debug)]
pub enum Action {
    /// Tell whoever submitted this search.
    Client(SearchKey, SearchEvent),
    /// Send a node this message.
    Node(NodeId, HubMessage),
    /// Send another hub this message.
    Peer(HubId, PeerMessage),
    /// Read these results from the store, and give what it has to [`recall`](crate::Dispatcher::recall).
    LookUp(SearchKey, Vec<ResultKey>),
    /// Tell the clients whose results rest on this node that they are withdrawn.
    Retracted(NodeId),
    /// Count this.
    Observe(Observation),
    /// Log this.
    Log(NodeId, Incident),
}
