//! Which positions to search next, for a job or for a socket's reviews. It has no store or clock.

mod stragglers;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use outpost_hub_core::{
    Caller, Priority, SearchEvent, SearchKey, SearchOutcome, SearchRefusal, SearchRequest, Time,
};
use outpost_protocol::client::Budget;

use self::stragglers::Stragglers;
use super::item::{Answer, Item};
use crate::runtime::{Retracted, Searches};

/// How long someone who is watching waits for a lost node to come back.
const RETRY_FOR: Duration = Duration::from_secs(10);
/// How long after a refusal the next search is sent.
const PAUSE: Duration = Duration::from_millis(250);
/// How often a job tries a position that every node has failed on.
const MAX_TRIES: u32 = 3;

/// What has become of an item.
#[derive(Debug)]
pub enum PlannerEvent {
    /// One of its positions has an answer.
    Answered(Box<AnsweredPosition>),
    /// All have.
    Finished(Box<Item>),
    /// It cannot be finished.
    Failed(Box<Item>, SearchRefusal),
}

/// A search that has ended well.
#[derive(Debug)]
pub struct AnsweredPosition {
    /// The item's id.
    pub item: u64,
    /// The number of moves played.
    pub ply: usize,
    /// What was found.
    pub answer: Answer,
    /// False for a second opinion.
    pub is_first: bool,
    /// Thread-milliseconds.
    pub cost_ms: u64,
}

/// A search that has not ended.
#[derive(Debug, Clone, Copy)]
struct SentPosition {
    item: u64,
    ply: usize,
    since: Time,
    is_queued: bool,
}

/// Takes items and the ends of searches, and gives searches and [`PlannerEvent`]s.
///
/// At [`Priority::Review`] someone is watching: stragglers are sent again, and a lost node is not
/// awaited for long. Below it, nodes are awaited for ever, and errors get second opinions.
#[derive(Debug)]
pub struct Planner<S> {
    /// Where its searches go.
    pub searches: S,
    /// Who asks.
    pub caller: Arc<Caller>,
    /// That of the searches sent from now on.
    pub priority: Priority,
    /// Oldest first: a later one gets only the slots that the earlier ones cannot use.
    items: Vec<Item>,
    sent: BTreeMap<SearchKey, SentPosition>,
    in_flight: usize,
    stragglers: Stragglers,
    paused_until: Time,
    /// The latest refusal since an answer came, and when the first that could end a review was.
    refused: Option<(SearchRefusal, Time)>,
    tries: BTreeMap<u64, u32>,
    budget: Option<Budget>,
    events: VecDeque<PlannerEvent>,
}

impl<S: Searches> Planner<S> {
    /// A planner with nothing to do.
    pub fn new(searches: S, caller: Arc<Caller>, priority: Priority) -> Self {
        Self {
            searches,
            caller,
            priority,
            items: Vec::new(),
            sent: BTreeMap::new(),
            in_flight: 1,
            stragglers: Stragglers::default(),
            paused_until: Time::default(),
            refused: None,
            tries: BTreeMap::new(),
            budget: None,
            events: VecDeque::new(),
        }
    }

    /// How many searches to keep submitted. With no slot one is still sent: its refusal says why.
    pub fn set_in_flight(&mut self, searches: usize) {
        self.in_flight = searches.max(1);
    }

    /// The unfinished items.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Whether it could soon run out of positions to send.
    pub fn wants_items(&self) -> bool {
        self.items.iter().map(Item::unsent).sum::<usize>() < self.in_flight
    }

    /// How many more items of one position it could send at once.
    pub fn room(&self) -> usize {
        self.in_flight.saturating_sub(self.items.len())
    }

    /// What its caller had left after the latest search.
    pub fn budget(&self) -> Option<Budget> {
        self.budget
    }

    /// Why nothing is being searched, if that is so.
    pub fn wait(&self) -> Option<String> {
        if self.sent.values().any(|search| !search.is_queued) {
            return None;
        }
        let queued = || (!self.sent.is_empty()).then(|| "every slot is busy".to_owned());
        queued().or_else(|| self.refused.as_ref().map(|(refusal, _)| refusal.to_string()))
    }

    /// The oldest event that has not been taken.
    pub fn take_event(&mut self) -> Option<PlannerEvent> {
        self.events.pop_front()
    }

    /// Puts an item last in turn.
    pub fn add(&mut self, item: Item) {
        self.items.push(item);
        self.finish_if_complete(self.items.len() - 1);
    }

    /// Takes an item out, and aborts its searches.
    pub fn remove(&mut self, id: u64) -> Option<Item> {
        self.index_of(id).map(|index| *self.remove_at(index))
    }

    /// Takes in news of a search. Only [`Self::fill`] sends the next.
    pub fn hear(&mut self, now: Time, key: SearchKey, event: SearchEvent) {
        let Some(search) = self.sent.get_mut(&key) else { return };
        search.is_queued = matches!(event, SearchEvent::Queued(_));
        let (search, SearchEvent::Ended(result)) = (*search, event) else { return };
        self.sent.remove(&key);
        let Some(index) = self.index_of(search.item) else { return };
        match result {
            Ok(outcome) => self.answered(now, index, search, outcome),
            Err(refusal) => self.refused(now, index, search.ply, refusal),
        }
    }

