//! The Win at Chess positions at a million nodes each, as a guest of a new hub.

use outpost_client::Query;
use outpost_e2e::{TestHub, test_data};
use outpost_protocol::{Game, shakmaty::san::SanPlus};

pub async fn run() {
    let Some(file) = test_data("epd/wac.epd") else { return };
    let hub = TestHub::start(&[]).await;
    let client = hub.client(None).await;
    let (mut solved, mut positions) = (0, 0);
    for line in std::fs::read_to_string(file).unwrap().lines() {
        let Some((_, operations)) = line.split_once(" bm ") else { continue };
        let fen: Vec<_> = line.split_whitespace().take(4).collect();
        let game = Game::new(&fen.join(" "), &[], false).unwrap();
        let best = client
            .search(Query::of(game.clone()).nodes(1_000_000).build())
            .finish()
            .await
            .unwrap()
            .best
            .unwrap();
        let solutions = operations.split(';').next().unwrap().split_whitespace();
        let mut solutions = solutions
            .map(|san| san.parse::<SanPlus>().unwrap().san.to_move(game.position()).unwrap());
        solved += u32::from(solutions.any(|m| game.spell(m) == best.uci));
        positions += 1;
    }
    println!("Win at Chess through the hub: {solved} of {positions}");
}
