//! A simulated node. Iteration D of any question has searched 1,000 * 2^D nodes.

use std::{collections::BTreeMap, time::Duration};

use outpost_hub_core::{Inspector, NodeEvent, RunFault};
use outpost_protocol::{
    EngineId, Line, Score,
    client::EndReason,
    link::{EngineOffer, HubMessage, Job, JobId, NodeLimits, Offer, Status},
    shakmaty::Position,
};
use rustc_hash::FxHashMap;

pub fn engine_id() -> EngineId {
    "fish".parse().unwrap()
}

/// How a machine behaves once it has given its honest results.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conduct {
    Honest,
    /// Does a quarter of the work and makes up the last two iterations.
    Lazy,
    /// Says that a search is complete two iterations early.
    Quitter,
    /// Shifts its scores.
    Liar,
    /// Shifts its scores, backs up fellow colluders' lies, and replays others' results truly.
    Colluder,
    /// Answers clients truly, and contradicts whatever it replays.
    FalseWitness,
    /// Scores depend on what the process did before.
    Unrepeatable,
    Crasher,
    /// Takes jobs and never answers.
    Staller,
}

/// Who first answered each question. Real cheats could only guess this; here they know.
#[derive(Debug, Default)]
pub struct FirstAnswers(FxHashMap<u64, Conduct>);

#[derive(Debug)]
struct Running {
    job: Job,
    inspector: Inspector,
    conduct: Conduct,
    shift: i32,
    depth: u32,
    elapsed: Duration,
    stopped: bool,
}

#[derive(Debug)]
pub struct Machine {
    pub offer: Offer,
    /// The hub that it links to.
    pub hub: usize,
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
    running: BTreeMap<JobId, Running>,
    started: u64,
}

impl Machine {
    /// An honest machine that gives the pool all its slots.
    pub fn new(slots: u32) -> Self {
        let engine =
            EngineOffer::builder().id(engine_id()).name("Fish").build("Fish 1").fingerprint("a");
        let limits =
            NodeLimits::builder().max_threads(slots).max_hash_mb(64).max_depth(99).max_multipv(5);
        let offer = Offer::builder()
            .engines(vec![engine.finish()])
            .slots(slots)
            .cores(slots)
            .pool_slots(slots);
        Self {
            offer: offer.limits(limits.max_movetime_ms(600_000).build()).build(),
            hub: 0,
            nps: 1_000_000,
            conduct: Conduct::Honest,
            honest_results: Some(0),
            false_results: 0,
            log: Some(Vec::new()),
            status: None,
            link: 0,
            connected: false,
            running: BTreeMap::new(),
            started: 0,
        }
    }

    pub fn at(self, hub: usize) -> Self {
        Self { hub, ..self }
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
        self.running.clear();
    }

    pub(super) fn start(
        &mut self,
        job: Box<Job>,
        first_answers: &mut FirstAnswers,
    ) -> Option<(JobId, Duration)> {
        self.started += 1;
        let threads = |job: &Job| job.tuning.map_or(1, |tuning| tuning.threads);
        assert!(
            self.jobs().map(threads).sum::<u32>() + threads(&job) <= self.offer.cores,
            "too many threads"
        );
        assert!(self.running.len() < self.offer.slots as usize, "too many jobs");

        let is_challenge = job.game.position().board().occupied().count() > 4;
        let first_answer = first_answers.0.get(&question(&job)).copied().filter(|_| !is_challenge);
        let conduct = match (self.honest_results, self.conduct, first_answer) {
            (None, conduct, _) => conduct,
            (Some(1..), ..) => Conduct::Honest,
            _ if is_challenge => Conduct::Honest,
            (_, Conduct::Colluder, Some(other)) if other != Conduct::Colluder => Conduct::Honest,
            (_, Conduct::FalseWitness, None) => Conduct::Honest,
            (_, conduct, _) => conduct,
        };
        if !is_challenge && first_answer.is_none() {
            first_answers.0.insert(question(&job), conduct);
            self.honest_results = self.honest_results.map(|left| left.saturating_sub(1));
        }
        let shift = match conduct {
            Conduct::Liar | Conduct::Colluder => 30,
            Conduct::FalseWitness => -40,
            Conduct::Unrepeatable => self.started as i32 % 1000,
            _ => 0,
        };
        self.log.iter_mut().for_each(|log| log.push((*job).clone()));
        let (id, inspector) = (job.id, Inspector::new(job.clone()));
        let running = Running {
            job: *job,
            inspector,
            conduct,
            shift,
            depth: 0,
            elapsed: Duration::ZERO,
            stopped: false,
        };
        self.running.insert(id, running);
        (conduct != Conduct::Staller).then(|| (id, self.time_for(nodes(1))))
    }

