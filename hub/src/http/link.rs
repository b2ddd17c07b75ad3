//! `/link`: one task for each node's socket.

mod frame_limit;
mod handshake;
mod offer;

use axum::{extract::State, response::Response};
use outpost_protocol::{
    NodeToken, display_text,
    link::{
        Failed, Failure, HubMessage, JobId, LinkError, LinkErrorCode, MAX_FRAME_BYTES, NodeMessage,
    },
};
use rustc_hash::FxHashMap;
use tokio::time::Instant;
use tungstenite::Message;

use self::frame_limit::LinkLimit;
use crate::{
    audit::Inspector,
    dispatch::{Fault, NodeEvent},
    http::{Hub, upgrade::Upgrade},
    ids::NodeId,
    net::{Chores, Closing, Socket},
    registry::Bearer,
    runtime::NodeHandle,
    time::Time,
};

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
        let closing = match talk(&hub, &mut socket).await {
            End::Silently(closing) => closing,
            End::Telling(error) => {
                socket.send([HubMessage::Error(error).to_json()]).await.ok();
                Closing::Policy("see the error before this")
            }
        };
        socket.close(closing).await;
    })
}

async fn talk(hub: &Hub, socket: &mut Socket) -> End {
    let greeting = Box::pin(hub.shutdown.run_until_cancelled(handshake::greet(hub, socket)));
    let (token, port) = match greeting.await {
        Some(Ok(admitted)) => admitted,
        Some(Err(end)) => return end,
        None => return Closing::Shutdown.into(),
    };
    let node = NodeId(token.id());
    tracing::info!(%node, "node connected");
    let mut link = Link {
        hub,
        socket,
        token,
        port,
        jobs: FxHashMap::default(),
        chores: Chores::new(),
        limit: LinkLimit::new(hub.settings.heartbeat, 0),
        last_heard: Instant::now(),
    };
    let Err(end) = link.relay().await;
    match &end {
        End::Silently(_) => tracing::info!(%node, "node disconnected"),
        End::Telling(error) => tracing::info!(%node, code = ?error.code, "node dropped"),
    }
    end
}

fn read(message: Message) -> Result<Option<NodeMessage>, End> {
    match message {
        Message::Text(text) => NodeMessage::from_json(&text).map(Some).map_err(End::invalid),
        Message::Binary(_) => Err(End::invalid("the link takes text frames only")),
        _ => Ok(None),
    }
}

#[derive(Debug, Clone, Copy)]
enum Chore {
    Beat,
    CheckSilence,
    CheckToken,
    Shutdown,
}

struct Link<'a> {
    hub: &'a Hub,
    socket: &'a mut Socket,
    token: NodeToken,
    port: NodeHandle,
    /// Frames are inspected here, so that the dispatcher spends no time on chess.
    jobs: FxHashMap<JobId, Inspector>,
    chores: Chores<Chore>,
    limit: LinkLimit,
    last_heard: Instant,
}

impl Link<'_> {
    async fn relay(&mut self) -> Result<std::convert::Infallible, End> {
        self.chores.when(self.hub.shutdown.clone().cancelled_owned(), Chore::Shutdown);
        self.chores.after(self.hub.settings.heartbeat, Chore::Beat);
        self.attend_to(Chore::CheckSilence).await?;
        self.attend_to(Chore::CheckToken).await?;
        loop {
            tokio::select! {
                frame = self.socket.receive() => self.receive(frame?)?,
                message = self.port.messages.recv() => self.send(message.ok_or(Closing::Gone)?).await?,
                chore = self.chores.next() => self.attend_to(chore).await?,
            }
        }
    }

    async fn attend_to(&mut self, chore: Chore) -> Result<(), End> {
        let heartbeat = self.hub.settings.heartbeat;
        match chore {
            Chore::Beat => {
                self.chores.after(heartbeat, chore);
                self.limit = LinkLimit::new(heartbeat, self.jobs.len());
                // A token that was rotated runs out with no change to the directory.
                self.check_token()?;
                Ok(self.socket.ping().await?)
            }
            Chore::CheckSilence => {
                let patience = (heartbeat * 5 / 2).checked_sub(self.last_heard.elapsed());
                self.chores.after(patience.ok_or(Closing::Gone)?, chore);
                Ok(())
            }
            Chore::CheckToken => {
                let node = Bearer::Node(NodeId(self.token.id()));
                self.chores.when(self.hub.registry.next_change(node), chore);
                self.check_token()
            }
            Chore::Shutdown => Err(Closing::Shutdown.into()),
        }
    }

    fn receive(&mut self, frame: Message) -> Result<(), End> {
        self.last_heard = Instant::now();
        self.limit.count_frame().map_err(End::invalid)?;
        read(frame)?.map_or(Ok(()), |message| self.hear(message))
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
                HubMessage::Start(job) => {
                    self.limit.job_started();
                    self.jobs.insert(job.id, Inspector::new(job));
                }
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
                self.limit.count_offer().map_err(End::invalid)?;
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
