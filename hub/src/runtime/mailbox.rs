//! Holds a reader's events without ever making the sender wait.

use std::{
    collections::VecDeque,
    future::poll_fn,
    sync::{Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
};

use outpost_hub_core::{SearchEvent, SearchKey};

/// With more events than this unread, a search's newer lines replace its older ones.
const SLACK: usize = 128;

/// Beyond its slack it holds at most three events for each search: a place, lines and the end.
#[derive(Debug, Default)]
pub(super) struct Mailbox(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    events: VecDeque<(SearchKey, SearchEvent)>,
    reader: Option<Waker>,
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, key: SearchKey, event: SearchEvent) {
        let mut contents = self.open();
        let events = &mut contents.events;
        let crowded = events.len() >= SLACK;
        let last =
            crowded.then(|| events.iter_mut().rev().find(|(other, _)| *other == key)).flatten();
        match (last, event) {
            (Some((_, old @ SearchEvent::Lines(_))), new @ SearchEvent::Lines(_))
            | (Some((_, old @ SearchEvent::Queued(_))), new @ SearchEvent::Queued(_)) => *old = new,
            (_, event) => events.push_back((key, event)),
        }
        let reader = contents.reader.take();
        drop(contents);
        reader.into_iter().for_each(Waker::wake);
    }

    pub fn try_pop(&self) -> Option<(SearchKey, SearchEvent)> {
        self.open().events.pop_front()
    }

    pub fn pop(&self) -> impl Future<Output = (SearchKey, SearchEvent)> {
        poll_fn(|context| {
            let mut contents = self.open();
            let event = contents.events.pop_front();
            if event.is_none() {
                contents.reader = Some(context.waker().clone());
            }
            event.map_or(Poll::Pending, Poll::Ready)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outpost_hub_core::SearchRefusal;

    use crate::testing::iteration;

    #[test]
    fn a_slow_reader_loses_only_superseded_lines() {
        let (mailbox, key) = (Mailbox::default(), SearchKey { origin: 1, serial: 1 });
        (1..=1000).for_each(|depth| mailbox.push(key, SearchEvent::Lines(iteration(depth))));
        mailbox.push(key, SearchEvent::Ended(Err(SearchRefusal::NodeLost)));

        let events: Vec<_> =
            std::iter::from_fn(|| mailbox.try_pop()).map(|(_, event)| event).collect();
        assert_eq!(events.len(), SLACK + 1);
        assert!(
            matches!(&events[SLACK - 1..], [SearchEvent::Lines(last), SearchEvent::Ended(_)] if last.depth() == 1000)
        );
    }
}
