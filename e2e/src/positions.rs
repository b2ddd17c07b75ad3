//! Positions that the cache has not seen.

use outpost_protocol::{Game, shakmaty::Position};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

/// Unfinished games of 6 to 24 random plies, the same ones for the same `seed`.
pub fn random_games(seed: u64) -> impl Iterator<Item = Game> + Send {
    let mut rng = StdRng::seed_from_u64(seed);
    let attempts = std::iter::repeat_with(move || {
        let mut game = Game::default();
        for _ in 0..rng.random_range(6..=24) {
            let m = *game.position().legal_moves().choose(&mut rng)?;
            game.play(game.spell(m)).unwrap();
        }
        (!game.position().is_game_over()).then_some(game)
    });
    attempts.flatten()
}
