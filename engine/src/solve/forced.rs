//! AND/OR search for play against resistance: one move of the attacker's must meet every defence.
//!
//! `moves` is always the number that the attacker has left. An attack is tried with one move,
//! then two, and so on: a failure costs a fraction of the next, and a success saves it.

use std::cmp::Reverse;

use super::finish::flights;
use super::memory::ProofTable;
use super::stipulation::MAX_MOVES;
use super::work::{NodeBudget, Result};
use super::{FoundSolution, Goal, Play, SolverFindings, Stipulation};
use crate::board::{Move, Position};
use crate::endgames::{self, MateDistance};

/// A shorter mate is found by search in less time than a table takes to build.
const TABLES_FROM_MOVES: u8 = 5;
const MOST_PIECES_IN_TABLES: usize = 4;

// What makes a defence worth trying early. They change the time taken, never the result.
const FOR_CHECK: i32 = 60;
const FOR_CAPTURE: [i32; 6] = [8, 25, 25, 40, 70, 0];
const FOR_FLIGHT: i32 = 8;
const FOR_KILLER: i32 = 30;
const AGAINST_LOSS: [i32; 6] = [2, 12, 12, 20, 40, 0];

pub(super) struct Prover {
    stipulation: Stipulation,
    uses_tables: bool,
    memory: ProofTable,
    /// For each number of moves left, the two defences that worked last.
    killers: [[Move; 2]; MAX_MOVES as usize + 1],
    pub work: NodeBudget,
}

impl Prover {
    pub fn new(stipulation: Stipulation, nodes: u64) -> Self {
        let is_direct_mate = (stipulation.play, stipulation.goal) == (Play::Direct, Goal::Mate);
        Self {
            stipulation,
            uses_tables: is_direct_mate && stipulation.moves() >= TABLES_FROM_MOVES,
            memory: ProofTable::new(),
            killers: [[Move::NONE; 2]; _],
            work: NodeBudget::new(nodes),
        }
    }

    /// Every first move that fulfils the stipulation.
    pub fn keys(&mut self, position: &Position) -> SolverFindings {
        let mut solutions = Vec::new();
        let complete = self.find_keys(position, &mut solutions).is_ok();
        SolverFindings { solutions, complete, nodes: self.work.done }
    }

    fn find_keys(&mut self, position: &Position, keys: &mut Vec<FoundSolution>) -> Result<()> {
        let mut candidates = self.attacks(position)?;
        for moves in 1..=self.stipulation.moves() {
            for (mv, next) in std::mem::take(&mut candidates) {
                if self.is_lost(&next, moves - 1)? {
                    let fulfils = self.stipulation.shortened_to(moves);
                    keys.push(FoundSolution { moves: vec![mv], fulfils });
                } else {
                    candidates.push((mv, next));
                }
            }
        }
        Ok(())
    }

    /// The fewest moves, up to `moves`, in which the attacker, who is to move, succeeds.
    pub fn distance(&mut self, position: &Position, moves: u8) -> Result<Option<u8>> {
        let Stipulation { play, goal, .. } = self.stipulation;
        if play == Play::Own && goal.is_reached(position) {
            return Ok(Some(0));
        }
        if let Some(outcome) = self.probe(position) {
            return Ok(match outcome {
                MateDistance::Win(needed) if needed <= moves => Some(needed),
                _ => None,
            });
        }
        let inflicter = if play == Play::Own { !position.turn() } else { position.turn() };
        if moves == 0 || !goal.is_in_reach_of(inflicter, position) {
            return Ok(None);
        }
        if play == Play::Direct && moves == 1 {
            return Ok(goal.is_one_move_away(position, &mut self.work)?.then_some(1));
        }
        self.deepen(position, moves)
    }

    fn deepen(&mut self, position: &Position, moves: u8) -> Result<Option<u8>> {
        let mut entry = self.memory.recall(position.key());
        if let Some(suffices) = entry.suffices(moves) {
            return Ok(suffices.then_some(entry.at_most));
        }
        let mut attacks = Vec::new();
        for length in entry.at_least.max(1)..=moves {
            let succeeds = if self.stipulation.play == Play::Direct && length == 1 {
                self.stipulation.goal.is_one_move_away(position, &mut self.work)?
            } else {
                if attacks.is_empty() {
                    attacks = self.attacks(position)?;
                }
                self.first_success(&attacks, length)?.is_some()
            };
            entry.learn(length, succeeds);
            if succeeds {
                break;
            }
        }
        self.memory.keep(entry);
        Ok(Some(entry.at_most).filter(|&needed| needed <= moves))
    }

    fn first_success(&mut self, attacks: &[(Move, Position)], moves: u8) -> Result<Option<Move>> {
        for (mv, next) in attacks {
            if self.is_lost(next, moves - 1)? {
                return Ok(Some(*mv));
            }
        }
        Ok(None)
    }

    /// The attacker's moves with their results, checks first: they leave the fewest defences.
    fn attacks(&mut self, position: &Position) -> Result<Vec<(Move, Position)>> {
        let moves = position.legal_moves();
        self.work.spend(moves.len() as u64)?;
        let mut attacks: Vec<_> = moves.into_iter().map(|mv| (mv, position.after(mv))).collect();
        let mut checks = 0;
        for index in 0..attacks.len() {
            if attacks[index].1.in_check() {
                attacks.swap(checks, index);
                checks += 1;
            }
        }
        Ok(attacks)
    }

