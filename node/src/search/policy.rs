//! Reads the answer of a human-style engine, in the dialect of Lc0's `VerboseMoveStats`.

use outpost_formats::uci::{SearchInfo, first_word};
use outpost_protocol::{Line, MoveProbability, Uci};
use sha2::{Digest, Sha256};

use super::SearchPlan;

#[derive(Debug)]
pub struct PolicyReader<'a> {
    plan: &'a SearchPlan,
    line: Option<Line>,
    moves: Vec<MoveProbability>,
}

impl<'a> PolicyReader<'a> {
    pub fn new(plan: &'a SearchPlan) -> Self {
        Self { plan, line: None, moves: Vec::new() }
    }

    pub fn push_info(&mut self, info: SearchInfo) {
        if let Some(line) = self.plan.terms().legal_line(info).filter(|line| line.multipv == 1) {
            self.line = Some(line);
        }
    }

    /// Takes `e1h1 (103) N: 0 (+ 0) (P: 50.22%) ...`, whose castling is always king takes rook.
    pub fn push_note(&mut self, note: &str) {
        let read = || {
            let (name, stats) = first_word(note);
            let uci = self.plan.game.legal(name.parse().ok()?)?;
            let percent: f64 = stats.split_once("(P:")?.1.split_once('%')?.0.trim().parse().ok()?;
            let p = (percent * 100.0).round() / 10_000.0;
            (0.0..=1.0).contains(&p).then_some(MoveProbability { uci, p })
        };
        if let Some(entry) = read() {
            self.moves.retain(|earlier| earlier.uci != entry.uci);
            self.moves.push(entry);
        }
    }

    /// The line, with a policy if the engine gave every move's probability.
    pub fn finish(&mut self) -> Option<Line> {
        let mut line = self.line.take()?;
        line.depth = line.depth.clamp(1, self.plan.depth.value);
        if self.moves.len() >= self.plan.terms().choices() {
            // Lc0 lists the likeliest last, and that order settles what rounding has made equal.
            let mut moves: Vec<_> = self.moves.drain(..).rev().collect();
            moves.sort_by(|a, b| b.p.total_cmp(&a.p));
            line.policy = Some(moves);
        }
        Some(line)
    }
}

/// For play: draws a move as often as people choose it. The same seed in the same position draws
/// the same move.
pub fn sample(line: &Line, plan: &SearchPlan) -> Option<Uci> {
    let digest = Sha256::digest(format!("{} {}", plan.strength?.seed, plan.game.fen()));
    let draw = f64::from(u32::from_le_bytes(*digest.first_chunk()?)) / 2_f64.powi(32);
    let mut moves = line.policy.as_ref()?.iter().filter(|entry| plan.terms().allows(entry.uci));
    let mut left = draw * moves.clone().map(|entry| entry.p).sum::<f64>();
    let drawn = moves.find(|entry| {
        left -= entry.p;
        left < 0.0
    });
    Some(drawn?.uci)
}
