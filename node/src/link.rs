//! One WebSocket to the hub: its handshake, its frames and its heartbeat.

mod backoff;

use std::{
    io,
    time::{Duration, SystemTime},
};

use futures_util::{SinkExt, StreamExt};
use outpost_connect::{HubSocket, open_socket};
use outpost_protocol::{
    Game, NodeToken, display_text,
    link::{
        HubMessage, HubWelcome, JobId, LinkErrorCode, MAX_FRAME_BYTES, NodeHello, NodeMessage,
        Offer,
    },
};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::tungstenite::{
    self, Message,
    http::StatusCode,
    protocol::{CloseFrame, WebSocketConfig, frame::coding::CloseCode},
};
use url::Url;

pub use self::backoff::Backoff;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
const BUFFER_BYTES: usize = 4096;
const MAX_HUB_TEXT_CHARS: usize = 400;

/// Where a node connects, and as whom.
#[derive(Debug, Clone)]
pub struct Link {
    /// The hub's `ws://` or `wss://` address, ending in `/link`.
    pub url: Url,
    /// The node's token.
    pub token: NodeToken,
}

/// Why there is no link.
#[derive(Debug, thiserror::Error)]
pub enum LinkFailure {
    #[error("the hub says: {message}")]
    Refused { code: LinkErrorCode, message: String },
    #[error("{0}")]
    Network(String),
}

impl LinkFailure {
    /// Whether only the owner can mend it.
    pub fn is_final(&self) -> bool {
        use LinkErrorCode::{Replaced, Unauthorized};
        matches!(self, Self::Refused { code: Unauthorized | Replaced, .. })
    }

    fn network(cause: &str) -> Self {
        Self::Network(cause.to_owned())
    }
}

impl From<tungstenite::Error> for LinkFailure {
    fn from(error: tungstenite::Error) -> Self {
        Self::Network(match error {
            tungstenite::Error::Http(response) => {
                let status = response.status();
                let is_passing =
                    status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
                let advice = if is_passing { "" } else { ": check HUB_URL and the hub's proxy" };
                format!("the server answered {status} in place of a WebSocket{advice}")
            }
            tungstenite::Error::Io(error) if error.kind() == io::ErrorKind::InvalidData => {
                format!("TLS failed: {error}")
            }
            tungstenite::Error::Io(error) => error.to_string(),
            other => other.to_string(),
        })
    }
}

/// The hub's text, made safe for a terminal.
pub fn hub_text(text: &str) -> String {
    display_text(text, MAX_HUB_TEXT_CHARS)
}

#[derive(Debug)]
pub enum LinkInput {
    Message(HubMessage),
    /// A `start` that cannot be read, and why.
    BadJob(JobId, String),
    /// Time to call [`HubConnection::beat`].
    HeartbeatDue,
}

#[derive(Debug)]
pub struct HubConnection {
    socket: HubSocket,
    heartbeat: Interval,
    silence_limit: Duration,
    /// By both clocks, because the monotonic one stands still while the machine sleeps.
    last_heard: (Instant, SystemTime),
}

impl HubConnection {
    /// Connects and says hello. With `probe` the hub only checks the token.
    pub async fn open(
        link: &Link,
        offer: Offer,
        probe: bool,
    ) -> Result<(Self, HubWelcome), LinkFailure> {
        let hello = NodeHello::builder()
            .token(link.token.secret().clone())
            .version(env!("CARGO_PKG_VERSION"))
            .offer(offer)
            .probe(probe)
            .build();
        let (socket, welcome) = timeout(CONNECT_TIMEOUT, handshake(&link.url, hello))
            .await
            .map_err(|_| LinkFailure::network("no answer in time"))??;
        let period = Duration::from_millis(welcome.heartbeat_ms.clamp(50, 60_000));
        // Twice a period, so that silence is noticed within three heartbeats.
        let mut heartbeat = interval_at(Instant::now() + period / 2, period / 2);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let last_heard = (Instant::now(), SystemTime::now());
        Ok((Self { socket, heartbeat, silence_limit: period * 5 / 2, last_heard }, welcome))
    }

