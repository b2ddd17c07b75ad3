//! The task that owns the socket.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use outpost_connect::{HubSocket, open_socket};
use outpost_protocol::{
    client::{ClientMessage, Hello, ServerMessage, Welcome},
    display_text,
};
use tokio::{
    sync::mpsc,
    time::{self, Instant, MissedTickBehavior},
};
use tokio_tungstenite::tungstenite::{
    self, Message,
    protocol::{CloseFrame, WebSocketConfig, frame::coding::CloseCode},
};

use crate::{
    Error, HubAddress,
    router::{Command, Router},
};

const MAX_MESSAGE_BYTES: usize = 4 << 20;
/// The library zeroes this much before each read, so its default of 128 KiB is slow.
const READ_BUFFER_BYTES: usize = 8 << 10;
const MIN_PATIENCE: Duration = Duration::from_secs(10);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct GatewaySocket(HubSocket);

impl GatewaySocket {
    pub(crate) async fn open(
        hub: &HubAddress,
        hello: Hello,
        timeout: Duration,
    ) -> Result<(Self, Welcome), Error> {
        let unreachable = |cause| Error::Unreachable { hub: hub.to_string(), cause };
        match time::timeout(timeout, Self::greet(hub, hello)).await {
            Ok(Err(Error::Disconnected(cause))) => Err(unreachable(cause)),
            Ok(result) => result,
            Err(_) => Err(unreachable(format!("no answer in {timeout:?}"))),
        }
    }

    async fn greet(hub: &HubAddress, hello: Hello) -> Result<(Self, Welcome), Error> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let url = hub.socket_url().parse().map_err(Error::disconnected)?;
        let mut connection = Self(open_socket(&url, config).await.map_err(lost)?);
        connection.send([ClientMessage::Hello(hello)]).await?;
        loop {
            match connection.receive().await? {
                Some(ServerMessage::Welcome(welcome)) => return Ok((connection, welcome)),
                Some(ServerMessage::Error(error)) => return Err(error.into()),
                _ => {}
            }
        }
    }

    /// Serves the socket until it fails or every handle is dropped.
    pub(crate) async fn run(
        mut self,
        mut router: Router,
        mut inbox: mpsc::UnboundedReceiver<Command>,
        heartbeat: Duration,
    ) {
        if let Err(error) = self.serve(&mut router, &mut inbox, heartbeat).await {
            inbox.close();
            while let Ok(command) = inbox.try_recv() {
                router.command(command);
            }
            router.fail_all(&error);
        }
        let _ = time::timeout(CLOSE_TIMEOUT, self.0.close(None)).await;
    }

    async fn serve(
        &mut self,
        router: &mut Router,
        inbox: &mut mpsc::UnboundedReceiver<Command>,
        heartbeat: Duration,
    ) -> Result<(), Error> {
        let heartbeat = heartbeat.clamp(Duration::from_millis(100), Duration::from_secs(3600));
        let patience = MIN_PATIENCE.max(heartbeat * 3);
        let silent = || Error::disconnected(format!("it was silent for {patience:?}"));
        let mut ticks = time::interval_at(Instant::now() + heartbeat, heartbeat);
        // Silence is counted in pings, so that a pause of this process is not blamed on the hub.
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut silence = Duration::ZERO;
        loop {
            let mut ping = None;
            tokio::select! {
                command = inbox.recv() => match command {
                    Some(command) => router.command(command),
                    None => return Ok(()),
                },
                message = self.receive() => {
                    silence = Duration::ZERO;
                    message?.map_or(Ok(()), |message| router.message(message))?;
                }
                _ = ticks.tick() => {
                    if silence >= patience {
                        return Err(silent());
                    }
                    silence += heartbeat;
                    ping = Some(ClientMessage::Ping { t: None });
                }
            }
            let mut outgoing = router.take_outgoing();
            outgoing.extend(ping);
            if !outgoing.is_empty() {
                time::timeout(patience, self.send(outgoing)).await.map_err(|_| silent())??;
            }
        }
    }

    async fn send(
        &mut self,
        messages: impl IntoIterator<Item = ClientMessage>,
    ) -> Result<(), Error> {
        for message in messages {
            self.0.feed(Message::text(message.to_json())).await.map_err(lost)?;
        }
        self.0.flush().await.map_err(lost)
    }

    /// The next frame; `None` for one that holds no message.
    async fn receive(&mut self) -> Result<Option<ServerMessage>, Error> {
        let frame = self.0.next().await.transpose();
        if let Some(code) = frame.as_ref().err().and_then(close_code) {
            let close = self.0.close(Some(CloseFrame { code, reason: <_>::default() }));
            let _ = time::timeout(CLOSE_TIMEOUT, close).await;
        }
        match frame.map_err(lost)? {
            // The protocol has clients ignore a bad frame, but a hang would hide the cause.
            Some(Message::Text(text)) => serde_json::from_str(&text).map(Some).map_err(|error| {
                let cause = display_text(&error.to_string(), 200);
                Error::disconnected(format!("it sent a frame that cannot be read: {cause}"))
            }),
            Some(Message::Close(Some(close))) => {
                let reason = display_text(&close.reason, 200);
                Err(Error::disconnected(format!("it closed the socket ({} {reason})", close.code)))
            }
            Some(Message::Close(None)) | None => Err(Error::disconnected("it closed the socket")),
            Some(_) => Ok(None),
        }
    }
}

/// What RFC 6455 has a peer told that broke one of its rules.
fn close_code(error: &tungstenite::Error) -> Option<CloseCode> {
    match error {
        tungstenite::Error::Protocol(_) => Some(CloseCode::Protocol),
        tungstenite::Error::Utf8(_) => Some(CloseCode::Invalid),
        _ => None,
    }
}

fn lost(error: tungstenite::Error) -> Error {
    match error {
        tungstenite::Error::Io(error) => Error::disconnected(error),
        tungstenite::Error::Http(response) => {
            Error::disconnected(format!("the server answered HTTP {}", response.status()))
        }
        other => Error::disconnected(other),
    }
}