    /// Whether the defender, who is to move, fails against `moves` further moves.
    pub fn is_lost(&mut self, position: &Position, moves: u8) -> Result<bool> {
        let Stipulation { play, goal, .. } = self.stipulation;
        self.work.spend(1)?;
        if play == Play::Direct && moves == 0 {
            return Ok(goal.is_reached(position));
        }
        if let Some(outcome) = self.probe(position) {
            return Ok(matches!(outcome, MateDistance::Loss(needed) if needed <= moves));
        }
        let mut entry = self.memory.recall(position.key());
        if let Some(is_lost) = entry.suffices(moves) {
            return Ok(is_lost);
        }
        let defence = self.defence(position, moves, entry.decisive)?;
        let is_lost = defence.is_none()
            && (position.can_move() || play == Play::Direct && goal.is_reached(position));
        if moves > 0 {
            entry.learn(moves, is_lost);
            entry.decisive = defence.unwrap_or(Move::NONE);
            self.memory.keep(entry);
        }
        Ok(is_lost)
    }

    /// A move that holds out against `moves` further moves. `hint` may be any move.
    pub fn defence(&mut self, position: &Position, moves: u8, hint: Move) -> Result<Option<Move>> {
        let killers = self.killers[usize::from(moves)];
        // Near the end, trying a move costs less than choosing one well.
        let guesses = if moves <= 1 { killers } else { [Move::NONE; 2] };
        for mv in guesses {
            if position.is_legal(mv) && self.holds(position, mv, moves)? {
                return Ok(Some(self.remember(mv, moves)));
            }
        }
        let mut defences = position.legal_moves();
        defences.retain(|mv| !guesses.contains(mv));
        if moves <= 1 {
            let threat = |mv| 2 * u8::from(position.checks_directly(mv)) + u8::from(mv.is_noisy());
            defences.sort_unstable_by_key(|&mv| Reverse(threat(mv)));
        } else {
            self.work.spend(defences.len() as u64)?;
            defences.sort_by_cached_key(|&mv| {
                let has_worked = i32::from(killers.contains(&mv)) + i32::from(mv == hint);
                Reverse(promise(position, mv) + FOR_KILLER * has_worked)
            });
        }
        for mv in defences {
            if self.holds(position, mv, moves)? {
                return Ok(Some(self.remember(mv, moves)));
            }
        }
        Ok(None)
    }

    fn holds(&mut self, position: &Position, defence: Move, moves: u8) -> Result<bool> {
        let next = self.work.play(position, defence)?;
        Ok(self.distance(&next, moves)?.is_none())
    }

    fn remember(&mut self, defence: Move, moves: u8) -> Move {
        let killers = &mut self.killers[usize::from(moves)];
        if killers[0] != defence {
            *killers = [defence, killers[0]];
        }
        defence
    }

    fn probe(&self, position: &Position) -> Option<MateDistance> {
        let may_be_known = self.uses_tables && position.occupied().size() <= MOST_PIECES_IN_TABLES;
        may_be_known.then(|| endgames::probe(position))?
    }

    /// One of the attacker's fastest moves, with the number of moves that it needs.
    pub fn fastest(&mut self, position: &Position, moves: u8) -> Result<Option<(Move, u8)>> {
        let Some(needed @ 1..) = self.distance(position, moves)? else { return Ok(None) };
        let attacks = self.attacks(position)?;
        Ok(self.first_success(&attacks, needed)?.map(|mv| (mv, needed)))
    }

    /// Best play from a position that [is lost](Self::is_lost), to the end.
    pub fn longest_defence(&mut self, position: &Position, mut moves: u8) -> Result<Vec<Move>> {
        let (mut line, mut position) = (Vec::new(), position.clone());
        loop {
            let mut defences = Vec::new();
            for mv in position.legal_moves() {
                let next = self.work.play(&position, mv)?;
                defences.push((self.distance(&next, moves)?, mv));
            }
            // Of equally long defences, a player expects to see a capture.
            let longest =
                defences.into_iter().max_by_key(|&(needed, mv)| (needed, mv.is_capture()));
            let Some((_, defence)) = longest else { return Ok(line) };
            let next = position.after(defence);
            line.push(defence);
            let Some((attack, needed)) = self.fastest(&next, moves)? else { return Ok(line) };
            line.push(attack);
            (position, moves) = (next.after(attack), needed - 1);
        }
    }
}

/// How likely a defence is to hold, and to be quickly seen to.
fn promise(position: &Position, mv: Move) -> i32 {
    let (next, us) = (position.after(mv), position.turn());
    let captured = position.victim(mv).map_or(0, |(piece, _)| FOR_CAPTURE[piece.role().index()]);
    let can_be_taken = (next.attackers(mv.to(), next.occupied()) & next.side(!us)).has_any();
    FOR_CHECK * i32::from(next.in_check())
        + captured
        + FOR_FLIGHT * flights(&next, us).count() as i32
        - AGAINST_LOSS[position.mover(mv).role().index()] * i32::from(can_be_taken)
}
