//! Tells a socket when its own token may have changed, so that a change wakes nobody else.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use outpost_hub_core::{Directory, NodeId, OperatorId, PlayerId};
use tokio::sync::Notify;

/// What a socket proved itself to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bearer {
    /// A client with this player token.
    Player(PlayerId),
    /// This node.
    Node(NodeId),
    /// Any guest. One entry for each address would have no bound.
    Guest,
}

impl Bearer {
    fn is_the_same(self, old: &Directory, new: &Directory) -> bool {
        let same_owner = |id: OperatorId| old.is_disabled(id) == new.is_disabled(id);
        match self {
            Self::Player(id) => old.tokens.get(&id).is_some_and(|token| {
                new.tokens.get(&id) == Some(token) && same_owner(token.operator)
            }),
            Self::Node(id) => old.nodes.get(&id).is_some_and(|node| {
                new.nodes.get(&id) == Some(node) && node.operator.is_none_or(same_owner)
            }),
            Self::Guest => old.blocked_guests == new.blocked_guests,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Changes(Mutex<HashMap<Bearer, Arc<Notify>>>);

impl Changes {
    fn awaited(&self) -> MutexGuard<'_, HashMap<Bearer, Arc<Notify>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Resolves at the first change after this call.
    pub fn next(&self, bearer: Bearer) -> impl Future<Output = ()> + Send + use<> {
        self.awaited().entry(bearer).or_default().clone().notified_owned()
    }

    pub fn announce(&self, old: &Directory, new: &Directory) {
        self.awaited().retain(|bearer, waiters| {
            let same = bearer.is_the_same(old, new);
            if !same {
                waiters.notify_waiters();
            }
            same && Arc::strong_count(waiters) > 1
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use outpost_protocol::NodeToken;

    use super::*;
    use outpost_hub_core::{NodeEntry, Time};

    use crate::testing::node;

    #[test]
    fn a_change_reaches_only_whom_it_concerns() {
        let ids = ['a', 'b', 'c'].map(node);
        let entry =
            |id: NodeId| (id, NodeEntry::built_in(&NodeToken::from_random(id.0, [0; 32]), Time(0)));
        let old = Directory { nodes: ids.map(entry).into_iter().collect(), ..Directory::default() };
        let mut new = old.clone();
        new.nodes.entry(ids[0]).and_modify(|node| node.revoked_at = Some(Time(1)));
        new.nodes.remove(&ids[1]);

        let changes = Changes::default();
        let waiters = ids.map(|id| changes.next(Bearer::Node(id)));
        changes.announce(&old, &new);
        assert_eq!(waiters.map(|it| it.now_or_never().is_some()), [true, true, false]);
        changes.announce(&new, &new);
        assert!(changes.awaited().is_empty());
    }
}
