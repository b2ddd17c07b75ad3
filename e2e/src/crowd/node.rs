//! A node with no engine: it speaks the real link, and reconnects as the real node does.

use std::{collections::BTreeMap, future::pending, sync::Arc};

use outpost_node::Backoff;
use outpost_protocol::{
    Secret,
    client::EndReason,
    link::{Done, EngineOffer, HubMessage, Job, JobId, NodeHello, NodeLimits, NodeMessage, Offer},
};
use tokio::{
    sync::Notify,
    task::JoinHandle,
    time::{Instant, sleep, sleep_until},
};

use super::{CrowdMember, CrowdRole, CrowdSocket, ScriptedLines};
use crate::PATIENCE;

/// The id of the engine that stand-in nodes offer.
pub const ENGINE: &str = "toy";

const SLOTS: u32 = 4;
const MAX_DEPTH: u32 = 40;

/// A running node of four slots. Dropping it is what the hub sees of a kill.
#[derive(Debug)]
pub struct StandInNode {
    task: JoinHandle<()>,
    freeze: Arc<Notify>,
}

impl StandInNode {
    /// Starts `member`'s node, for the hub at `port`.
    pub fn start(port: u16, member: CrowdMember) -> Self {
        let freeze = Arc::new(Notify::new());
        let frozen = freeze.clone();
        let task = tokio::spawn(async move {
            let mut backoff = Backoff::default();
            loop {
                if let Some(mut socket) = link(port, &member).await {
                    let since = Instant::now();
                    tokio::select! {
                        _ = serve(&mut socket) => backoff.link_lasted(since.elapsed()),
                        () = frozen.notified() => pending().await,
                    }
                }
                sleep(backoff.next_delay()).await;
            }
        });
        Self { task, freeze }
    }

    /// From now on it neither reads nor writes, and its link stays open.
    pub fn freeze(&self) {
        self.freeze.notify_one();
    }
}

impl Drop for StandInNode {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Opens the link of `member`'s node, and reads its `welcome` and first `status`.
pub async fn link(port: u16, member: &CrowdMember) -> Option<CrowdSocket> {
    let engine = EngineOffer::builder().id(ENGINE.parse().unwrap()).name("Stand-in");
    let limits = NodeLimits::builder().max_threads(SLOTS).max_hash_mb(256).max_depth(MAX_DEPTH);
    let offer = Offer::builder()
        .engines(vec![engine.build("Stand-in 1").fingerprint("1").finish()])
        .slots(SLOTS)
        .cores(SLOTS)
        .pool_slots(if member.role == CrowdRole::Private { 0 } else { SLOTS })
        .limits(limits.max_multipv(5).max_movetime_ms(600_000).build());
    let hello = NodeHello::builder().token(Secret::new(&member.node.token)).version("stand-in");
    let mut socket = CrowdSocket::open(port, "/link", member.household).await?;
    socket.send([NodeMessage::Hello(hello.offer(offer.build()).build()).to_json()]).await?;
    while !socket.receive().await?.starts_with(r#"{"type":"status""#) {}
    Some(socket)
}

/// Runs the hub's jobs until the link breaks.
async fn serve(socket: &mut CrowdSocket) -> Option<()> {
    let mut searches = BTreeMap::<JobId, StandInSearch>::new();
    loop {
        let due =
            searches.values().map(StandInSearch::due).min().unwrap_or(Instant::now() + PATIENCE);
        tokio::select! {
            frame = socket.receive() => match serde_json::from_str(&frame?).unwrap() {
                HubMessage::Start(job) => drop(searches.insert(job.id, StandInSearch::new(&job))),
                HubMessage::Stop { job } => searches.get_mut(&job).map_or((), StandInSearch::stop),
                HubMessage::Cancel { job } => drop(searches.remove(&job)),
                _ => {}
            },
            () = sleep_until(due) => {
                let mut frames = Vec::new();
                searches.retain(|&job, search| search.advance(job, &mut frames));
                socket.send(frames).await?;
            }
        }
    }
}

struct StandInSearch {
    lines: ScriptedLines,
    began: Instant,
    /// The iteration under way.
    depth: u32,
    last_depth: u32,
    reason: EndReason,
}

impl StandInSearch {
    fn new(job: &Job) -> Self {
        let fits =
            |depth: &u32| job.nodes.is_none_or(|limit| ScriptedLines::nodes(*depth) <= limit);
        Self {
            lines: ScriptedLines::new(&job.game, job.multipv),
            began: Instant::now(),
            depth: 1,
            last_depth: (1..=job.depth.unwrap_or(MAX_DEPTH)).rfind(fits).unwrap_or(1),
            reason: EndReason::Completed,
        }
    }

    fn due(&self) -> Instant {
        self.began + ScriptedLines::time(self.depth)
    }

    fn stop(&mut self) {
        (self.last_depth, self.reason) = (self.depth, EndReason::Stopped);
    }

    /// Adds the frames that are due, and gives whether the search goes on.
    fn advance(&mut self, job: JobId, frames: &mut Vec<String>) -> bool {
        while self.due() <= Instant::now() {
            frames.push(self.lines.report(job, self.depth));
            if self.depth == self.last_depth {
                let done = Done::builder().job(job).reason(self.reason).build();
                frames.push(NodeMessage::Done(done).to_json());
                return false;
            }
            self.depth += 1;
        }
        true
    }
}
