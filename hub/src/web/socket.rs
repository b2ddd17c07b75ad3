//! A WebSocket as both `/ws` and `/link` use it: small, counted, and never stuck on a write.

use std::{error::Error, time::Duration};

use axum::{
    Extension, RequestPartsExt,
    extract::{
        FromRequestParts, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response},
};
use futures_util::SinkExt;
use tokio::time::timeout;

use super::{ClientAddress, Seat, listener::Ticket};
use crate::hub::Hub;

/// A socket must say `hello` this soon.
pub const HELLO_WITHIN: Duration = Duration::from_secs(10);

const WRITE_WITHIN: Duration = Duration::from_secs(20);
const CLOSE_WITHIN: Duration = Duration::from_secs(1);

/// The default buffers cost twenty times as much for each socket.
const BUFFER_BYTES: usize = 4096;

/// Why a socket ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// The peer left, or no longer reads or answers.
    Gone,
    /// It has what it came for.
    Finished,
    /// The hub is stopping.
    Shutdown,
    /// The peer broke this rule.
    Policy(&'static str),
    /// A frame was over the limit.
    TooLarge,
}

/// A request to open a socket, counted against its address.
pub struct Upgrade {
    upgrade: WebSocketUpgrade,
    address: ClientAddress,
    held: (Seat, Ticket),
}

impl FromRequestParts<Hub> for Upgrade {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, hub: &Hub) -> Result<Self, Response> {
        let upgrade =
            parts.extract::<WebSocketUpgrade>().await.map_err(IntoResponse::into_response)?;
        let (Extension(address), Extension(ticket)) = parts.extract().await?;
        let crowded = || {
            (StatusCode::TOO_MANY_REQUESTS, "This address has too many sockets open.\n")
                .into_response()
        };
        let seat = hub.addresses.open_socket(address).ok_or_else(crowded)?;
        Ok(Self { upgrade, address, held: (seat, ticket) })
    }
}

impl Upgrade {
    /// Opens the socket, lets `talk` use it, and closes it for the reason that `talk` gives.
    pub fn serve<Talk>(
        self,
        hub: Hub,
        max_frame: usize,
        talk: impl FnOnce(Hub, Socket) -> Talk + Send + 'static,
    ) -> Response
    where
        Talk: Future<Output = (Socket, Closing)> + Send + 'static,
    {
        let Self { upgrade, address, held } = self;
        let upgrade = upgrade.read_buffer_size(BUFFER_BYTES).write_buffer_size(BUFFER_BYTES);
        upgrade.max_message_size(max_frame).max_frame_size(max_frame).on_upgrade(move |inner| {
            hub.sockets.clone().track_future(async move {
                let (socket, closing) = talk(hub, Socket { inner, address }).await;
                timeout(CLOSE_WITHIN, socket.close(closing)).await.ok();
                drop(held);
            })
        })
    }
}

/// An open socket.
#[derive(Debug)]
pub struct Socket {
    inner: WebSocket,
    /// Whose it is.
    pub address: ClientAddress,
}

impl Socket {
    /// The next frame other than a close. Safe to use in `select!`.
    pub async fn receive(&mut self) -> Result<Message, Closing> {
        match self.inner.recv().await {
            None | Some(Ok(Message::Close(_))) => Err(Closing::Gone),
            Some(Ok(message)) => Ok(message),
            Some(Err(error)) => {
                Err(match error.source().and_then(|source| source.downcast_ref()) {
                    Some(tungstenite::Error::Capacity(_)) => Closing::TooLarge,
                    Some(tungstenite::Error::Utf8(_)) => {
                        Closing::Policy("text frames must be UTF-8")
                    }
                    _ => Closing::Gone,
                })
            }
        }
    }

    /// Sends text frames, in as few writes as they fit.
    pub async fn send(
        &mut self,
        frames: impl IntoIterator<Item = String, IntoIter: Send>,
    ) -> Result<(), Closing> {
        self.write(frames.into_iter().map(Message::text)).await
    }

    /// Sends a ping.
    pub async fn ping(&mut self) -> Result<(), Closing> {
        self.write([Message::Ping(Default::default())].into_iter()).await
    }

    async fn write(&mut self, messages: impl Iterator<Item = Message>) -> Result<(), Closing> {
        let writing = async {
            for message in messages {
                self.inner.feed(message).await?;
            }
            self.inner.flush().await
        };
        timeout(WRITE_WITHIN, writing).await.ok().and_then(Result::ok).ok_or(Closing::Gone)
    }

    async fn close(mut self, closing: Closing) {
        let (code, reason) = match closing {
            Closing::Gone | Closing::Finished => (close_code::NORMAL, ""),
            Closing::Shutdown => (close_code::AWAY, "the hub is stopping"),
            Closing::Policy(rule) => (close_code::POLICY, rule),
            Closing::TooLarge => (close_code::SIZE, "the frame is too large"),
        };
        self.inner
            .send(Message::Close(Some(CloseFrame { code, reason: reason.into() })))
            .await
            .ok();
        // Closing with input unread resets the connection, which can lose the peer our reason.
        while let Some(Ok(_)) = self.inner.recv().await {}
        if closing == Closing::TooLarge {
            // The rest of that frame cannot be read, so wait for the peer to have read ours.
            std::future::pending::<()>().await;
        }
    }
}
