//! Runs one job for as long as this hub holds its lease.

use std::{sync::Arc, time::Duration};

use outpost_hub_core::{
    Availability, Bounds, Caller, GuestId, Priority, Retraction, SearchRefusal, Time,
};
use outpost_prepare::tablebases::Tablebases;
use outpost_protocol::{
    client::{Denial, Style},
    jobs::JobState,
};

use super::{item::Effort, planner::Planner, source::ItemSource, tally::JobTally};
use crate::{
    clock,
    registry::Registry,
    runtime::{DispatchHandle, Mail, SearchHandle},
    store::{JobLease, JobOwner, OwnedJob},
};

/// Another hub takes a job over when it has not been saved for this long.
pub(super) const LEASE: Duration = Duration::from_secs(8);
const RENEW_EVERY: Duration = Duration::from_secs(2);
/// How often it looks for new slots, and at its token and budget.
const TICK: Duration = Duration::from_millis(200);
/// Bounds the memory that items waiting for one slow search can hold.
const MAX_OPEN_ITEMS: usize = 1024;

#[derive(Debug)]
pub(super) struct JobRunner {
    registry: Registry,
    dispatch: DispatchHandle,
    owner: JobOwner,
    lease: JobLease,
    planner: Planner<SearchHandle>,
    tally: JobTally,
    /// Why the job cannot search now, though its planner may not have tried.
    obstacle: Option<String>,
    tablebases: Arc<Tablebases>,
}

impl JobRunner {
    pub fn new(
        registry: Registry,
        dispatch: DispatchHandle,
        tablebases: Arc<Tablebases>,
        job: OwnedJob,
        lease: JobLease,
    ) -> Self {
        // The caller is set before the first search.
        let planner = Planner::new(dispatch.searches(), Caller::shared().into(), Priority::Job);
        let (owner, tally) = (job.owner, JobTally::new(job.job));
        Self { registry, dispatch, owner, lease, planner, tally, obstacle: None, tablebases }
    }

    /// Ends with the job or its lease. After an error the lease runs out, and the job is taken again.
    ///
    /// A search is sent only when every answer before it is stored, so a crash repeats no more than
    /// was in flight.
    pub async fn run(mut self) -> anyhow::Result<()> {
        let store = self.registry.store();
        let mut source = ItemSource::open(store, &self.tally.job, self.tablebases.clone()).await?;
        let (mut next_look, mut next_renewal) = (Time::default(), Time::default());
        loop {
            let now = clock::now();
            if now >= next_look {
                next_look = now + TICK;
                self.look_around();
            }
            self.count_events(&mut source)?;
            self.add_items(&mut source).await?;
            self.count_events(&mut source)?;
            if self.tally.has_news() || now >= next_renewal {
                next_renewal = now + RENEW_EVERY;
                if !self.save(now).await? || self.tally.job.state != JobState::Running {
                    return Ok(());
                }
            }
            self.planner.fill(clock::now());
            let mut mail = tokio::time::timeout(TICK, self.planner.searches.next()).await.ok();
            while let Some(next) = mail {
                // A retraction reaches a job through the store.
                if let Mail::Event(key, event) = next {
                    self.planner.hear(clock::now(), key, event);
                }
                mail = self.planner.searches.try_next();
            }
        }
    }

    fn look_around(&mut self) {
        self.planner.caller = match self.caller() {
            Ok(caller) => caller.into(),
            Err(denial) => return self.tally.fail(denial.to_string()),
        };
        let caller = &self.planner.caller;
        let is_standing = self.tally.job.tree.as_ref().is_some_and(|tree| tree.standing);
        let (priority, menu) =
            self.dispatch.read(|dispatcher, now| match dispatcher.availability(caller, now) {
                Err(SearchRefusal::BudgetSpent(_)) => {
                    (Priority::Idle, dispatcher.idle_availability(caller, now))
                }
                menu => (if is_standing { Priority::Idle } else { Priority::Job }, menu),
            });
        self.planner.priority = priority;
        self.planner.set_in_flight(menu.as_ref().map_or(0, |menu| menu.in_flight));
        let ready = menu.map_err(|refusal| refusal.to_string());
        self.obstacle = ready.and_then(|menu| self.choose_engine(&menu)).err();
    }

