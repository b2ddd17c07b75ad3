//! Turns a job from the hub into what an engine is told, within the owner's limits.

use std::{fmt::Write, time::Duration};

use outpost_formats::iterations::SearchTerms;
use outpost_protocol::{
    Game, STANDARD_FEN, Uci,
    client::EndReason,
    link::{Job, NodeLimits, POOL_HASH_MB, POOL_MAX_MULTIPV, Strength},
};

use crate::engine::LocalEngine;

/// How long an engine that keeps its own time may overrun it before it is stopped.
const OVERRUN: Duration = Duration::from_millis(250);

/// Why a job is not taken.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum JobRejection {
    #[error("{0} is beyond this node's limit of {1}")]
    Beyond(&'static str, u64),
    #[error("{0} must be at least 1")]
    Zero(&'static str),
    #[error("a move of searchmoves is illegal")]
    IllegalSearchmove,
    #[error("this engine cannot {0}")]
    Unable(&'static str),
    #[error("this engine takes no exact searches: {0}")]
    PrivateOnly(String),
}

/// A limit of a search, and whose it is.
#[derive(Debug, Clone, Copy)]
pub struct Limit<T> {
    pub value: T,
    /// `Completed` for the job's limit, `Limit` for the owner's.
    pub reason: EndReason,
}

impl<T: Ord + Copy> Limit<T> {
    fn new(asked: Option<T>, cap: T) -> Self {
        match asked {
            Some(value) if value <= cap => Self { value, reason: EndReason::Completed },
            _ => Self { value: cap, reason: EndReason::Limit },
        }
    }

    fn asked(self) -> Option<T> {
        (self.reason == EndReason::Completed).then_some(self.value)
    }
}

#[derive(Debug, Clone)]
pub struct SearchPlan {
    pub game: Game,
    /// Legal, distinct and in the game's spelling.
    pub searchmoves: Vec<Uci>,
    pub multipv: u32,
    pub depth: Limit<u32>,
    pub time: Limit<Duration>,
    pub nodes: Option<u64>,
    pub threads: u32,
    pub hash_mb: u32,
    pub strength: Option<Strength>,
    /// None for an exact search.
    pub affinity: Option<u64>,
    /// The job named no limit.
    pub endless: bool,
    pub human: bool,
}

impl SearchPlan {
    pub fn new(job: Job, engine: &LocalEngine, limits: &NodeLimits) -> Result<Self, JobRejection> {
        let offer = &engine.offer;
        let max_multipv = limits.max_multipv.min(offer.max_multipv.unwrap_or(u32::MAX));
        check(&job, engine)?;
        if job.tuning.is_none() {
            check_exact(&job, engine, limits, max_multipv)?;
        }
        let mut searchmoves = Vec::new();
        for &uci in &job.searchmoves {
            let uci = job.game.legal(uci).ok_or(JobRejection::IllegalSearchmove)?;
            if !searchmoves.contains(&uci) {
                searchmoves.push(uci);
            }
        }
        let nodes = job.nodes.into_iter().chain(offer.max_nodes).min();
        let game = if engine.is_human() { job.game } else { job.game.without_passed_square() };
        let mut plan = Self {
            searchmoves,
            multipv: job.multipv.min(max_multipv),
            depth: Limit::new(job.depth, limits.max_depth),
            time: Limit::new(
                job.movetime.map(Duration::from_millis),
                Duration::from_millis(limits.max_movetime_ms),
            ),
            nodes,
            endless: job.depth.is_none() && job.movetime.is_none() && nodes.is_none(),
            ..Self::trial(game, limits.max_depth, engine)
        };
        if let Some(tuning) = job.tuning {
            let capped = |asked: u32, cap: u32, own: Option<u32>| {
                asked.min(cap).min(own.unwrap_or(cap)).max(1)
            };
            plan.affinity = Some(tuning.affinity);
            plan.strength = tuning.strength;
            if !plan.human {
                plan.hash_mb = capped(tuning.hash_mb, limits.max_hash_mb, engine.spec.max_hash_mb);
            }
            if !plan.human && plan.strength.is_none() {
                plan.threads = capped(tuning.threads, limits.max_threads, engine.spec.max_threads);
            }
        }
        if engine.has_memory_limit() {
            plan.hash_mb = limits.max_hash_mb.min(engine.spec.max_hash_mb.unwrap_or(u32::MAX));
        }
        Ok(plan)
    }

    /// An exact search of one line.
    pub fn trial(game: Game, depth: u32, engine: &LocalEngine) -> Self {
        Self {
            game,
            searchmoves: Vec::new(),
            multipv: 1,
            depth: Limit { value: depth, reason: EndReason::Completed },
            time: Limit { value: Duration::from_secs(60), reason: EndReason::Limit },
            nodes: None,
            threads: 1,
            hash_mb: if engine.is_human() { 0 } else { POOL_HASH_MB },
            strength: None,
            affinity: None,
            endless: false,
            human: engine.is_human(),
        }
    }

    /// The same search cut down to its first iteration.
    pub fn first_iteration(&self) -> Self {
        Self {
            depth: Limit { value: 1, reason: EndReason::Completed },
            time: Limit { value: Duration::from_secs(10), reason: EndReason::Limit },
            nodes: None,
            ..self.clone()
        }
    }

    pub fn is_exact(&self) -> bool {
        self.affinity.is_none()
    }

    pub fn terms(&self) -> SearchTerms<'_> {
        SearchTerms {
            game: &self.game,
            searchmoves: &self.searchmoves,
            multipv: self.multipv,
            depth: self.depth.value,
            nodes: self.nodes,
            exact: self.is_exact(),
        }
    }

    /// An exact search is never told the time, so that its course cannot depend on it.
    pub fn engine_movetime(&self) -> Option<Duration> {
        self.time.asked().filter(|_| !self.is_exact())
    }

    /// The depth that the engine is told; otherwise the node stops it there.
    ///
    /// A depth switches off Stockfish's vote among threads, so a timed search gets only one that
    /// was asked for. It goes with `nodes`, because some engines do not know that word and would
    /// take a bare `go` as an order to move at once.
    pub fn engine_depth(&self) -> Option<u32> {
        let needs_none = self.engine_movetime().is_some() || (self.endless && !self.is_exact());
        if needs_none { self.depth.asked() } else { Some(self.depth.value) }
    }

    /// When the node itself sends `stop`.
    pub fn time_allowed(&self) -> Duration {
        self.engine_movetime().map_or(self.time.value, |movetime| movetime + OVERRUN)
    }

    pub fn write_position(&self, commands: &mut String) {
        match self.game.start_fen() {
            fen if fen == STANDARD_FEN => commands.push_str("position startpos"),
            fen => commands.extend(["position fen ", &fen]),
        }
        write_moves(commands, "moves", &self.game.uci_moves());
    }

    pub fn write_go(&self, commands: &mut String) {
        if self.human {
            commands.push_str("go nodes 1");
        } else if self.endless && !self.is_exact() {
            commands.push_str("go infinite");
        } else {
            commands.push_str("go");
            if let Some(depth) = self.engine_depth() {
                let _ = write!(commands, " depth {depth}");
            }
            // Lc0 reads 31 bits. The node itself stops an engine at a larger limit.
            if let Some(nodes) = self.nodes.filter(|&nodes| i32::try_from(nodes).is_ok()) {
                let _ = write!(commands, " nodes {nodes}");
            }
            if let Some(movetime) = self.engine_movetime() {
                let _ = write!(commands, " movetime {}", movetime.as_millis());
            }
        }
        write_moves(commands, "searchmoves", &self.searchmoves);
    }
}

/// Ends a command with its list of moves, if it has any.
fn write_moves(commands: &mut String, keyword: &str, moves: &[Uci]) {
    if !moves.is_empty() {
        let _ = write!(commands, " {keyword}");
    }
    for uci in moves {
        let _ = write!(commands, " {uci}");
    }
    commands.push('\n');
}

fn check(job: &Job, engine: &LocalEngine) -> Result<(), JobRejection> {
    let counts = [
        ("multipv", Some(job.multipv.into())),
        ("depth", job.depth.map(u64::from)),
        ("nodes", job.nodes),
        ("movetime", job.movetime),
    ];
    if let Some((name, _)) = counts.into_iter().find(|&(_, count)| count == Some(0)) {
        Err(JobRejection::Zero(name))
    } else if job.game.is_chess960() && !engine.offer.chess960 {
        Err(JobRejection::Unable("play Chess960"))
    } else if job.tuning.is_some_and(|tuning| tuning.strength.is_some()) && !engine.offer.weakens {
        Err(JobRejection::Unable("play at a given rating"))
    } else {
        Ok(())
    }
}

fn check_exact(
    job: &Job,
    engine: &LocalEngine,
    limits: &NodeLimits,
    max_multipv: u32,
) -> Result<(), JobRejection> {
    if let Some(reason) = &engine.offer.private_only {
        return Err(JobRejection::PrivateOnly(reason.clone()));
    }
    let bounds = [
        ("multipv", Some(job.multipv.into()), max_multipv.min(POOL_MAX_MULTIPV).into()),
        ("depth", job.depth.map(u64::from), limits.max_depth.into()),
        ("nodes", job.nodes, engine.offer.max_nodes.unwrap_or(u64::MAX)),
        ("movetime", job.movetime, limits.max_movetime_ms),
    ];
    match bounds.into_iter().find(|&(_, asked, most)| asked > Some(most)) {
        Some((name, _, most)) => Err(JobRejection::Beyond(name, most)),
        None => Ok(()),
    }
}
