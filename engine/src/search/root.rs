//! The moves at the root, ranked into lines.

use std::cmp::Reverse;

use super::PvLine;
use super::limits::{Handicap, ThinkingLimits};
use super::score::{self, INFINITE};
use crate::board::{GameState, Move};
use crate::random::Random;
use crate::syzygy::{TablebaseRank, TablebaseVerdict, Tablebases};

#[derive(Clone)]
struct RootMove {
    /// The move and its best continuation.
    line: Vec<Move>,
    /// With the bias. Minus infinity when it is only known to be worse than another move's.
    score: i32,
    previous_score: i32,
    bias: i32,
    standing: Option<TablebaseRank>,
    nodes: u64,
}

impl RootMove {
    fn report(&self) -> PvLine {
        let searched = score::shifted(self.score, -self.bias);
        let score = match self.standing.map(|standing| standing.verdict) {
            _ if score::mate_in(searched).is_some() => searched,
            None => searched,
            Some(TablebaseVerdict::Win) => score::TABLEBASE_WIN,
            Some(TablebaseVerdict::Loss) => -score::TABLEBASE_WIN,
            Some(_) => score::DRAW,
        };
        PvLine { score, moves: self.line.clone() }
    }
}

/// The moves before `current` are the lines that this iteration has already found.
#[derive(Clone)]
pub struct RootMoves {
    moves: Vec<RootMove>,
    current: usize,
}

fn bias(Handicap { amplitude, seed }: Handicap, game: &GameState, mv: Move) -> i32 {
    let mut random = Random::new(seed ^ game.position().key() ^ u64::from(mv.bits()));
    let mut half = || random.below(amplitude as usize + 1) as i32;
    half() - half()
}

impl RootMoves {
    pub fn new(game: &GameState, limits: &ThinkingLimits, tablebases: Option<&Tablebases>) -> Self {
        let mut legal = game.position().legal_moves();
        if legal.iter().any(|mv| limits.searchmoves.contains(mv)) {
            legal.retain(|mv| limits.searchmoves.contains(mv));
        }
        let standings = tablebases.and_then(|tablebases| tablebases.standings(game, &legal));
        let root_move = |(index, &mv): (usize, &Move)| RootMove {
            line: vec![mv],
            score: -INFINITE,
            previous_score: -INFINITE,
            bias: limits.handicap.map_or(0, |handicap| bias(handicap, game, mv)),
            standing: standings.as_ref().map(|standings| standings[index]),
            nodes: 0,
        };
        let mut root =
            Self { moves: legal.iter().enumerate().map(root_move).collect(), current: 0 };
        root.sort_rest();
        root
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn is_in_tablebases(&self) -> bool {
        self.moves.iter().any(|root_move| root_move.standing.is_some())
    }

    pub fn start_iteration(&mut self) {
        for root_move in &mut self.moves {
            root_move.previous_score = std::mem::replace(&mut root_move.score, -INFINITE);
        }
    }

    /// Turns to line `index`, and gives the score that it is expected to have, if any.
    pub fn start_line(&mut self, index: usize) -> Option<i32> {
        self.current = index;
        Some(self.moves[index].previous_score).filter(|&score| score != -INFINITE)
    }

    pub fn is_first_line(&self) -> bool {
        self.current == 0
    }

    pub fn expected_best(&self) -> Move {
        self.moves[self.current].line[0]
    }

    fn find(&self, mv: Move) -> Option<usize> {
        (self.current..self.moves.len()).find(|&index| self.moves[index].line[0] == mv)
    }

    /// Whether `mv` competes for the current line: no line has it, and the tablebases allow it.
    pub fn admits(&self, mv: Move) -> bool {
        let wanted = self.moves[self.current].standing;
        self.find(mv).is_some_and(|index| self.moves[index].standing == wanted)
    }

    pub fn bias(&self, mv: Move) -> i32 {
        self.find(mv).map_or(0, |index| self.moves[index].bias)
    }

    /// Notes a searched move. It has a `continuation` if it is the best so far.
    pub fn record(&mut self, mv: Move, score: i32, continuation: Option<&[Move]>, nodes: u64) {
        let Some(index) = self.find(mv) else { return };
        if let Some(continuation) = continuation {
            self.moves[self.current..].iter_mut().for_each(|rival| rival.score = -INFINITE);
            let best = &mut self.moves[index];
            best.score = score;
            best.line.truncate(1);
            best.line.extend_from_slice(continuation);
        }
        self.moves[index].nodes += nodes;
    }

    /// Brings the best of the remaining moves to the current line.
    pub fn sort_rest(&mut self) {
        let order = |m: &RootMove| Reverse((m.standing, m.score, m.previous_score));
        self.moves[self.current..].sort_by_key(order);
    }

    /// Orders the lines found so far: a later one may have turned out better than an earlier one.
    pub fn sort_lines(&mut self) {
        self.moves[..=self.current].sort_by_key(|m| Reverse((m.standing, m.score)));
    }

    pub fn lines(&self, count: usize) -> Vec<PvLine> {
        self.moves[..count].iter().map(RootMove::report).collect()
    }

    /// The nodes spent on the best move.
    pub fn best_nodes(&self) -> u64 {
        self.moves[0].nodes
    }
}