    /// Nothing is lost if the future is dropped.
    pub async fn receive(&mut self) -> Result<LinkInput, LinkFailure> {
        loop {
            tokio::select! {
                biased;
                frame = next_frame(&mut self.socket) => {
                    self.last_heard = (Instant::now(), SystemTime::now());
                    if let Some(incoming) = read(&frame?)? {
                        return Ok(incoming);
                    }
                }
                _ = self.heartbeat.tick() => return Ok(LinkInput::HeartbeatDue),
            }
        }
    }

    pub async fn heartbeat(&mut self) -> Result<(), LinkFailure> {
        let (monotonic, wall) = self.last_heard;
        if monotonic.elapsed().max(wall.elapsed().unwrap_or_default()) > self.silence_limit {
            return Err(LinkFailure::network("the hub has gone silent"));
        }
        self.write([Message::Ping(<_>::default())]).await
    }

    /// Sends the messages with one flush.
    pub async fn send(&mut self, messages: Vec<NodeMessage>) -> Result<(), LinkFailure> {
        if messages.is_empty() {
            return Ok(());
        }
        self.write(messages.into_iter().map(|message| Message::text(message.to_json()))).await
    }

    async fn write(
        &mut self,
        frames: impl IntoIterator<Item = Message>,
    ) -> Result<(), LinkFailure> {
        let write = async {
            for frame in frames {
                self.socket.feed(frame).await?;
            }
            self.socket.flush().await
        };
        let written = timeout(self.silence_limit, write).await;
        Ok(written.map_err(|_| LinkFailure::network("the hub has stopped reading"))??)
    }

    /// Sends the last messages, and waits briefly for the hub to close its side: closing with its
    /// frames unread would reset the connection and could lose them.
    pub async fn close(mut self, messages: Vec<NodeMessage>) {
        let closing = async {
            self.send(messages).await.ok()?;
            self.socket.close(None).await.ok()?;
            while self.socket.next().await?.is_ok() {}
            Some(())
        };
        let _ = timeout(CLOSE_TIMEOUT, closing).await;
    }
}

async fn handshake(url: &Url, hello: NodeHello) -> Result<(HubSocket, HubWelcome), LinkFailure> {
    let config = WebSocketConfig::default()
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        .max_message_size(Some(MAX_FRAME_BYTES))
        .max_frame_size(Some(MAX_FRAME_BYTES));
    let mut socket = open_socket(url, config).await?;
    socket.send(Message::text(NodeMessage::Hello(hello).to_json())).await?;
    loop {
        if let Some(LinkInput::Message(HubMessage::Welcome(welcome))) =
            read(&next_frame(&mut socket).await?)?
        {
            return Ok((socket, welcome));
        }
    }
}

async fn next_frame(socket: &mut HubSocket) -> Result<Message, LinkFailure> {
    let frame = socket.next().await.transpose();
    let code = match &frame {
        Err(tungstenite::Error::Protocol(_)) => Some(CloseCode::Protocol),
        Err(tungstenite::Error::Utf8(_)) => Some(CloseCode::Invalid),
        _ => None,
    };
    if let Some(code) = code {
        let close = socket.close(Some(CloseFrame { code, reason: <_>::default() }));
        let _ = timeout(CLOSE_TIMEOUT, close).await;
    }
    match frame? {
        None | Some(Message::Close(_)) => Err(LinkFailure::network("the hub closed the link")),
        Some(frame) => Ok(frame),
    }
}

/// Frames that mean nothing to this release are passed over.
fn read(frame: &Message) -> Result<Option<LinkInput>, LinkFailure> {
    let Message::Text(text) = frame else { return Ok(None) };
    match HubMessage::from_json(text) {
        Ok(HubMessage::Error(error)) => {
            Err(LinkFailure::Refused { code: error.code, message: hub_text(&error.message) })
        }
        Ok(message) => Ok(Some(LinkInput::Message(message))),
        Err(_) => Ok(bad_job(text)),
    }
}

fn bad_job(text: &str) -> Option<LinkInput> {
    let frame: Value = serde_json::from_str(text).ok()?;
    let id = frame["id"].as_u64().filter(|_| frame["type"] == "start")?;
    // Other errors quote the input, which may be a position.
    let cause = match Game::deserialize(&frame["game"]) {
        Err(error) if frame["game"]["fen"].is_string() => hub_text(&error.to_string()),
        _ => "the job cannot be read".to_owned(),
    };
    Some(LinkInput::BadJob(JobId(id), cause))
}
