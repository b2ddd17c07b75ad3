//! A client that holds the hub to its promise: each search ends once, and then is silent.

use std::{collections::VecDeque, time::Duration};

use outpost_protocol::Game;
use serde_json::{Value, json};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::{CrowdSocket, ENGINE};
use crate::{Credential, within};

/// How a search ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CrowdSearchEnd {
    /// With `bestmove`.
    Answered,
    /// With an error, whose message this is.
    Refused(String),
}

/// A greeted client with one session. Its methods give none once the socket has closed.
#[derive(Debug)]
pub struct CrowdPlayer {
    /// Its socket.
    pub socket: CrowdSocket,
    searches: u64,
    /// The searches that have not ended, oldest first.
    unfinished: VecDeque<u64>,
    /// Whether the hub has answered a search, which shows that the session is open.
    has_session: bool,
    /// Stops sent before that. Each may find no session, if its search was refused.
    early_stops: u32,
    /// How many `info` frames it has had.
    pub lines: u64,
}

impl CrowdPlayer {
    /// Connects to the hub at `port`.
    pub async fn join(port: u16, token: &Credential, household: u16) -> Option<Self> {
        let mut socket = CrowdSocket::open(port, "/ws", household).await?;
        let hello = json!({ "type": "hello", "protocolVersion": 1, "token": token.token });
        socket.send([hello.to_string()]).await?;
        let welcome = socket.receive().await?;
        assert!(welcome.starts_with(r#"{"type":"welcome""#), "{welcome}");
        let unfinished = VecDeque::new();
        Some(Self { socket, searches: 0, unfinished, has_session: false, early_stops: 0, lines: 0 })
    }

    /// The text of an `analyze` frame.
    pub fn analyze(id: u64, engine: &str, fen: &str, depth: u32, multipv: u32) -> String {
        format!(
            r#"{{"type":"analyze","sessionId":"s","searchId":{id},"engine":"{engine}","fen":"{fen}","depth":{depth},"multipv":{multipv}}}"#
        )
    }

    /// Starts a search in place of any that is running.
    pub async fn start(&mut self, game: &Game, depth: u32, multipv: u32) -> Option<()> {
        self.searches += 1;
        self.unfinished.push_back(self.searches);
        self.socket.send([Self::analyze(self.searches, ENGINE, &game.fen(), depth, multipv)]).await
    }

    /// Asks for the best move now.
    pub async fn stop(&mut self) -> Option<()> {
        self.early_stops += u32::from(!self.has_session);
        self.socket.send([r#"{"type":"stop","sessionId":"s"}"#.to_owned()]).await
    }

    async fn receive(&mut self) -> Option<Utf8Bytes> {
        loop {
            let frame = self.socket.receive().await?;
            if self.early_stops == 0 || !frame.contains(r#""code":"session_not_found""#) {
                return Some(frame);
            }
            self.early_stops -= 1;
        }
    }

    /// Reads until the oldest unfinished search ends. Safe to drop.
    pub async fn finish(&mut self) -> Option<CrowdSearchEnd> {
        let id = *self.unfinished.front().unwrap();
        let info = format!(r#"{{"type":"info","sessionId":"s","searchId":{id},"#);
        let frame = loop {
            let frame = within("a search to end", self.receive()).await?;
            if !frame.starts_with(&info) {
                break serde_json::from_str::<Value>(&frame).unwrap();
            }
            self.lines += 1;
        };
        // A new search that is refused leaves the old one running, and so may end first.
        let at = self.unfinished.iter().position(|&id| frame["searchId"] == id);
        let at = at.unwrap_or_else(|| panic!("no search is waiting for {frame}"));
        self.unfinished.remove(at);
        self.has_session |= frame["type"] == "bestmove";
        Some(match frame["type"].as_str().unwrap() {
            "bestmove" => CrowdSearchEnd::Answered,
            "error" => CrowdSearchEnd::Refused(frame["message"].as_str().unwrap().to_owned()),
            _ => panic!("search {id} has not ended, yet the hub sent {frame}"),
        })
    }

    /// Runs one search to its end.
    pub async fn search(
        &mut self,
        game: &Game,
        depth: u32,
        multipv: u32,
    ) -> Option<CrowdSearchEnd> {
        self.start(game, depth, multipv).await?;
        self.finish().await
    }

    /// How many searches have not ended.
    pub fn unfinished(&self) -> usize {
        self.unfinished.len()
    }

    /// Waits with no search, so the hub must have nothing to say.
    pub async fn think(&mut self, time: Duration) -> Option<()> {
        match timeout(time, self.receive()).await {
            Ok(frame) => panic!("every search has ended, yet the hub sent {}", frame?),
            Err(_) => Some(()),
        }
    }

    /// Checks that nothing is on its way from the hub, and leaves.
    pub async fn leave(mut self) -> Option<()> {
        self.socket.send([r#"{"type":"ping"}"#.to_owned()]).await?;
        assert_eq!(self.receive().await?, r#"{"type":"pong"}"#);
        Some(())
    }
}