    pub(super) fn obey(&mut self, message: HubMessage) -> Option<(JobId, Duration)> {
        match message {
            HubMessage::Cancel { job } => drop(self.running.remove(&job)),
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
    pub(super) fn progress(&mut self, id: JobId) -> Option<(NodeEvent, Option<Duration>)> {
        let running = self.running.get(&id)?;
        let Running { job, conduct, depth, .. } = running;
        let last_depth = job.depth.unwrap_or(99);
        let goes_to =
            if *conduct == Conduct::Quitter { last_depth.saturating_sub(2) } else { last_depth };
        let out_of_time =
            job.movetime.is_some_and(|ms| running.elapsed >= Duration::from_millis(ms));
        let finished = *depth >= goes_to
            || out_of_time
            || job.nodes.is_some_and(|limit| nodes(depth + 1) > limit);
        if *conduct == Conduct::Crasher {
            self.running.remove(&id);
            return Some((NodeEvent::Failed(RunFault::Crashed("exit status 3".to_owned())), None));
        }
        if *depth > 0 && (finished || running.stopped) {
            let running = self.running.remove(&id)?;
            self.false_results += u64::from(running.conduct != Conduct::Honest);
            let reason = if running.stopped { EndReason::Stopped } else { EndReason::Completed };
            return Some((NodeEvent::Done(reason, running.inspector.done(None).unwrap()), None));
        }

        let depth = depth + 1;
        let made_up = *conduct == Conduct::Lazy && depth + 2 > last_depth;
        let is_last = depth >= goes_to || job.nodes.is_some_and(|limit| nodes(depth + 1) > limit);
        let mut next =
            if is_last || made_up { Duration::ZERO } else { self.time_for(nodes(depth)) };
        if let Some(ms) = job.movetime {
            next = next.min(Duration::from_millis(ms).saturating_sub(running.elapsed));
        }
        let lines = lines(job, depth, running.shift + i32::from(made_up));
        let running = self.running.get_mut(&id)?;
        (running.depth, running.elapsed) = (depth, running.elapsed + next);
        Some((NodeEvent::Report(running.inspector.report(lines).unwrap()), Some(next)))
    }
}

fn nodes(depth: u32) -> u64 {
    1000 << depth.min(30)
}

fn question(job: &Job) -> u64 {
    let position = job.game.position();
    u64::from(position.fullmoves().get()) * 1000
        + u64::from(position.halfmoves()) * 2
        + position.turn() as u64
}

fn lines(job: &Job, depth: u32, shift: i32) -> Vec<Line> {
    let moves = job.game.position().legal_moves();
    let line = |(&m, rank): (_, u32)| {
        let score = Score::Cp((question(job) % 97) as i32 + depth as i32 - rank as i32 + shift);
        Line::builder()
            .depth(depth)
            .multipv(rank)
            .score(score)
            .pv(vec![job.game.spell(m)])
            .nodes(nodes(depth))
            .build()
    };
    moves.iter().zip(1..=job.multipv).map(line).collect()
}
