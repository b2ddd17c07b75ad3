//! Where a job's items come from: the stored pages of its file, or a plan that makes them.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use anyhow::Result;
use outpost_formats::epd;
use outpost_hub_core::{Bounds, MAX_DEPTH};
use outpost_prepare::{Evaluated, Plan, PlannedSearch, Purpose, tablebases::Tablebases};
use outpost_protocol::jobs::{Job, JobKind};
use tokio::task::{block_in_place, spawn_blocking};

use super::{
    item::{Effort, Item},
    planner::PlannerEvent,
    stored_plan::StoredPlan,
    tally::JobTally,
};
use crate::{
    library,
    store::{Store, StoredItem, WhichItems},
};

/// A deeper look has this many times the nodes, or this much more depth.
const DEEPER_NODES: u64 = 4;
const DEEPER_DEPTH: u32 = 3;

#[derive(Debug)]
pub(super) enum ItemSource {
    File(FileItems),
    Plan(PlanItems),
}

impl ItemSource {
    pub async fn open(store: &Store, job: &Job, tablebases: Arc<Tablebases>) -> Result<Self> {
        if job.tree.is_none() && job.repertoire.is_none() {
            return Ok(Self::File(FileItems { read_to: Some(0) }));
        }
        let stored = StoredPlan::read(store, job.clone()).await?;
        spawn_blocking(move || PlanItems::new(&stored, tablebases).map(Self::Plan)).await?
    }
}

#[derive(Debug)]
pub(super) struct FileItems {
    /// The number of the last item read from the store; none once all are.
    read_to: Option<u64>,
}

impl FileItems {
    pub async fn next_page(
        &mut self,
        store: &Store,
        job: &Job,
        effort: &Effort,
    ) -> Result<Vec<Item>> {
        let Some(after) = self.read_to else { return Ok(Vec::new()) };
        let page = if job.kind == JobKind::Positions { 256 } else { 16 };
        let stored = store.job_items(&job.id, WhichItems::Open, after, page).await?;
        self.read_to = stored.last().map(|item| item.number);
        let answers = store.job_answers(&job.id, after + 1..=self.read_to.unwrap_or(after)).await?;
        let items = stored.iter().map(|stored| {
            let mut item = open_item(job.kind, stored, effort.clone())?;
            for (_, ply, body) in answers.iter().filter(|(number, ..)| *number == stored.number) {
                item.record(*ply, serde_json::from_str(body)?);
            }
            Ok(item)
        });
        items.collect()
    }
}

fn open_item(kind: JobKind, stored: &StoredItem, effort: Effort) -> Result<Item> {
    let StoredItem { number, input, .. } = stored;
    if kind == JobKind::Positions {
        return Ok(Item::for_position(*number, epd::read_position(input, false)?, effort));
    }
    let pgn = library::read_stored_pgn(input, *number)?;
    let clocks = pgn.clocks();
    Ok(Item::for_review(*number, pgn.game, clocks, effort))
}

#[derive(Debug)]
pub(super) struct PlanItems {
    plan: Box<dyn Plan>,
    /// The searches that have begun and not ended.
    open: BTreeMap<u64, PlannedSearch>,
    /// Those of them that the planner has yet to be given.
    waiting: VecDeque<u64>,
    last_number: u64,
    /// Whether it has given all that it can until another answer comes.
    is_drained: bool,
}

impl PlanItems {
    fn new(stored: &StoredPlan, tablebases: Arc<Tablebases>) -> Result<Self> {
        let plan: Box<dyn Plan> = match stored.job.kind {
            JobKind::Tree => Box::new(stored.tree(tablebases)?),
            _ => Box::new(stored.check()?),
        };
        let (open, last_number) = stored.open_searches()?;
        let waiting = open.iter().map(|&(number, _)| number).collect();
        Ok(Self { plan, open: open.into_iter().collect(), waiting, last_number, is_drained: false })
    }

    /// At most `most` items. The new ones are put among what `tally` has to save.
    pub fn next(
        &mut self,
        most: usize,
        effort: &Effort,
        tally: &mut JobTally,
    ) -> Result<Vec<Item>> {
        let wanted = most.saturating_sub(self.waiting.len());
        if wanted > 0 && !self.is_drained {
            let searches = block_in_place(|| self.plan.next(wanted));
            self.is_drained = searches.is_empty();
            for search in searches {
                self.last_number += 1;
                self.plan.begin(&search);
                tally.unsaved.added.push((self.last_number, serde_json::to_string(&search)?));
                self.open.insert(self.last_number, search);
                self.waiting.push_back(self.last_number);
            }
        }
        let numbers = self.waiting.drain(..most.min(self.waiting.len()));
        let searches = numbers.filter_map(|number| Some((number, self.open.get(&number)?.clone())));
        let item = |(number, search): (u64, PlannedSearch)| {
            let effort = effort_for(search.purpose, effort, &tally.job);
            Item::for_plan(number, search, effort)
        };
        Ok(searches.map(item).collect())
    }

    pub fn hear(&mut self, event: &PlannerEvent) {
        let (PlannerEvent::Finished(item) | PlannerEvent::Failed(item, _)) = event else { return };
        let Some(search) = self.open.remove(&item.id) else { return };
        let found = item.last_answer().cloned().map_or(Evaluated::NOTHING, Evaluated::from);
        block_in_place(|| self.plan.finish(&search, found));
        self.is_drained = false;
    }

    /// How many searches are still to end. It is 0 only once the plan has said that it is complete.
    pub fn remaining(&self) -> u64 {
        let is_complete = self.is_drained && self.open.is_empty();
        if is_complete { 0 } else { (self.open.len() as u64 + self.plan.expected()).max(1) }
    }
}

fn effort_for(purpose: Purpose, usual: &Effort, job: &Job) -> Effort {
    let mut effort = Effort { tablebases: None, ..usual.clone() };
    let human = job.repertoire.as_ref().and_then(|options| options.human_engine.clone());
    match (purpose, human) {
        (Purpose::Policy, Some(engine)) => {
            (effort.engine, effort.build) = (engine, None);
            effort.bounds = Bounds { nodes: Some(1), ..Bounds::default() };
        }
        (Purpose::Deepen, _) => {
            effort.bounds.nodes = usual.bounds.nodes.map(|nodes| nodes * DEEPER_NODES);
            effort.bounds.depth =
                usual.bounds.depth.map(|depth| MAX_DEPTH.min(depth + DEEPER_DEPTH));
        }
        _ => {}
    }
    effort
}