    fn caller(&self) -> Result<Caller, Denial> {
        match self.owner {
            JobOwner::Token(id, _) => {
                self.registry.directory().working_token(id, clock::wall()).map(Caller::from)
            }
            JobOwner::Shared => Ok(Caller::shared()),
            JobOwner::Local => Ok(Caller::guest(GuestId::local())),
        }
    }

    /// A job keeps to the build that it began with.
    fn choose_engine(&mut self, menu: &Availability) -> Result<(), String> {
        let job = &mut self.tally.job;
        let id = job.engine.as_ref().or(menu.engines.first().map(|strongest| &strongest.id));
        let engine = id.and_then(|id| menu.find(id)).filter(|it| it.style == Style::Strength);
        let wanted = job.engine.as_ref().map_or("a full-strength engine", |id| id.as_str());
        let engine = engine.ok_or_else(|| format!("no connected node offers {wanted}"))?;
        job.engine = Some(engine.engine().clone());
        job.build.get_or_insert_with(|| engine.build.clone());
        Ok(())
    }

    fn effort(&self) -> Option<Effort> {
        let job = &self.tally.job;
        let bounds = Bounds { depth: job.depth, nodes: job.nodes, movetime: None };
        let build = Arc::from(job.build.as_deref()?);
        let tablebases = job.kind.has_games().then(|| self.tablebases.clone());
        Some(Effort { engine: job.engine.clone()?, build: Some(build), bounds, tablebases })
    }

    async fn add_items(&mut self, source: &mut ItemSource) -> anyhow::Result<()> {
        let Some(effort) = self.effort() else { return Ok(()) };
        let items = match source {
            // The later a plan chooses, the more answers it knows.
            ItemSource::Plan(plan) => plan.next(self.planner.room(), &effort, &mut self.tally)?,
            _ if !self.planner.wants_items() || self.planner.items().len() >= MAX_OPEN_ITEMS => {
                Vec::new()
            }
            ItemSource::File(file) => {
                file.next_page(self.registry.store(), &self.tally.job, &effort).await?
            }
        };
        items.into_iter().for_each(|item| self.planner.add(item));
        Ok(())
    }

    fn count_events(&mut self, source: &mut ItemSource) -> anyhow::Result<()> {
        while let Some(event) = self.planner.take_event() {
            if let ItemSource::Plan(plan) = source {
                plan.hear(&event);
            }
            self.tally.count(event)?;
        }
        let job = &mut self.tally.job;
        if let ItemSource::Plan(plan) = source {
            job.items = job.items_done + plan.remaining();
            job.total = job.items;
        }
        if job.state == JobState::Running && job.items_done >= job.items {
            (job.state, job.note) = (JobState::Done, None);
        }
        Ok(())
    }

    /// Gives whether the lease stands.
    async fn save(&mut self, now: Time) -> anyhow::Result<bool> {
        if self.tally.job.state == JobState::Running {
            self.tally.job.note = self.note();
            self.tally.reckon_time_left(now);
        }
        let (store, progress) = (self.registry.store(), std::mem::take(&mut self.tally.unsaved));
        let is_held =
            store.save_job(&self.tally.job, &progress, self.lease, clock::wall() + LEASE).await?;

        // A retraction may have been stored just before these answers were.
        let mut doubted = std::mem::take(&mut self.tally.provenances);
        self.dispatch.read(|dispatcher, _| doubted.retain(|it| !dispatcher.believes(it)));
        for source in doubted.iter().flat_map(|provenance| provenance.rests_on()) {
            let mut change = store.quiet_change().await?;
            let retraction = Retraction { node: source.node, reverses_credit: false };
            change.withdraw_job_answers(retraction).await?;
            change.commit().await?;
        }
        Ok(is_held)
    }

    fn note(&self) -> Option<String> {
        // Between one answer and the next search's start, all its searches are queued.
        let is_stalled = self.tally.unsaved.answers.is_empty();
        let wait = self.obstacle.clone().or_else(|| self.planner.wait().filter(|_| is_stalled));
        let idle = match &self.tally.job.tree {
            Some(tree) if tree.standing => "a standing tree runs only on idle nodes",
            _ => "today's pool budget is spent, so it runs only on idle nodes",
        };
        let idle = (self.planner.priority == Priority::Idle).then(|| idle.to_owned());
        wait.map(|cause| format!("waiting: {cause}")).or(idle)
    }
}
