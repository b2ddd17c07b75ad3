//! One exact search, from its commands to its `bestmove`.

use std::time::Duration;

use outpost_formats::{
    iterations::{IterationFilter, SearchTerms},
    uci::SearchInfo,
};
use outpost_protocol::{
    Line, Uci,
    client::{BestMove, EndReason},
    link::{Done, Job, JobId, POOL_HASH_MB, POOL_MAX_MULTIPV},
};

pub const MAX_DEPTH: u32 = 99;
pub const MAX_MOVETIME_MS: u64 = 600_000;

self_cell::self_cell!(
    struct FilteredJob {
        owner: Job,
        #[covariant]
        dependent: IterationFilter,
    }
);

/// What follows a `bestmove`.
pub enum AfterBestMove {
    /// Any last iteration, and the end.
    Done(Option<Vec<Line>>, Done),
    /// No iteration was finished, so the first is searched by itself.
    Again(TabSearch),
}

pub struct TabSearch {
    job: FilteredJob,
    /// Why it has been told to stop, or why the search that it stands in for ended.
    ending: Option<EndReason>,
    stop_was_sent: bool,
    is_second_try: bool,
    best: Option<BestMove>,
    pub nodes: u64,
}

impl TabSearch {
    /// Gives the cause if the job is invalid or beyond a tab's limits.
    pub fn new(mut job: Job) -> Result<Self, &'static str> {
        let in_range = (1..=POOL_MAX_MULTIPV).contains(&job.multipv)
            && job.depth.is_none_or(|depth| (1..=MAX_DEPTH).contains(&depth))
            && job.movetime.is_none_or(|ms| (1..=MAX_MOVETIME_MS).contains(&ms))
            && job.nodes != Some(0);
        if !in_range {
            return Err("the job is beyond this tab's limits");
        }
        let legal: Option<Vec<Uci>> =
            job.searchmoves.iter().map(|&it| job.game.legal(it)).collect();
        job.searchmoves = legal.ok_or("a move of searchmoves is illegal")?;
        job.game = job.game.without_passed_square();
        Ok(Self::of(job))
    }

    fn of(job: Job) -> Self {
        let job = FilteredJob::new(job, |job| {
            IterationFilter::new(SearchTerms {
                game: &job.game,
                searchmoves: &job.searchmoves,
                multipv: job.multipv,
                depth: job.depth.unwrap_or(MAX_DEPTH),
                nodes: job.nodes,
                exact: true,
            })
        });
        Self { job, ending: None, stop_was_sent: false, is_second_try: false, best: None, nodes: 0 }
    }

    fn job(&self) -> &Job {
        self.job.borrow_owner()
    }

    pub fn id(&self) -> JobId {
        self.job().id
    }

    /// The engine is never told the time, so that its course cannot depend on it.
    pub fn commands(&self) -> Vec<String> {
        let Job { game, multipv, searchmoves, depth, nodes, .. } = self.job();
        let list = |word: &str, moves: &[Uci]| match moves {
            [] => String::new(),
            moves => moves.iter().fold(format!(" {word}"), |text, uci| format!("{text} {uci}")),
        };
        let nodes = nodes.map(|nodes| format!(" nodes {nodes}")).unwrap_or_default();
        vec![
            format!("setoption name Hash value {POOL_HASH_MB}"),
            format!("setoption name MultiPV value {multipv}"),
            format!("setoption name UCI_Chess960 value {}", game.is_chess960()),
            "ucinewgame".to_owned(),
            format!("position fen {}{}", game.start_fen(), list("moves", &game.uci_moves())),
            format!(
                "go depth {}{nodes}{}",
                depth.unwrap_or(MAX_DEPTH),
                list("searchmoves", searchmoves)
            ),
        ]
    }

    /// How long it may run, in milliseconds, and why it ends then.
    pub fn time_limit(&self) -> (u64, EndReason) {
        let asked = self.job().movetime.map(|ms| (ms, EndReason::Completed));
        asked.unwrap_or((MAX_MOVETIME_MS, EndReason::Limit))
    }

    /// Whether the engine has to be told.
    pub fn stop(&mut self, reason: EndReason) -> bool {
        let is_first = self.ending.is_none();
        self.ending.get_or_insert(reason);
        self.stop_was_sent |= is_first;
        is_first
    }

    /// The iterations that are due.
    pub fn hear(&mut self, info: SearchInfo) -> Vec<Vec<Line>> {
        self.nodes = self.nodes.max(info.nodes.unwrap_or(0));
        let due = self.job.with_dependent_mut(|_, filter| filter.push(info, Duration::ZERO));
        due.inspect(|lines| self.best = BestMove::heading(&lines[0].pv)).collect()
    }

    pub fn finish(mut self) -> AfterBestMove {
        let stopped = self.stop_was_sent;
        let last = self.job.with_dependent_mut(|_, filter| filter.finish(stopped, Duration::ZERO));
        let (job, filter) = (self.job(), self.job.borrow_dependent());
        let is_at_own_limit = job.depth.is_none() && filter.deepest() >= MAX_DEPTH;
        let natural = if is_at_own_limit { EndReason::Limit } else { EndReason::Completed };
        let reason = self.ending.unwrap_or(natural);
        if !filter.has_reported() && !self.is_second_try {
            let mut first = job.clone();
            (first.depth, first.nodes) = (Some(1), None);
            return AfterBestMove::Again(Self {
                ending: Some(reason),
                is_second_try: true,
                ..Self::of(first)
            });
        }
        let best = last.as_ref().map_or(self.best, |lines| BestMove::heading(&lines[0].pv));
        // The hub takes an exact search's move from its last report.
        let done = Done::builder().job(job.id).reason(reason).maybe_best(job.tuning.and(best));
        AfterBestMove::Done(last, done.build())
    }
}
