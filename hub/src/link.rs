//! `/link`: one task for each node's socket.

mod handshake;
mod offer;

use axum::{
    extract::{State, ws::Message},
    response::Response,
};
use outpost_protocol::{
    NodeToken, display_text,
    link::{
        Failed, Failure, HubMessage, JobId, LinkError, LinkErrorCode, MAX_FRAME_BYTES, NodeMessage,
    },
};
use rustc_hash::FxHashMap;
use tokio::time::{Instant, interval_at, sleep_until};

use crate::{
    audit::Inspector,
    dispatch::{Fault, NodeEvent, NodePort},
    hub::Hub,
    ids::NodeId,
    time::Time,
    web::{Closing, Socket, Upgrade},
};

/// Each new offer costs the dispatcher some work; an honest node sends a few an hour.
const MAX_OFFERS_PER_HEARTBEAT: u32 = 50;

/// Why a link ends.
#[derive(Debug)]
enum End {
    /// With nothing more to say.
    Silently(Closing),
    /// With a reason for the node's owner.
    Telling(LinkError),
}

impl From<Closing> for End {
    fn from(closing: Closing) -> Self {
        Self::Silently(closing)
    }
}

impl End {
    fn error(code: LinkErrorCode, message: impl Into<String>) -> Self {
        Self::Telling(LinkError::new(code, message))
    }

    fn invalid(cause: impl std::fmt::Display) -> Self {
        Self::error(LinkErrorCode::InvalidMessage, display_text(&cause.to_string(), 300))
    }
}

pub async fn open(State(hub): State<Hub>, upgrade: Upgrade) -> Response {
    upgrade.serve(hub, MAX_FRAME_BYTES, |hub, mut socket| async move {
        let end = tokio::select! {
            end = talk(&hub, &mut socket) => end,
            () = hub.shutdown.cancelled() => Closing::Shutdown.into(),
        };
        let closing = match end {
            End::Silently(closing) => closing,
            End::Telling(error) => {
                socket.send([HubMessage::Error(error).to_json()]).await.ok();
                Closing::Policy("see the error before this")
            }
        };
        (socket, closing)
    })
}

async fn talk(hub: &Hub, socket: &mut Socket) -> End {
    let (token, port) = match handshake::greet(hub, socket).await {
        Ok(admitted) => admitted,
        Err(end) => return end,
    };
    let node = NodeId(token.id());
    tracing::info!(%node, "node connected");
    let mut link = Link { hub, socket, token, port, jobs: FxHashMap::default(), offers: 0 };
    let Err(end) = link.relay().await;
    match &end {
        End::Silently(_) => tracing::info!(%node, "node disconnected"),
        End::Telling(error) => tracing::info!(%node, code = ?error.code, "node dropped"),
    }
    end
}

fn read(message: Message) -> Result<Option<NodeMessage>, End> {
    match message {
        Message::Text(text) => serde_json::from_str(&text).map(Some).map_err(End::invalid),
        Message::Binary(_) => Err(End::invalid("the link takes text frames only")),
        _ => Ok(None),
    }
}

struct Link<'a> {
    hub: &'a Hub,
    socket: &'a mut Socket,
    token: NodeToken,
    port: NodePort,
    /// Frames are inspected here, so that the dispatcher spends no time on chess.
    jobs: FxHashMap<JobId, Inspector>,
    offers: u32,
}

impl Link<'_> {
    async fn relay(&mut self) -> Result<std::convert::Infallible, End> {
        let heartbeat = self.hub.settings.heartbeat;
        let patience = heartbeat * 5 / 2;
        let mut pings = interval_at(Instant::now() + heartbeat, heartbeat);
        let mut directory = self.hub.registry.watch();
        directory.mark_changed();
        let mut last_heard = Instant::now();
        let mut silence = std::pin::pin!(sleep_until(last_heard + patience));
        loop {
            tokio::select! {
                frame = self.socket.receive() => {
                    last_heard = Instant::now();
                    read(frame?)?.map_or(Ok(()), |message| self.hear(message))?;
                }
                message = self.port.messages.recv() => self.send(message.ok_or(Closing::Gone)?).await?,
                _ = pings.tick() => {
                    self.offers = 0;
                    self.check_token()?;
                    self.socket.ping().await?;
                }
                Ok(()) = directory.changed() => self.check_token()?,
                () = &mut silence => {
                    if last_heard.elapsed() >= patience {
                        return Err(Closing::Gone.into());
                    }
                    silence.as_mut().reset(last_heard + patience);
                }
            }
        }
    }

    fn check_token(&self) -> Result<(), End> {
        let directory = self.hub.registry.directory();
        directory.admit_node(&self.token, Time::now()).map(drop).map_err(handshake::unauthorized)
    }

    /// Sends `first` and all that is queued behind it.
    async fn send(&mut self, first: HubMessage) -> Result<(), End> {
        let mut frames = Vec::new();
        let mut next = Some(first);
        while let Some(message) = next {
            frames.push(message.to_json());
            match message {
                HubMessage::Start(job) => drop(self.jobs.insert(job.id, Inspector::new(job))),
                HubMessage::Cancel { job } => drop(self.jobs.remove(&job)),
                HubMessage::Error(error) => return Err(End::Telling(error)),
                _ => {}
            }
            next = self.port.messages.try_recv().ok();
        }
        Ok(self.socket.send(frames).await?)
    }

    /// Frames about a job that is not running are late, not wrong, and are ignored.
    fn hear(&mut self, message: NodeMessage) -> Result<(), End> {
        let (job, event) = match message {
            NodeMessage::Report(report) => {
                let Some(inspector) = self.jobs.get_mut(&report.job) else { return Ok(()) };
                (report.job, inspector.report(report.lines).map(NodeEvent::Report))
            }
            NodeMessage::Done(done) => {
                let Some(inspector) = self.jobs.remove(&done.job) else { return Ok(()) };
                (done.job, inspector.done(done.best).map(|best| NodeEvent::Done(done.reason, best)))
            }
            NodeMessage::Failed(failed) => (failed.job, Ok(NodeEvent::Failed(fault(&failed)))),
            NodeMessage::Offer(offer) => {
                self.offers += 1;
                if self.offers > MAX_OFFERS_PER_HEARTBEAT {
                    return Err(End::invalid("too many offers"));
                }
                self.port.offer(offer::sanitize(offer).map_err(End::invalid)?);
                return Ok(());
            }
            NodeMessage::Hello(_) => return Err(End::invalid("a second hello")),
            _ => return Ok(()),
        };
        self.port.hear(
            job,
            event.unwrap_or_else(|violation| NodeEvent::Failed(Fault::Invalid(violation))),
        );
        Ok(())
    }
}

fn fault(failed: &Failed) -> Fault {
    let detail = display_text(&failed.detail, 200);
    match failed.cause {
        Failure::Crashed => Fault::Crashed(detail),
        Failure::HandedBack => Fault::HandedBack,
        _ => Fault::Refused(detail),
    }
}
