//! A socket that speaks raw JSON, as a client written from the specification would.

mod v1;

use futures_util::{SinkExt, StreamExt};
use outpost_protocol::STANDARD_FEN;
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt, net::TcpStream};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config, tungstenite::Message,
};

use crate::{Credential, TestHub, within};

/// A socket to `/ws` or `/link`. After a plain `hello`, every analysis frame that it receives is
/// checked against DaisyChess v1's bounds.
#[derive(Debug)]
pub struct RawSocket {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    plain_v1: bool,
    searches: u64,
    /// The answer to its `hello`.
    pub welcome: Value,
}

/// All that a search sent.
#[derive(Debug)]
pub struct SearchAnswer {
    /// The `info` of each `info` frame.
    pub lines: Vec<Value>,
    /// The `bestmove` or `error` frame.
    pub end: Value,
}

impl SearchAnswer {
    /// The best move; fails if the search did.
    pub fn best(&self) -> &str {
        self.end["bestMove"]["move"]
            .as_str()
            .unwrap_or_else(|| panic!("no best move in {}", self.end))
    }

    /// The error's code and message; fails if the search succeeded.
    pub fn error(&self) -> (&str, &str) {
        let error = self.end["code"].as_str().zip(self.end["message"].as_str());
        error.unwrap_or_else(|| panic!("no error in {}", self.end))
    }

    /// The depth of each line.
    pub fn depths(&self) -> Vec<u64> {
        self.lines.iter().map(|line| line["depth"].as_u64().unwrap()).collect()
    }
}

impl TestHub {
    /// Opens a socket at `path`, and says nothing.
    pub async fn socket(&self, path: &str) -> RawSocket {
        let (socket, _) =
            connect_async_with_config(self.url("ws", path), None, true).await.unwrap();
        RawSocket { socket, plain_v1: false, searches: 0, welcome: Value::Null }
    }

    /// A plain v1 client, greeted.
    pub async fn wire(&self, token: Option<&Credential>) -> RawSocket {
        self.socket("/ws").await.hello(token, false).await
    }

    /// A client with Outpost's extensions, greeted.
    pub async fn extended_wire(&self, token: Option<&Credential>) -> RawSocket {
        self.socket("/ws").await.hello(token, true).await
    }
}

impl RawSocket {
    async fn hello(mut self, token: Option<&Credential>, extended: bool) -> Self {
        let mut hello = json!({ "type": "hello", "protocolVersion": 1 });
        if let Some(credential) = token {
            hello["token"] = json!(credential.token);
        }
        if extended {
            hello["extensions"] = json!(1);
        }
        self.plain_v1 = !extended;
        self.send(hello).await;
        self.welcome = self.receive().await;
        self
    }

    /// Sends one JSON frame.
    pub async fn send(&mut self, frame: Value) {
        self.send_raw(Message::text(frame.to_string())).await;
    }

    /// Sends any frame. If the hub has closed the socket, the next read says so.
    pub async fn send_raw(&mut self, message: Message) {
        self.socket.send(message).await.ok();
    }

    /// Writes bytes that need not be a frame.
    pub async fn send_bytes(&mut self, bytes: &[u8]) {
        self.socket.get_mut().write_all(bytes).await.unwrap();
    }

    /// The next JSON frame, or the code that the socket was closed with.
    pub async fn next(&mut self) -> Result<Value, Option<u16>> {
        within("a frame", self.next_skipping_pings()).await
    }

    async fn next_skipping_pings(&mut self) -> Result<Value, Option<u16>> {
        loop {
            match self.socket.next().await {
                Some(Ok(Message::Text(text))) => {
                    let frame = serde_json::from_str(&text).unwrap();
                    if self.plain_v1 {
                        v1::check(&frame, text.encode_utf16().count());
                    }
                    return Ok(frame);
                }
                Some(Ok(Message::Close(close))) => return Err(close.map(|close| close.code.into())),
                Some(Ok(_)) => {}
                None | Some(Err(_)) => return Err(None),
            }
        }
    }

    /// The next JSON frame.
    pub async fn receive(&mut self) -> Value {
        self.next().await.unwrap_or_else(|code| panic!("the socket closed with {code:?}"))
    }

    /// The next frame of this `type`, skipping others.
    pub async fn receive_a(&mut self, kind: &str) -> Value {
        loop {
            let frame = self.receive().await;
            if frame["type"] == kind {
                return frame;
            }
        }
    }

    /// The frames until the socket closes, and its code.
    pub async fn until_closed(&mut self) -> (Vec<Value>, Option<u16>) {
        let mut frames = Vec::new();
        loop {
            match self.next().await {
                Ok(frame) => frames.push(frame),
                Err(code) => return (frames, code),
            }
        }
    }

    /// Sends an `analyze` with `fields`, and gives its search id. By default it is in session
    /// `s`, on the first engine and the start position.
    pub async fn start(&mut self, fields: Value) -> u64 {
        self.searches += 1;
        let engine = self.welcome["engines"][0]["id"].as_str().unwrap_or("outpost");
        let mut frame = json!({ "type": "analyze", "sessionId": "s", "searchId": self.searches, "engine": engine, "fen": STANDARD_FEN });
        frame.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self.send(frame).await;
        self.searches
    }

    /// Stops session `s`.
    pub async fn stop(&mut self) {
        self.send(json!({ "type": "stop", "sessionId": "s" })).await;
    }

    /// Reads to the end of the next search that ends.
    pub async fn finish(&mut self) -> SearchAnswer {
        let mut lines = Vec::new();
        loop {
            let mut frame = self.receive().await;
            match frame["type"].as_str() {
                Some("info") => lines.push(frame["info"].take()),
                Some("queued") => {}
                _ => return SearchAnswer { lines, end: frame },
            }
        }
    }

    /// Runs one search; see [`Self::start`].
    pub async fn analyse(&mut self, fields: Value) -> SearchAnswer {
        let id = self.start(fields).await;
        let answer = self.finish().await;
        assert_eq!(answer.end["searchId"], id, "{}", answer.end);
        answer
    }

    /// Fails unless the hub has nothing to say before it answers a ping.
    pub async fn assert_quiet(&mut self) {
        self.send(json!({ "type": "ping", "t": 1 })).await;
        assert_eq!(self.receive().await, json!({ "type": "pong", "t": 1 }));
    }
}
