//! A student with jobs, and every route of the API as it would reach them.

use outpost_e2e::{Credential, TestHub, eventually};
use serde_json::json;

use self::Reach::*;
use super::user::ApiUser;
use crate::portal::visitor::{PortalVisitor, text};

pub const SHARED_SECRET: &str = "for the whole club";

/// All of the second game, and the job's name, say "Hidden".
pub const GAMES: &str = r#"
[Event "Opener"] [White "Ada"] [Black "Opener"] [Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1

[Event "Hidden"] [White "Hidden"] [Black "Ada"] [Result "1-0"]

1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
"#;

/// What a route does to the student's things.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// It names one, and reads it.
    Reads,
    /// The same for one that she never shares.
    ReadsUnshared,
    /// It shows whatever its caller may see.
    Lists,
    /// It shows only what is its caller's own.
    ListsOwn,
    Changes,
    /// It names none of them.
    Nothing,
}

/// In an order in which their owner can call them all.
#[rustfmt::skip]
pub const ROUTES: &[(Reach, &str, &str)] = &[
    (Nothing, "GET /openapi.json", ""),
    (Nothing, "GET /outpost.mjs", ""),
    (Nothing, "POST /analyse", r#"{"depth": 2, "multipv": 2}"#),
    (Nothing, "POST /estimate?kind=review", "1. e4 *\n\n1. e5 *"),
    (Nothing, "POST /jobs?kind=import", "1. e4 *\n\n1. e5 *"),
    (Nothing, "GET /tablebase?fen=8/8/8/8/8/2k5/1R6/K7_w_-_-_0_1", ""),
    (Nothing, "PUT /names", r#"{"names": ["Ada"]}"#),
    (Nothing, "GET /names", ""),
    (Nothing, "GET /rated", ""),
    (Nothing, "PUT /rated/seek", r#"{"clock": {"initialMs": 60000, "incrementMs": 0}}"#),
    (Nothing, "DELETE /rated/seek", ""),
    (Nothing, "GET /rated/history", ""),
    (Nothing, "GET /rated/live", ""),
    (Lists, "GET /jobs", ""),
    (Lists, "GET /games", ""),
    (Lists, "GET /games?player=ada", ""),
    (Lists, "GET /games?mine=true", ""),
    (Lists, "GET /report", ""),
    (Lists, "GET /report?player=Ada", ""),
    (Lists, "GET /players", ""),
    (Lists, "GET /explorer?play=e2e4", ""),
    (Lists, "GET /explorer?player=Ada", ""),
    (Lists, "GET /opponent?player=Ada&color=black", ""),
    (ListsOwn, "GET /export", ""),
    (Reads, "GET /jobs/{job}", ""),
    (Reads, "GET /jobs/{job}/result", ""),
    (Reads, "GET /jobs/{job}/result?format=pgn", ""),
    (Reads, "GET /jobs/{job}/result?format=csv", ""),
    (Reads, "GET /games?job={job}", ""),
    (Reads, "GET /games/{game}", ""),
    (Reads, "GET /report?player=Ada&job={job}", ""),
    (Reads, "GET /players?job={job}", ""),
    (Reads, "GET /players?job={job}&format=csv", ""),
    (Reads, "GET /explorer?job={job}", ""),
    (Reads, "GET /opponent?player=Ada&color=black&job={job}", ""),
    (ReadsUnshared, "GET /jobs/{repertoire}/findings", ""),
    (ReadsUnshared, "GET /jobs/{tree}/tree", ""),
    (Changes, "PUT /jobs/{tree}/tree", r#"{"more": ["e2e4"]}"#),
    (Changes, "PUT /jobs/{job}/link", ""),
    (Nothing, "GET /links/{key}", ""),
    (Changes, "DELETE /jobs/{job}/link", ""),
    (Changes, "PUT /games/{game}/link", ""),
    (Changes, "DELETE /games/{game}/link", ""),
    (Changes, "PUT /jobs/{job}/group", ""),
    (Changes, "DELETE /jobs/{job}/group", ""),
    (Changes, "POST /jobs/{paused}/resume", ""),
    (Changes, "POST /jobs/{paused}/pause", ""),
    (Changes, "POST /jobs/{paused}/cancel", ""),
    (Changes, "DELETE /jobs/{job}", ""),
];

pub struct Class {
    pub hub: TestHub,
    pub coach: PortalVisitor,
    pub token: Credential,
    pub ada: ApiUser,
    /// A finished review of [`GAMES`].
    pub job: String,
    pub first_game: String,
    pub game: String,
    pub paused: String,
    pub repertoire: String,
    pub tree: String,
}

impl Class {
    pub async fn start() -> Self {
        let settings = [
            ("ACCESS_TOKEN", SHARED_SECRET),
            ("PUBLIC_ANALYSIS", "on"),
            ("LICHESS_URL", "off"),
            ("RATE_LIMITS", "off"),
        ];
        let hub = TestHub::start(&settings).await;
        let coach = PortalVisitor::join(&hub, "Coach", &[]).await;
        let token =
            coach.add_token(json!({ "label": "Ada", "group": "Juniors", "pool": true })).await;
        let ada = ApiUser::holding(&hub, &token);

        let keyed = ada.with_header("idempotency-key", "the same for all");
        let job =
            text(&keyed.call("POST /jobs?kind=review&nodes=2000&name=Hidden", GAMES).await["id"]);
        let state = async || ada.call(&format!("GET /jobs/{job}"), "").await["state"] == "done";
        eventually("the review", state).await;
        let games = ada.call("GET /games", "").await;
        let [first_game, game] = [0, 1].map(|index| text(&games["games"][index]["id"]));

        let endless = "POST /jobs?kind=positions&depth=99&name=Hidden";
        let paused = text(&ada.call(endless, outpost_protocol::STANDARD_FEN).await["id"]);
        ada.call(&format!("POST /jobs/{paused}/pause"), "").await;
        let add = async |query: &str, file: &str| {
            text(&ada.call(&format!("POST /jobs?depth=1&name=Hidden&{query}"), file).await["id"])
        };
        let repertoire = add("kind=repertoire&side=white", GAMES).await;
        let tree = add("kind=tree&positions=2", "").await;
        for id in [&repertoire, &tree] {
            hub.api(Some(&token)).finish(id).await;
        }
        Self { hub, coach, token, ada, job, first_game, game, paused, repertoire, tree }
    }

    pub fn fill(&self, route: &str) -> String {
        route
            .replace("{job}", &self.job)
            .replace("{game}", &self.game)
            .replace("{paused}", &self.paused)
            .replace("{repertoire}", &self.repertoire)
            .replace("{tree}", &self.tree)
    }
}