    /// Searches again the positions of unfinished items whose answers rest on `nodes`.
    pub fn withdraw(&mut self, nodes: &Retracted) {
        self.items.iter_mut().for_each(|item| item.withdraw(nodes));
    }

    /// Gives every free slot a position. After a refusal it sends only one, to see how that fares.
    pub fn fill(&mut self, now: Time) {
        while self.sent.len() < self.in_flight
            && now >= self.paused_until
            && let Some((index, ply)) = self.next_position(now)
        {
            let item = &self.items[index];
            let request = item.request(self.caller.clone(), ply);
            let key = self.searches.submit(SearchRequest { priority: self.priority, ..request });
            self.sent
                .insert(key, SentPosition { item: item.id, ply, since: now, is_queued: false });
            if self.refused.is_some() {
                break;
            }
        }
    }

    fn is_watched(&self) -> bool {
        self.priority == Priority::Review
    }

    fn index_of(&self, id: u64) -> Option<usize> {
        self.items.iter().position(|item| item.id == id)
    }

    fn next_position(&mut self, now: Time) -> Option<(usize, usize)> {
        (0..self.items.len()).find_map(|index| {
            let ply = self.items[index].take_unsent().or_else(|| self.straggler(index, now))?;
            Some((index, ply))
        })
    }

    fn straggler(&self, index: usize, now: Time) -> Option<usize> {
        let item = self.is_watched().then(|| &self.items[index])?;
        let open = self.sent.values().filter(|it| it.item == item.id && item.lacks(it.ply));
        self.stragglers.find(open.map(|it| (it.ply, now.since(it.since))))
    }

    fn answered(&mut self, now: Time, index: usize, search: SentPosition, outcome: SearchOutcome) {
        (self.budget, self.refused) = (outcome.budget, None);
        let SentPosition { item, ply, since, .. } = search;
        if !self.items[index].lacks(ply) {
            return;
        }
        if !outcome.cached {
            self.stragglers.record(now.since(since));
        }
        let (cost_ms, answer) = (outcome.cost_ms, Answer::from(outcome));
        let is_first = self.items[index].record(ply, answer.clone());
        let answered = AnsweredPosition { item, ply, answer, is_first, cost_ms };
        self.events.push_back(PlannerEvent::Answered(Box::new(answered)));
        self.finish_if_complete(index);
    }

    fn refused(&mut self, now: Time, index: usize, ply: usize, refusal: SearchRefusal) {
        let item = &self.items[index];
        let is_covered = self.sent.values().any(|it| (it.item, it.ply) == (item.id, ply));
        if item.lacks(ply) && !is_covered {
            let since = self.refused.as_ref().map_or(now, |&(_, since)| since);
            if self.gives_up(index, &refusal, now.since(since)) {
                let item = self.remove_at(index);
                return self.events.push_back(PlannerEvent::Failed(item, refusal));
            }
            self.items[index].put_back(ply);
            let since = if refusal == SearchRefusal::QueueFull { now } else { since };
            self.refused = Some((refusal, since));
        }
        self.paused_until = now + PAUSE;
    }

    fn gives_up(&mut self, index: usize, refusal: &SearchRefusal, waited: Duration) -> bool {
        use SearchRefusal::*;
        let item = &self.items[index];
        match refusal {
            QueueFull | WaitedTooLong => false,
            BeyondLimits(_) | CrashesEngines | IllegalMoves | EndedByAdministrator => true,
            KeepsFailing if !self.is_watched() => {
                *self.tries.entry(item.id).and_modify(|tries| *tries += 1).or_insert(1) >= MAX_TRIES
            }
            _ if !self.is_watched() => false,
            NodeLost => waited >= RETRY_FOR,
            // A node that was never there is not awaited.
            NodeOffline | PoolEmpty | PoolPaused(_) | UnknownEngine(_) => {
                waited >= RETRY_FOR || (item.answered() == 0 && self.refused.is_none())
            }
            _ => true,
        }
    }

    fn finish_if_complete(&mut self, index: usize) {
        if !self.is_watched() && self.items[index].is_complete() {
            self.items[index].ask_second_opinions();
        }
        if self.items[index].is_complete() {
            let item = self.remove_at(index);
            self.events.push_back(PlannerEvent::Finished(item));
        }
    }

    fn remove_at(&mut self, index: usize) -> Box<Item> {
        let item = self.items.remove(index);
        let own: Vec<_> = self.sent.extract_if(.., |_, search| search.item == item.id).collect();
        // Newest first: the waiting ones go before a running one can free a slot for them.
        own.into_iter().rev().for_each(|(key, _)| self.searches.abort(key));
        self.tries.remove(&item.id);
        if self.items.is_empty() {
            (self.refused, self.stragglers) = (None, Stragglers::default());
        }
        Box::new(item)
    }
}
