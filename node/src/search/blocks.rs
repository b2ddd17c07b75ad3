//! Decides which of an engine's lines are reported, and when.
//!
//! A *block* is consecutive lines ranked from 1 at one depth, each with an exact score and a legal
//! line. An aborted iteration prints what looks like one, so an exact search holds each block
//! until the engine names a greater depth.

use std::{mem, time::Duration};

use outpost_protocol::{Line, MAX_PV_LEN};
use tokio::time::Instant;

use super::Plan;
use crate::uci::Info;

/// A tuned search reports the same depth no more often than this, however an engine floods.
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct Blocks<'a> {
    plan: &'a Plan,
    size: usize,
    growing: Vec<Line>,
    held: Option<Vec<Line>>,
    /// The latest best line, for a tuned search whose engine never completes a block.
    lone: Option<Line>,
    /// The depth and nodes of the last report, and its time.
    reported: Option<(u32, Option<u64>, Instant)>,
    deepest: u32,
}

impl<'a> Blocks<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            size: plan.lines(),
            growing: Vec::new(),
            held: None,
            lone: None,
            reported: None,
            deepest: 0,
        }
    }

    /// Takes one `info` and gives the blocks that are due, oldest first.
    pub fn push(&mut self, info: Info, now: Instant) -> impl Iterator<Item = Vec<Line>> + use<> {
        let named = info.depth.unwrap_or(0);
        self.deepest = self.deepest.max(named);
        let passed = self.held.take_if(|block| block[0].depth < named);
        let passed = passed.and_then(|block| self.release(block, now));
        let mut due = None;
        if let Some(block) = self.grow(info) {
            let is_too_soon = self.reported.is_some_and(|(depth, _, at)| {
                depth == block[0].depth && now < at + REPEAT_INTERVAL
            });
            if self.plan.is_exact() || is_too_soon {
                self.held = Some(block);
            } else {
                self.held = None;
                due = self.release(block, now);
            }
        }
        passed.into_iter().chain(due)
    }

    /// What is still due at `bestmove`.
    pub fn finish(&mut self, stop_was_sent: bool, now: Instant) -> Option<Vec<Line>> {
        let block = if self.plan.is_exact() {
            self.held.take().filter(|_| self.plan.nodes.is_none() && !stop_was_sent)
        } else {
            let lone = self.lone.take().filter(|_| self.reported.is_none());
            self.held.take().or(lone.map(|line| vec![line]))
        };
        self.release(block?, now)
    }

    pub fn has_reported(&self) -> bool {
        self.reported.is_some()
    }

    /// The greatest depth that the engine has named.
    pub fn deepest(&self) -> u32 {
        self.deepest
    }

    /// Whether nothing deeper than the last report could be reported.
    pub fn is_at_depth_limit(&self) -> bool {
        let limit = self.plan.depth.value;
        self.deepest > limit || self.reported.is_some_and(|(depth, ..)| depth >= limit)
    }

    /// Adds a line to the block under way, and returns the block once it is whole.
    fn grow(&mut self, info: Info) -> Option<Vec<Line>> {
        let rank = info.multipv.unwrap_or(1) as usize;
        if (info.score.is_none() && info.pv.is_empty()) || rank > self.size {
            return None;
        }
        let mut block = mem::take(&mut self.growing);
        let line = legal_line(info, self.plan)?;
        if rank == 1 {
            block.clear();
            self.lone = (self.size > 1 && !self.plan.is_exact()).then(|| line.clone());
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
        let within_depth = (1..=self.plan.depth.value).contains(&best.depth);
        within_depth
            && self.reported.is_none_or(|(depth, nodes, _)| {
                if self.plan.is_exact() {
                    best.depth > depth
                } else {
                    best.depth >= depth && best.nodes.is_none_or(|now| Some(now) >= nodes)
                }
            })
    }

    fn release(&mut self, block: Vec<Line>, now: Instant) -> Option<Vec<Line>> {
        // How far an engine overshoots a node limit depends on timing, which nobody could repeat.
        let overshoots = self.plan.nodes.is_some_and(|limit| block[0].nodes > Some(limit));
        if self.plan.is_exact() && overshoots && self.has_reported() {
            return None;
        }
        self.reported = Some((block[0].depth, block[0].nodes, now));
        Some(block)
    }
}

/// The line up to its first illegal move, if it has an exact score and a move that is allowed.
pub fn legal_line(info: Info, plan: &Plan) -> Option<Line> {
    let score = info.score.filter(|_| !info.bound)?;
    let pv = plan.game.legal_prefix(&info.pv[..info.pv.len().min(MAX_PV_LEN)]);
    pv.first().filter(|&&first| plan.allows(first))?;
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
            .build(),
    )
}
