//! Builds a tree or a repertoire's check again from what the store has of it.

use std::sync::Arc;

use anyhow::{Context, Result};
use outpost_formats::pgn::PgnGame;
use outpost_prepare::{
    Evaluated, Plan, PlannedSearch,
    repertoire::{RepertoireCheck, RepertoireLines},
    tablebases::Tablebases,
    tree::Tree,
};
use outpost_protocol::jobs::Job;

use super::item::Answer;
use crate::{
    library::read_stored_pgn,
    store::{self, Store, StoredItem, WhichItems},
};

const ITEMS_PER_PAGE: u32 = 1000;

/// Only [`Self::read`] is fit for the runtime's threads: the rest takes a while.
#[derive(Debug)]
pub struct StoredPlan {
    pub job: Job,
    chapters: Vec<(u64, String)>,
    items: Vec<StoredItem>,
}

impl StoredPlan {
    pub async fn read(store: &Store, job: Job) -> store::Result<Self> {
        let mut items = Vec::<StoredItem>::new();
        loop {
            let after = items.last().map_or(0, |item| item.number);
            let page = store.job_items(&job.id, WhichItems::All, after, ITEMS_PER_PAGE).await?;
            if page.is_empty() {
                return Ok(Self { chapters: store.job_chapters(&job.id).await?, job, items });
            }
            items.extend(page);
        }
    }

    pub fn chapters(&self) -> Result<Vec<PgnGame>> {
        self.chapters.iter().map(|(number, pgn)| read_stored_pgn(pgn, *number)).collect()
    }

    pub fn lines(&self) -> Result<RepertoireLines> {
        let mut lines =
            RepertoireLines::new(self.job.repertoire.as_ref().context("no repertoire")?.side);
        for chapter in self.chapters()? {
            lines.add(&chapter)?;
        }
        Ok(lines)
    }

    pub fn check(&self) -> Result<RepertoireCheck> {
        let options = self.job.repertoire.as_ref().context("no repertoire")?;
        self.replay(RepertoireCheck::new(self.lines()?, options))
    }

    pub fn tree(&self, tablebases: Arc<Tablebases>) -> Result<Tree> {
        self.replay(Tree::new(self.job.tree.clone().context("no tree")?, tablebases)?)
    }

    /// The searches that have yet to end, and the highest number of any.
    pub(super) fn open_searches(&self) -> Result<(Vec<(u64, PlannedSearch)>, u64)> {
        let open = self.items.iter().filter(|item| item.is_open);
        let open = open.map(|item| Ok((item.number, serde_json::from_str(&item.input)?)));
        Ok((open.collect::<Result<_>>()?, self.items.last().map_or(0, |item| item.number)))
    }

    fn replay<P: Plan>(&self, mut plan: P) -> Result<P> {
        for item in &self.items {
            let search = serde_json::from_str(&item.input)?;
            plan.begin(&search);
            if !item.is_open {
                let answer =
                    item.result.as_deref().map(serde_json::from_str::<Answer>).transpose()?;
                plan.finish(&search, answer.map_or(Evaluated::NOTHING, Evaluated::from));
            }
        }
        Ok(plan)
    }
}
