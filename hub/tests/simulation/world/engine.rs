//! What the simulated engines truly answer. Fish's iteration D has searched 1,000 * 2^D nodes.

use std::hash::BuildHasher;

use outpost_protocol::{
    EngineId, Game, Line, MoveProbability, Score,
    client::Style,
    link::{EngineOffer, Job},
    shakmaty::Position,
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

/// The score of the best line.
pub fn true_score(game: &Game, depth: u32) -> i32 {
    (question(game) % 97 + u64::from(depth)) as i32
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
