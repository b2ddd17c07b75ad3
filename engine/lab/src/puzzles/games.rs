//! Self-play at depths so low that the engine walks into mates, as people do.

use std::collections::HashSet;

use anyhow::Result;
use outpost_engine::board::{GameState, Move, Position};
use outpost_engine::nnue::Network;
use outpost_engine::random::Random;
use outpost_engine::search::{Searcher, Signals, ThinkingLimits};

use super::{MinedPuzzle, PROOF_NODES};
use crate::progress;

const RANDOM_PLIES: usize = 4;
const MAX_PLIES: usize = 160;
const MAX_DEPTH: usize = 3;
/// With more pawns' worth in hand than this, any move wins and a mate is no puzzle.
const MAX_LEAD: i32 = 6;
/// Enough to find nearly any mate in 3.
const SCAN_NODES: u64 = 20_000;

/// The first puzzle of each length in each game, with the game's number.
pub(super) fn mine(games: u64, seed: u64) -> Result<Vec<(u64, MinedPuzzle)>> {
    let mut searcher = Searcher::new(1, Some(Network::embedded()))?;
    let (mut random, bar) = (Random::new(seed), progress::bar(games, "games"));
    let (mut found, mut boards) = (Vec::new(), HashSet::new());
    for game in bar.wrap_iter(0..games) {
        let mut lengths = HashSet::new();
        for puzzle in scan(&play(&mut searcher, &mut random)) {
            if boards.insert(puzzle.position.key()) && lengths.insert(puzzle.length()) {
                found.push((game, puzzle));
            }
        }
    }
    bar.finish_and_clear();
    Ok(found)
}

/// Each position of a game, with the move played in it.
fn play(searcher: &mut Searcher, random: &mut Random) -> Vec<(Position, Move)> {
    searcher.clear();
    let (mut game, mut plies) = (GameState::default(), Vec::new());
    while plies.len() < MAX_PLIES && !game.is_drawn() {
        let mut limits = ThinkingLimits::default();
        limits.depth = Some(1 + random.below(MAX_DEPTH) as i32);
        let choices = if plies.len() < RANDOM_PLIES {
            game.position().legal_moves()
        } else {
            let line = searcher.search(&game, &limits, &Signals::default(), &mut |_| {});
            line.iter().map(|line| line.moves[0]).collect()
        };
        let Some(&mv) = choices.get(random.below(choices.len())) else { break };
        plies.push((game.position().clone(), mv));
        game.play(mv);
    }
    plies
}

/// Goes backwards, since a mate in 4 is only worth the search just before a shorter one.
fn scan(plies: &[(Position, Move)]) -> Vec<MinedPuzzle> {
    let (mut puzzles, mut is_near_mate) = (Vec::new(), [false; 2]);
    for (before, lead) in plies.iter().rev() {
        let position = before.after(*lead);
        let is_near_mate = &mut is_near_mate[position.turn().index()];
        let (moves, nodes) = if *is_near_mate { (4, PROOF_NODES / 5) } else { (3, SCAN_NODES) };
        let is_close = material_lead(&position) <= MAX_LEAD;
        let puzzle = is_close.then(|| MinedPuzzle::find(&position, moves, nodes)).flatten();
        *is_near_mate = puzzle.is_some();
        let lead = Some((before.clone(), *lead));
        puzzles.extend(puzzle.map(|puzzle| MinedPuzzle { lead, ..puzzle }));
    }
    puzzles.reverse();
    puzzles
}

fn material_lead(position: &Position) -> i32 {
    let worth = position.placement().map(|(piece, _)| {
        let sign = if piece.color() == position.turn() { 1 } else { -1 };
        sign * super::themes::WORTH[piece.role().index()]
    });
    worth.sum()
}
