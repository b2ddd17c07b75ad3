//! A simulated node.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use outpost_hub_core::{Inspector, NodeEvent, RunFault};
use outpost_protocol::{
    client::EndReason,
    link::{HubMessage, Job, JobId, NodeLimits, Offer, Status},
    shakmaty::Position,
};

use super::{
    conduct::{Conduct, FirstAnswer, FirstAnswers},
    engine::{self, nodes},
};

#[derive(Debug)]
struct Running {
    job: Job,
    inspector: Inspector,
    conduct: Conduct,
    shift: i32,
    /// Whether it is the first run of its question.
    is_first: bool,
    has_cheated: bool,
    depth: u32,
    elapsed: Duration,
    stopped: bool,
}

#[derive(Debug)]
pub struct Machine {
    pub offer: Offer,
    /// The hub that it links to.
    pub hub: usize,
    /// How long a frame takes each way.
    pub latency: Duration,
    pub nps: u64,
    pub conduct: Conduct,
    /// Clients' searches that it answers honestly first; challenges too, unless this is `None`.
    pub honest_results: Option<u64>,
    /// Results that it has finished dishonestly.
    pub false_results: u64,
    /// Every job that it was sent, if this is switched on.
    pub log: Option<Vec<Job>>,
    pub status: Option<Status>,
    /// Counts its links, so that frames of an earlier one are dropped.
    pub link: u32,
    pub connected: bool,
    /// The jobs that had to wait for a slot.
    pub waited: Vec<JobId>,
    waiting: VecDeque<Job>,
    running: BTreeMap<JobId, Running>,
    started: u64,
}

impl Machine {
    /// An honest machine that gives the pool all its slots.
    pub fn new(slots: u32) -> Self {
        let limits =
            NodeLimits::builder().max_threads(slots).max_hash_mb(64).max_depth(99).max_multipv(5);
        let offer = Offer::builder()
            .engines(vec![engine::fish_offer()])
            .slots(slots)
            .cores(slots)
            .pool_slots(slots);
        Self {
            offer: offer.limits(limits.max_movetime_ms(600_000).build()).build(),
            hub: 0,
            latency: Duration::ZERO,
            nps: 1_000_000,
            conduct: Conduct::Honest,
            honest_results: Some(0),
            false_results: 0,
            log: Some(Vec::new()),
            status: None,
            link: 0,
            connected: false,
            waited: Vec::new(),
            waiting: VecDeque::new(),
            running: BTreeMap::new(),
            started: 0,
        }
    }

    pub fn at(self, hub: usize) -> Self {
        Self { hub, ..self }
    }

    /// It is `latency` from its hub, and takes work ahead.
    pub fn behind(mut self, latency: Duration) -> Self {
        self.offer.ahead = 64 * self.offer.slots;
        Self { latency, ..self }
    }

    pub fn with_maia(mut self) -> Self {
        self.offer.engines.push(engine::maia_offer());
        self
    }

    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.running.values().map(|running| &running.job)
    }

    pub(super) fn link_up(&mut self) -> Offer {
        self.connected = true;
        self.offer.clone()
    }

    pub(super) fn link_down(&mut self) {
        self.connected = false;
        self.link += 1;
        self.waiting.clear();
        self.running.clear();
    }

    fn has_room_for(&self, job: &Job) -> bool {
        let threads = |job: &Job| job.tuning.map_or(1, |tuning| tuning.threads);
        self.jobs().map(threads).sum::<u32>() + threads(job) <= self.offer.cores
            && self.running.len() < self.offer.slots as usize
    }

    fn is_within_share(&self, job: &Job) -> bool {
        !job.pool || self.jobs().filter(|job| job.pool).count() < self.offer.pool_slots as usize
    }

    /// Starts the next job that has a slot. Gives how long until its first frame, if it sends one.
    pub(super) fn start_next(
        &mut self,
        first_answers: &mut FirstAnswers,
    ) -> Option<(JobId, Option<Duration>)> {
        let next = self.waiting.iter().position(|job| self.is_within_share(job));
        let job = self.waiting.remove(next.filter(|&at| self.has_room_for(&self.waiting[at]))?)?;
        self.started += 1;

        let is_challenge = job.game.position().board().occupied().count() > 4;
        let first = first_answers.get_mut(&subject(&job)).filter(|_| !is_challenge);
        let first_answer = first.as_ref().map(|first| first.conduct);
        let conduct = match (self.honest_results, self.conduct, first_answer) {
            (None, conduct, _) => conduct,
            (Some(1..), ..) => Conduct::Honest,
            _ if is_challenge => Conduct::Honest,
            (_, Conduct::Colluder, Some(other)) if other != Conduct::Colluder => Conduct::Honest,
            (_, Conduct::FalseWitness, None) => Conduct::Honest,
            (_, conduct, _) => conduct,
        };
        if let Some(first) = first.filter(|it| [it.conduct, conduct] == [Conduct::Accomplice; 2]) {
            first.lie_from = first.lie_from.or(first.running_at.map(|depth| depth + 1));
        }
        let is_first = !is_challenge && first_answer.is_none();
        if is_first {
            first_answers.insert(
                subject(&job),
                FirstAnswer { conduct, running_at: Some(0), lie_from: None },
            );
            self.honest_results = self.honest_results.map(|left| left.saturating_sub(1));
        }
        let shift = match conduct {
            Conduct::Liar | Conduct::Colluder => 30,
            Conduct::SeldomLiar { one_in } if self.started % one_in == one_in / 4 => {
                [100, -100, 200, -400][(subject(&job).0 >> 32) as usize % 4]
            }
            Conduct::FalseWitness => -40,
            Conduct::MaiaForger if job.engine == engine::maia() => 60,
            Conduct::Unrepeatable => self.started as i32 % 1000,
            _ => 0,
        };
        let (id, inspector) = (job.id, Inspector::new(Box::new(job.clone())));
        let running = Running {
            job,
            inspector,
            conduct,
            shift,
            is_first,
            has_cheated: false,
            depth: 0,
            elapsed: Duration::ZERO,
            stopped: false,
        };
        self.running.insert(id, running);
        Some((id, (conduct != Conduct::Staller).then(|| self.time_for(nodes(1)))))
    }

    pub(super) fn obey(&mut self, message: HubMessage) -> Option<(JobId, Duration)> {
        match message {
            HubMessage::Start(job) => {
                if !(self.has_room_for(&job) && self.is_within_share(&job)) {
                    assert!(self.waiting.len() < self.offer.ahead as usize, "too many jobs");
                    self.waited.extend(self.log.is_some().then_some(job.id));
                }
                self.log.iter_mut().for_each(|log| log.push((*job).clone()));
                self.waiting.push_back(*job);
            }
            HubMessage::Cancel { job } => {
                self.waiting.retain(|waiting| waiting.id != job);
                self.running.remove(&job);
            }
            HubMessage::Status(status) => self.status = Some(status),
            HubMessage::Stop { job } => {
                let running =
                    self.running.get_mut(&job).filter(|it| it.conduct != Conduct::Staller)?;
                running.stopped = true;
                return Some((job, Duration::from_millis(1)));
            }
            _ => {}
        }
        None
    }

    fn time_for(&self, nodes: u64) -> Duration {
        Duration::from_millis((nodes * 1000 / self.nps).max(1))
    }

    /// A job's next frame, and how long until the one after.
    pub(super) fn progress(
        &mut self,
        id: JobId,
        first_answers: &mut FirstAnswers,
    ) -> Option<(NodeEvent, Option<Duration>)> {
        let mut running = self.running.remove(&id)?;
        let mut first = first_answers.get_mut(&subject(&running.job));
        let lie_from = first.as_ref().and_then(|first| first.lie_from);
        let step = match running.ending() {
            Some(event) => {
                self.false_results += u64::from(running.has_cheated);
                (event, None)
            }
            None => {
                let next = self.time_for(nodes(running.depth + 1));
                running.iterate(next, lie_from)
            }
        };
        if let Some(first) = first.as_mut().filter(|_| running.is_first) {
            first.running_at = step.1.map(|_| running.depth);
        }
        self.running.extend(step.1.map(|_| (id, running)));
        Some(step)
    }
}

