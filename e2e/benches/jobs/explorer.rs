//! How the explorer's answers and an import's memory grow with the library.

use std::time::{Duration, Instant};

use outpost_e2e::{JobsApi, TestHub};
use outpost_protocol::shakmaty::{Chess, Position, san::San};
use rand::{Rng, SeedableRng, rngs::StdRng};

/// Games of 200 players over two years. As in real ones, a few first moves are most popular.
fn season(games: usize) -> String {
    let mut dice = StdRng::seed_from_u64(1);
    let mut game = |number: usize| {
        let (mut position, mut moves) = (Chess::default(), String::new());
        for ply in 0..60 {
            let legal = position.legal_moves();
            let Some(&m) = legal.get(
                (dice.random::<f64>().powi(if ply < 8 { 6 } else { 1 }) * legal.len() as f64)
                    as usize,
            ) else {
                break;
            };
            moves += &format!("{} ", San::from_move(&position, m));
            position.play_unchecked(m);
        }
        let ([white, black], month) =
            ([0; 2].map(|_| dice.random_range(100..300)), number * 24 / games);
        let tags = format!(
            "[White \"P{white}\"]\n[Black \"P{black}\"]\n[Date \"{}.{:02}.01\"]",
            2024 + month / 12,
            1 + month % 12
        );
        format!("{tags}\n\n{moves}{}\n\n", ["1-0", "1/2-1/2", "0-1"][number % 3])
    };
    (0..games).map(&mut game).collect()
}

async fn median_time(api: &JobsApi, call: &str) -> Duration {
    let mut times = Vec::new();
    for _ in 0..51 {
        let start = Instant::now();
        api.call(call).await;
        times.push(start.elapsed());
    }
    times.sort();
    times[25]
}

pub async fn run() {
    for games in [1000, 10_000, 100_000] {
        let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
        let (api, file, start) = (hub.api(None), season(games), Instant::now());
        api.add("kind=import", file).await;
        let status = std::fs::read_to_string(format!("/proc/{}/status", hub.process.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
        println!("{games} games: imported in {:.1?}, with a peak of {peak}", start.elapsed());
        let mut line = Vec::new();
        for ply in 0..=16 {
            let call = format!("GET /explorer?play={}", line.join(","));
            if [0, 4, 16].contains(&ply) {
                println!("  after {ply} plies: {:.2?}", median_time(&api, &call).await);
            }
            line.push(api.call(&call).await["moves"][0]["uci"].as_str().unwrap().to_owned());
        }
        println!("  one player's: {:.2?}", median_time(&api, "GET /explorer?player=P100").await);
    }
}
