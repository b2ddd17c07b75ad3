//! A player who uses the hub as it is meant to be used.

use std::time::{Duration, Instant};

use outpost_e2e::{RawSocket, TestHub, crowd::http_client, random_games};
use outpost_protocol::{Game, STANDARD_FEN};
use serde_json::json;

/// With it the bystander stays within every limit.
const BETWEEN_ROUNDS: Duration = Duration::from_millis(20);
const MOVES_PER_ADDRESS: u16 = 50;
const FIRST_HOUSEHOLD: u16 = 1000;

#[derive(Debug, Clone, Copy)]
pub enum Probe {
    /// 1,000 nodes in a new position, which is mostly the relay.
    Search,
    /// The same, right after an upload on its socket.
    SearchAfterUpload,
    /// 50,000 nodes, which is mostly the engine.
    Analysis,
    /// The key of a mate in two.
    PuzzleMove,
}

pub struct Bystander<'a> {
    hub: &'a TestHub,
    wire: RawSocket,
    games: Box<dyn Iterator<Item = Game>>,
    http: reqwest::Client,
    moves: u16,
    next_upload: Instant,
}

impl<'a> Bystander<'a> {
    pub async fn arrive(hub: &'a TestHub) -> Self {
        let token = hub.add_token("bystander", &["--pool"]);
        let mut bystander = Self {
            hub,
            wire: hub.extended_wire(Some(&token)).await,
            games: Box::new(random_games(1)),
            http: http_client(FIRST_HOUSEHOLD),
            moves: 0,
            next_upload: Instant::now(),
        };
        bystander.search(1000).await;
        bystander
    }

    /// Each probe's times, in order of size.
    pub async fn time(&mut self, probes: &[Probe], span: Duration) -> Vec<Vec<Duration>> {
        let (end, mut times) = (Instant::now() + span, vec![Vec::new(); probes.len()]);
        while Instant::now() < end {
            for (probe, times) in probes.iter().zip(&mut times) {
                times.push(match probe {
                    Probe::Search => self.search(1000).await,
                    Probe::SearchAfterUpload => self.search_after_upload().await,
                    Probe::Analysis => self.search(50_000).await,
                    Probe::PuzzleMove => self.puzzle_move().await,
                });
            }
            tokio::time::sleep(BETWEEN_ROUNDS).await;
        }
        times.iter_mut().for_each(|times| times.sort());
        times
    }

    async fn search(&mut self, nodes: u64) -> Duration {
        let (fen, start) = (self.games.next().unwrap().fen(), Instant::now());
        self.wire.start(json!({ "fen": fen, "nodes": nodes })).await;
        loop {
            let frame = self.wire.receive().await;
            assert_ne!(frame["type"], "error", "{frame}");
            if frame["type"] == "bestmove" {
                return start.elapsed();
            }
        }
    }

    /// Uploads as often as a socket may.
    async fn search_after_upload(&mut self) -> Duration {
        if self.next_upload <= Instant::now() {
            self.next_upload = Instant::now() + Duration::from_millis(200);
            let entries = [json!({ "fen": STANDARD_FEN, "result": { "eval": { "cp": 7 } } })];
            let put =
                json!({ "type": "review.positions.put", "optsKey": "d:18", "entries": entries });
            self.wire.send(put).await;
        }
        self.search(1000).await
    }

    async fn puzzle_move(&mut self) -> Duration {
        self.moves += 1;
        if self.moves.is_multiple_of(MOVES_PER_ADDRESS) {
            self.http = http_client(FIRST_HOUSEHOLD + self.moves / MOVES_PER_ADDRESS);
        }
        let key =
            json!({ "fen": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "move": "a1a6", "mateIn": 2 });
        let request = self.http.post(self.hub.url("http", "/api/puzzles/judge")).json(&key);
        let start = Instant::now();
        request.send().await.unwrap().error_for_status().unwrap().bytes().await.unwrap();
        start.elapsed()
    }
}