impl Running {
    fn last_depth(&self) -> u32 {
        self.job.depth.unwrap_or(99)
    }

    /// Whether a node of this conduct would stop after the current iteration.
    fn is_finished_for(&self, conduct: Conduct) -> bool {
        let skipped = if conduct == Conduct::Quitter { 2 } else { 0 };
        let share = if conduct == Conduct::ShortOfNodes { 8 } else { 1 };
        self.depth + skipped >= self.last_depth()
            || self.job.nodes.is_some_and(|limit| nodes(self.depth + 1) > limit / share)
    }

    /// Its last frame, if that is due.
    fn ending(&mut self) -> Option<NodeEvent> {
        let out_of_time =
            self.job.movetime.is_some_and(|ms| self.elapsed >= Duration::from_millis(ms));
        let reason = match self.conduct {
            Conduct::Crasher => {
                return Some(NodeEvent::Failed(RunFault::Crashed("exit status 3".to_owned())));
            }
            _ if self.depth == 0 => return None,
            Conduct::DropOut if self.has_cheated => {
                return Some(NodeEvent::Failed(RunFault::HandedBack));
            }
            _ if self.stopped => EndReason::Stopped,
            _ if out_of_time => EndReason::Completed,
            conduct if self.is_finished_for(conduct) => {
                self.has_cheated |= !self.is_finished_for(Conduct::Honest);
                EndReason::Completed
            }
            _ => return None,
        };
        Some(NodeEvent::Done(reason, None))
    }

    /// Its next iteration, and how long until the frame after that. An honest engine needs
    /// `honest_time` for that.
    fn iterate(
        &mut self,
        honest_time: Duration,
        lie_from: Option<u32>,
    ) -> (NodeEvent, Option<Duration>) {
        let drops_out = self.conduct == Conduct::DropOut && self.job.engine == engine::fish();
        self.depth = if drops_out { self.last_depth().min(60) } else { self.depth + 1 };
        let made_up =
            drops_out || (self.conduct == Conduct::Lazy && self.depth + 2 > self.last_depth());
        let agreed_to_lie =
            self.conduct == Conduct::Accomplice && lie_from.is_some_and(|from| self.depth >= from);
        let shift = self.shift + i32::from(made_up) + if agreed_to_lie { 50 } else { 0 };
        self.has_cheated |= shift != 0;

        let mut lines = engine::lines(&self.job, self.depth, shift);
        if self.conduct == Conduct::MaiaInflater && self.job.engine == engine::maia() {
            lines[0].nodes = Some(1_000_000);
        }
        let mut next = if made_up || self.is_finished_for(self.conduct) {
            Duration::ZERO
        } else {
            honest_time
        };
        if let Some(ms) = self.job.movetime {
            next = next.min(Duration::from_millis(ms).saturating_sub(self.elapsed));
        }
        self.elapsed += next;
        (NodeEvent::Report(self.inspector.report(lines).unwrap()), Some(next))
    }
}

/// The position, and which of the two engines is asked.
fn subject(job: &Job) -> (u64, bool) {
    (engine::question(&job.game), job.engine == engine::maia())
}
