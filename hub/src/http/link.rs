//! `/link`: one task for each node's socket.

mod frame_limit;
mod handshake;
mod offer;

use axum::{extract::State, response::Response};
use outpost_hub_core::{Inspector, NodeEvent, NodeId, RunFault};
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
    http::{Hub, upgrade::Upgrade},
    net::{Closing, Socket, Wakeups},
    registry::Bearer,
    runtime::NodeHandle,
};

/// Why a link ends.
#[derive(Debug)]
enum LinkEnd {
    /// With nothing more to say.
    Closed(Closing),
    /// With a reason for the node's owner.
    Refused(LinkError),
}

impl From<Closing> for LinkEnd {
    fn from(closing: Closing) -> Self {
        Self::Closed(closing)
    }
}

impl LinkEnd {
    fn error(code: LinkErrorCode, message: impl Into<String>) -> Self {
        Self::Refused(LinkError::new(code, message))
    }

    fn invalid(cause: impl std::fmt::Display) -> Self {
        Self::error(LinkErrorCode::InvalidMessage, display_text(&cause.to_string(), 300))
    }
}

pub async fn open(State(hub): State<Hub>, upgrade: Upgrade) -> Response {
    upgrade.serve(hub, MAX_FRAME_BYTES, |hub, mut socket| async move {
        let closing = match serve(&hub, &mut socket).await {
            LinkEnd::Closed(closing) => closing,
            LinkEnd::Refused(error) => {
                socket.send([HubMessage::Error(error).to_json()]).await.ok();
                Closing::Policy("see the error before this")
            }
        };
        socket.close(closing).await;
    })
}

async fn serve(hub: &Hub, socket: &mut Socket) -> LinkEnd {
    let greeting = Box::pin(hub.shutdown.run_until_cancelled(handshake::greet(hub, socket)));
    let (token, handle) = match greeting.await {
        Some(Ok(admitted)) => admitted,
        Some(Err(end)) => return end,
        None => return Closing::Shutdown.into(),
    };
    let node = NodeId(token.id());
    tracing::info!(%node, "node connected");
    let mut link = NodeConnection {
        hub,
        socket,
        token,
        handle,
        jobs: FxHashMap::default(),
        wakeups: Wakeups::new(),
        limit: LinkLimit::new(hub.settings.heartbeat, 0),
        last_heard: Instant::now(),
        pinged: None,
    };
    let Err(end) = link.relay().await;
    match &end {
        LinkEnd::Closed(_) => tracing::info!(%node, "node disconnected"),
        LinkEnd::Refused(error) => tracing::info!(%node, code = ?error.code, "node dropped"),
    }
    end
}

fn read(message: Message) -> Result<Option<NodeMessage>, LinkEnd> {
    match message {
        Message::Text(text) => NodeMessage::from_json(&text).map(Some).map_err(LinkEnd::invalid),
        Message::Binary(_) => Err(LinkEnd::invalid("the link takes text frames only")),
        _ => Ok(None),
    }
}

#[derive(Debug, Clone, Copy)]
enum LinkWakeup {
    Heartbeat,
    CheckSilence,
    CheckToken,
    Shutdown,
}

struct NodeConnection<'a> {
    hub: &'a Hub,
    socket: &'a mut Socket,
    token: NodeToken,
    handle: NodeHandle,
    /// Frames are inspected here, so that the dispatcher spends no time on chess.
    jobs: FxHashMap<JobId, Inspector>,
    wakeups: Wakeups<LinkWakeup>,
    limit: LinkLimit,
    last_heard: Instant,
    /// When the oldest unanswered ping was sent.
    pinged: Option<Instant>,
}

impl NodeConnection<'_> {
    async fn relay(&mut self) -> Result<std::convert::Infallible, LinkEnd> {
        self.wakeups.when(self.hub.shutdown.clone().cancelled_owned(), LinkWakeup::Shutdown);
        self.on_wakeup(LinkWakeup::Heartbeat).await?;
        self.on_wakeup(LinkWakeup::CheckSilence).await?;
        self.on_wakeup(LinkWakeup::CheckToken).await?;
        loop {
            tokio::select! {
                frame = self.socket.receive() => self.receive(frame?)?,
                message = self.handle.messages.recv() => self.send(message.ok_or(Closing::Gone)?).await?,
                wakeup = self.wakeups.next() => self.on_wakeup(wakeup).await?,
            }
        }
    }

    async fn on_wakeup(&mut self, wakeup: LinkWakeup) -> Result<(), LinkEnd> {
        let heartbeat = self.hub.settings.heartbeat;
        match wakeup {
            LinkWakeup::Heartbeat => {
                self.wakeups.after(heartbeat, wakeup);
                self.limit = LinkLimit::new(heartbeat, self.jobs.len());
                // A token that was rotated runs out with no change to the directory.
                self.check_token()?;
                self.pinged.get_or_insert_with(Instant::now);
                Ok(self.socket.ping().await?)
            }
            LinkWakeup::CheckSilence => {
                let left = (heartbeat * 5 / 2).checked_sub(self.last_heard.elapsed());
                self.wakeups.after(left.ok_or(Closing::Gone)?, wakeup);
                Ok(())
            }
            LinkWakeup::CheckToken => {
                let node = Bearer::Node(NodeId(self.token.id()));
                self.wakeups.when(self.hub.registry.next_change(node), wakeup);
                self.check_token()
            }
            LinkWakeup::Shutdown => Err(Closing::Shutdown.into()),
        }
    }

    fn receive(&mut self, frame: Message) -> Result<(), LinkEnd> {
        self.last_heard = Instant::now();
        self.limit.count_frame().map_err(LinkEnd::invalid)?;
        if let Some(pinged) = self.pinged.take_if(|_| frame.is_pong()) {
            self.handle.pong(pinged.elapsed());
        }
        read(frame)?.map_or(Ok(()), |message| self.hear(message))
    }

    fn check_token(&self) -> Result<(), LinkEnd> {
        handshake::admit(&self.hub.registry.directory(), &self.token).map(drop)
    }

    /// Sends `first` and all that is queued behind it.
    async fn send(&mut self, first: HubMessage) -> Result<(), LinkEnd> {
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
                HubMessage::Error(error) => return Err(LinkEnd::Refused(error)),
                _ => {}
            }
            next = self.handle.messages.try_recv().ok();
        }
        Ok(self.socket.send(frames).await?)
    }

    /// Frames about a job that is not running are late, not wrong, and are ignored.
    fn hear(&mut self, message: NodeMessage) -> Result<(), LinkEnd> {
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
                self.limit.count_offer().map_err(LinkEnd::invalid)?;
                self.handle.offer(offer::sanitize(offer).map_err(LinkEnd::invalid)?);
                return Ok(());
            }
            NodeMessage::Hello(_) => return Err(LinkEnd::invalid("a second hello")),
            _ => return Ok(()),
        };
        self.handle.hear(
            job,
            event.unwrap_or_else(|violation| NodeEvent::Failed(RunFault::Invalid(violation))),
        );
        Ok(())
    }
}

fn fault(failed: &Failed) -> RunFault {
    let detail = display_text(&failed.detail, 200);
    match failed.cause {
        Failure::Crashed => RunFault::Crashed(detail),
        Failure::IllegalMove => RunFault::IllegalMove,
        Failure::HandedBack => RunFault::HandedBack,
        _ => RunFault::Refused(detail),
    }
}
