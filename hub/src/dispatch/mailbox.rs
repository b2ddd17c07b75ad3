//! Holds a reader's events without ever making the sender wait.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError},
};

use tokio::sync::Notify;

use super::{Event, SearchKey};

/// With more events than this unread, a search's newer lines replace its older ones.
const SLACK: usize = 128;

/// Beyond its slack it holds at most three events for each search: a place, lines and the end.
#[derive(Debug, Default)]
pub(super) struct Mailbox {
    events: Mutex<VecDeque<(SearchKey, Event)>>,
    arrived: Notify,
}

impl Mailbox {
    fn events(&self) -> MutexGuard<'_, VecDeque<(SearchKey, Event)>> {
        self.events.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, key: SearchKey, event: Event) {
        let mut events = self.events();
        let crowded = events.len() >= SLACK;
        let last =
            crowded.then(|| events.iter_mut().rev().find(|(other, _)| *other == key)).flatten();
        match (last, event) {
            (Some((_, old @ Event::Lines(_))), new @ Event::Lines(_))
            | (Some((_, old @ Event::Queued(_))), new @ Event::Queued(_)) => *old = new,
            (_, event) => events.push_back((key, event)),
        }
        self.arrived.notify_one();
    }

    pub fn try_pop(&self) -> Option<(SearchKey, Event)> {
        self.events().pop_front()
    }

    pub async fn pop(&self) -> (SearchKey, Event) {
        loop {
            match self.try_pop() {
                Some(event) => return event,
                None => self.arrived.notified().await,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{audit::testing::block, dispatch::Refusal};

    #[test]
    fn a_slow_reader_loses_only_superseded_lines() {
        let (mailbox, key) = (Mailbox::default(), SearchKey { port: 1, serial: 1 });
        (1..=1000).for_each(|depth| mailbox.push(key, Event::Lines(block(depth))));
        mailbox.push(key, Event::Ended(Err(Refusal::NodeLost)));

        let events: Vec<_> =
            std::iter::from_fn(|| mailbox.try_pop()).map(|(_, event)| event).collect();
        assert_eq!(events.len(), SLACK + 1);
        assert!(
            matches!(&events[SLACK - 1..], [Event::Lines(last), Event::Ended(_)] if last.depth() == 1000)
        );
    }
}
