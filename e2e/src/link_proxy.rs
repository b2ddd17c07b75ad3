//! A proxy between a real node and its hub, which records the link and edits what the node says.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use futures_util::{SinkExt, StreamExt};
use outpost_protocol::{
    Line,
    link::{Done, Failed, HubMessage, Job, NodeMessage, Offer, Report, Status},
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::watch,
    task::{JoinHandle, JoinSet},
};
use tokio_tungstenite::{accept_async, connect_async_with_config, tungstenite::Message};

use crate::{TestHub, within};

type FrameEdit = Box<dyn FnMut(Option<&Job>, NodeMessage) -> Option<NodeMessage> + Send>;

/// What has crossed the link, before any edit.
#[derive(Debug, Default)]
pub struct LinkRecord {
    /// The offer in the node's `hello`.
    pub offer: Option<Offer>,
    /// Every job that the node was given.
    pub jobs: Vec<Job>,
    /// The latest status.
    pub status: Option<Status>,
}

/// Listens on loopback until it is dropped. It edits nothing until it is told to.
pub struct LinkProxy {
    port: u16,
    relay: Arc<LinkRelay>,
    task: JoinHandle<()>,
}

struct LinkRelay {
    hub_url: String,
    edit: Mutex<FrameEdit>,
    record: watch::Sender<LinkRecord>,
}

impl LinkProxy {
    /// Starts a proxy for one node of `hub`.
    pub async fn start(hub: &TestHub) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let relay = Arc::new(LinkRelay {
            hub_url: hub.url("ws", "/link"),
            edit: Mutex::new(Box::new(|_, frame| Some(frame))),
            record: watch::Sender::default(),
        });
        let task = tokio::spawn(relay.clone().accept(listener));
        Self { port, relay, task }
    }

    /// The node's `HUB_URL`.
    pub fn url(&self) -> String {
        format!("ws://127.0.0.1:{}/link", self.port)
    }

    /// From now on passes each frame of the node, with the job that it is about, through `edit`.
    /// None drops the frame.
    pub fn edit_frames(
        &self,
        edit: impl FnMut(Option<&Job>, NodeMessage) -> Option<NodeMessage> + Send + 'static,
    ) {
        *self.relay.edit.lock().unwrap() = Box::new(edit);
    }

    /// From now on passes each line that the node reports through `edit`.
    pub fn edit_lines(&self, edit: impl Fn(&Job, &mut Line) + Send + 'static) {
        self.edit_frames(move |job, mut frame| {
            if let (Some(job), NodeMessage::Report(report)) = (job, &mut frame) {
                report.lines.iter_mut().for_each(|line| edit(job, line));
            }
            Some(frame)
        });
    }

    /// From now on edits nothing.
    pub fn stop_editing(&self) {
        self.edit_frames(|_, frame| Some(frame));
    }

    /// The record so far.
    pub fn record(&self) -> watch::Ref<'_, LinkRecord> {
        self.relay.record.borrow()
    }

    /// Waits until the record shows `what`.
    pub async fn wait_for(&self, what: &str, holds: impl FnMut(&LinkRecord) -> bool) {
        within(what, self.relay.record.subscribe().wait_for(holds)).await.unwrap();
    }
}

impl std::fmt::Debug for LinkProxy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LinkProxy").field("port", &self.port).finish_non_exhaustive()
    }
}

impl Drop for LinkProxy {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl LinkRelay {
    async fn accept(self: Arc<Self>, listener: TcpListener) {
        let mut links = JoinSet::new();
        while let Ok((stream, _)) = listener.accept().await {
            links.spawn(self.clone().carry(stream));
        }
    }

    /// Carries one link until either side closes it.
    async fn carry(self: Arc<Self>, stream: TcpStream) -> Option<()> {
        stream.set_nodelay(true).ok()?;
        let (mut hub, _) = connect_async_with_config(&self.hub_url, None, true).await.ok()?;
        let mut node = accept_async(stream).await.ok()?;
        let mut jobs = HashMap::new();
        loop {
            tokio::select! {
                frame = hub.next() => {
                    let Message::Text(text) = frame?.ok()? else { continue };
                    match HubMessage::from_json(&text).unwrap() {
                        HubMessage::Start(job) => {
                            jobs.insert(job.id, Job::clone(&job));
                            self.record.send_modify(|record| record.jobs.push(*job));
                        }
                        HubMessage::Status(status) => {
                            self.record.send_modify(|record| record.status = Some(status));
                        }
                        _ => {}
                    }
                    node.send(Message::Text(text)).await.ok()?;
                }
                frame = node.next() => {
                    let Message::Text(text) = frame?.ok()? else { continue };
                    let frame = NodeMessage::from_json(&text).unwrap();
                    let job = match &frame {
                        NodeMessage::Report(Report { job, .. })
                        | NodeMessage::Done(Done { job, .. })
                        | NodeMessage::Failed(Failed { job, .. }) => jobs.get(job),
                        NodeMessage::Hello(hello) => {
                            self.record.send_modify(|it| it.offer = Some(hello.offer.clone()));
                            None
                        }
                        _ => None,
                    };
                    let edited = self.edit.lock().unwrap()(job, frame);
                    if let Some(frame) = edited {
                        hub.send(Message::text(frame.to_json())).await.ok()?;
                    }
                }
            }
        }
    }
}
