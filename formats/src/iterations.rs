//! Decides which of an engine's lines are reported, and when.
//!
//! A *block* is consecutive lines ranked from 1 at one depth, each with an exact score and a legal
//! line. An aborted iteration prints what looks like one, so an exact search holds each block
//! until the engine names a greater depth.

use std::{mem, time::Duration};

use outpost_protocol::{Game, Line, MAX_PV_LEN, Uci, shakmaty::Position};

use crate::uci::SearchInfo;

/// Unless it has got deeper, a tuned search reports no more often than this, however an engine
/// floods.
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);

/// What an engine was asked, as far as that decides which of its lines count.
#[derive(Debug, Clone, Copy)]
pub struct SearchTerms<'a> {
    /// The position and its history.
    pub game: &'a Game,
    /// Legal, distinct and in the game's spelling; every move if empty.
    pub searchmoves: &'a [Uci],
    /// How many lines were asked for.
    pub multipv: u32,
    /// The depth limit.
    pub depth: u32,
    /// The node limit.
    pub nodes: Option<u64>,
    /// Whether a twin engine must be able to repeat the reports. Otherwise the search is *tuned*.
    pub exact: bool,
}

impl SearchTerms<'_> {
    /// How many moves the engine chooses from.
    pub fn choices(&self) -> usize {
        match self.searchmoves.len() {
            0 => self.game.position().legal_moves().len(),
            listed => listed,
        }
    }

    /// Whether a line may begin with this move.
    pub fn allows(&self, first_move: Uci) -> bool {
        self.searchmoves.is_empty() || self.searchmoves.contains(&first_move)
    }

    /// The line up to its first illegal move, if it has an exact score and a move that is allowed.
    pub fn legal_line(&self, info: SearchInfo) -> Option<Line> {
        let score = info.score.filter(|_| !info.bound)?;
        let pv = self.game.legal_prefix(&info.pv[..info.pv.len().min(MAX_PV_LEN)]);
        pv.first().filter(|&&first| self.allows(first))?;
        Some(
            Line::builder()
                .depth(info.depth?)
                .maybe_seldepth(info.seldepth)
                .multipv(info.multipv.unwrap_or(1))
                .score(score)
                .pv(pv)
                .maybe_nps(info.nps)
                .maybe_nodes(info.nodes)
                .maybe_time(info.time)
                .maybe_wdl(info.wdl)
                .maybe_tbhits(info.tbhits)
                .maybe_hashfull(info.hashfull)
                .build(),
        )
    }
}

/// Turns the `info` lines of one `go` into finished iterations. Times are measured from any fixed
/// moment.
#[derive(Debug)]
pub struct IterationFilter<'a> {
    terms: SearchTerms<'a>,
    size: usize,
    growing: Vec<Line>,
    held: Option<Vec<Line>>,
    /// The latest best line, for a tuned search whose engine never completes a block.
    lone: Option<Line>,
    /// The greatest depth reported, and the nodes and time of the last report.
    reported: Option<(u32, Option<u64>, Duration)>,
    deepest: u32,
}

impl<'a> IterationFilter<'a> {
    /// For a search that has printed nothing yet.
    pub fn new(terms: SearchTerms<'a>) -> Self {
        Self {
            terms,
            size: terms.choices().min(terms.multipv as usize),
            growing: Vec::new(),
            held: None,
            lone: None,
            reported: None,
            deepest: 0,
        }
    }

    /// Takes one `info` and gives the blocks that are due, oldest first.
    pub fn push(
        &mut self,
        info: SearchInfo,
        now: Duration,
    ) -> impl Iterator<Item = Vec<Line>> + use<> {
        let named = info.depth.unwrap_or(0);
        let may_pass = self.terms.exact || named > self.deepest;
        self.deepest = self.deepest.max(named);
        let passed = self.held.take_if(|block| may_pass && block[0].depth < named);
        let passed = passed.and_then(|block| self.release(block, now));
        self.held = self.grow(info).or(self.held.take());
        let due = self.held.take_if(|block| {
            let is_too_soon =
                |(depth, _, at)| block[0].depth <= depth && now < at + REPEAT_INTERVAL;
            !self.terms.exact && !self.reported.is_some_and(is_too_soon)
        });
        passed.into_iter().chain(due.and_then(|block| self.release(block, now)))
    }

    /// What is still due at `bestmove`.
    pub fn finish(&mut self, stop_was_sent: bool, now: Duration) -> Option<Vec<Line>> {
        let block = if self.terms.exact {
            self.held.take().filter(|_| self.terms.nodes.is_none() && !stop_was_sent)
        } else {
            let lone = self.lone.take().filter(|_| self.reported.is_none());
            self.held.take().or(lone.map(|line| vec![line]))
        };
        self.release(block?, now)
    }

    /// Whether any block has been given.
    pub fn has_reported(&self) -> bool {
        self.reported.is_some()
    }

    /// The greatest depth that the engine has named.
    pub fn deepest(&self) -> u32 {
        self.deepest
    }

    /// Whether nothing deeper than the last report could be reported.
    pub fn is_at_depth_limit(&self) -> bool {
        let limit = self.terms.depth;
        self.deepest > limit || self.reported.is_some_and(|(depth, ..)| depth >= limit)
    }

    /// Adds a line to the block under way, and returns the block once it is whole.
    fn grow(&mut self, info: SearchInfo) -> Option<Vec<Line>> {
        let rank = info.multipv.unwrap_or(1) as usize;
        if (info.score.is_none() && info.pv.is_empty()) || rank > self.size {
            return None;
        }
        let mut block = mem::take(&mut self.growing);
        let line = self.terms.legal_line(info)?;
        if rank == 1 {
            block.clear();
            self.lone = (self.size > 1 && !self.terms.exact).then(|| line.clone());
        }
        let continues = rank == block.len() + 1
            && block.iter().all(|above| above.depth == line.depth && above.pv[0] != line.pv[0]);
        if !continues {
            return None;
        }
        block.push(line);
        if block.len() < self.size {
            self.growing = block;
            return None;
        }
        self.is_news(&block[0]).then_some(block)
    }

    fn is_news(&self, best: &Line) -> bool {
        let within_depth = (1..=self.terms.depth).contains(&best.depth);
        within_depth
            && self.reported.is_none_or(|(depth, nodes, _)| {
                if self.terms.exact {
                    best.depth > depth
                } else {
                    // Lc0's depth is an average, and Stockfish may end on a shallower thread.
                    best.nodes.is_none_or(|now| Some(now) >= nodes)
                }
            })
    }

    fn release(&mut self, block: Vec<Line>, now: Duration) -> Option<Vec<Line>> {
        // How far an engine overshoots a node limit depends on timing, which nobody could repeat.
        let overshoots = self.terms.nodes.is_some_and(|limit| block[0].nodes > Some(limit));
        if self.terms.exact && overshoots && self.has_reported() {
            return None;
        }
        let depth = self.reported.map_or(0, |(depth, ..)| depth).max(block[0].depth);
        self.reported = Some((depth, block[0].nodes, now));
        Some(block)
    }
}

#[cfg(test)]
mod tests;
