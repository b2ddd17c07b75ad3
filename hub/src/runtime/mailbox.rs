//! Holds a reader's events without ever making the sender wait.

use std::{
    collections::VecDeque,
    future::poll_fn,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
};

use outpost_hub_core::{SearchEvent, SearchKey};

use super::Retracted;

/// With more events than this unread, a search's newer lines replace its older ones.
const SLACK: usize = 128;

/// What the dispatcher tells whoever submits searches, in order.
#[derive(Debug)]
pub enum Mail {
    Event(SearchKey, SearchEvent),
    /// The results so far that rest on these nodes are withdrawn.
    Retracted(Retracted),
}

/// Beyond its slack it holds at most three events for each search: a place, lines and the end.
/// Retractions that follow one another are merged.
#[derive(Debug, Default)]
pub(super) struct Mailbox(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    events: VecDeque<Mail>,
    reader: Option<Waker>,
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, key: SearchKey, event: SearchEvent) {
        self.change(|events| {
            let crowded = events.len() >= SLACK;
            let mut own = events.iter_mut().rev().filter_map(|mail| match mail {
                Mail::Event(other, event) if *other == key => Some(event),
                _ => None,
            });
            match (crowded.then(|| own.next()).flatten(), event) {
                (Some(old @ SearchEvent::Lines(_)), new @ SearchEvent::Lines(_))
                | (Some(old @ SearchEvent::Queued(_)), new @ SearchEvent::Queued(_)) => *old = new,
                (_, event) => events.push_back(Mail::Event(key, event)),
            }
        });
    }

    pub fn retract(&self, nodes: &Retracted) {
        self.change(|events| match events.back_mut() {
            Some(Mail::Retracted(earlier)) => Arc::make_mut(earlier).extend(nodes.iter()),
            _ => events.push_back(Mail::Retracted(nodes.clone())),
        });
    }

    fn change(&self, change: impl FnOnce(&mut VecDeque<Mail>)) {
        let mut contents = self.open();
        change(&mut contents.events);
        let reader = contents.reader.take();
        drop(contents);
        reader.into_iter().for_each(Waker::wake);
    }

    pub fn try_pop(&self) -> Option<Mail> {
        self.open().events.pop_front()
    }

    pub fn pop(&self) -> impl Future<Output = Mail> {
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

        let events = Vec::from_iter(std::iter::from_fn(|| mailbox.try_pop()));
        assert_eq!(events.len(), SLACK + 1);
        assert!(
            matches!(&events[SLACK - 1..], [Mail::Event(_, SearchEvent::Lines(last)), Mail::Event(_, SearchEvent::Ended(_))] if last.depth() == 1000)
        );
    }
}
