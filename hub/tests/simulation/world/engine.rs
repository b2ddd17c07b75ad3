//! What the simulated engines truly answer. Fish's iteration D has searched 1,000 * 2^D nodes.

use std::hash::BuildHasher;

use outpost_protocol::{
    EngineId, Game, Line, MoveProbability, Score,
    client::Style,
    link::{EngineOffer, Job},
    shakmaty::{Color, Position},
};
use rustc_hash::FxBuildHasher;

pub fn fish() -> EngineId {
    "fish".parse().unwrap()
}

pub fn maia() -> EngineId {
    "maia".parse().unwrap()
}

pub(super) fn fish_offer() -> EngineOffer {
    EngineOffer::builder().id(fish()).name("Fish").build("Fish 1").fingerprint("a").finish()
}

pub(super) fn maia_offer() -> EngineOffer {
    let offer = EngineOffer::builder().id(maia()).name("Maia").build("Maia 1").fingerprint("m");
    offer.style(Style::Human).max_nodes(1).max_multipv(1).finish()
}

pub fn nodes(depth: u32) -> u64 {
    1000 << depth.min(30)
}

/// Stands for a position, whatever its move number.
pub(super) fn question(game: &Game) -> u64 {
    let position = game.position();
    FxBuildHasher.hash_one((position.board(), position.turn(), position.halfmoves()))
}

/// The score of the best line. It jumps as the kings cross the board, so that about one random
/// move in eight is an error.
pub fn true_score(game: &Game, depth: u32) -> i32 {
    let position = game.position();
    let files = Color::ALL.map(|side| position.board().king_of(side).map(|it| it.file() as u8 / 2));
    let for_white = (FxBuildHasher.hash_one(files) % 401) as i32 - 200;
    position.turn().fold_wb(for_white, -for_white) + (question(game) % 11) as i32 + depth as i32
}

pub(super) fn lines(job: &Job, depth: u32, shift: i32) -> Vec<Line> {
    let moves = job.game.position().legal_moves();
    let best = true_score(&job.game, depth) + shift;
    let line = |(&m, rank): (_, u32)| {
        let uci = job.game.spell(m);
        let line =
            Line::builder().depth(depth).multipv(rank).score(Score::Cp(best + 1 - rank as i32));
        let policy = (job.engine == maia()).then(|| vec![MoveProbability { uci, p: 1.0 }]);
        let nodes = if policy.is_some() { 1 } else { nodes(depth) };
        line.pv(vec![uci]).nodes(nodes).maybe_policy(policy).build()
    };
    moves.iter().zip(1..=job.multipv).map(line).collect()
}
