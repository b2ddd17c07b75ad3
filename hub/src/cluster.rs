//! Several hubs as one: carries their messages about searches and rooms over NATS.
//!
//! Hubs agree on nothing here. What must last is in the store, and what a hub knows of another
//! is forgotten when that one falls silent.

mod nats;
mod outbox;
mod stream;
mod wire;

use std::{collections::BTreeMap, time::Duration};

use async_nats::{Client, Subscriber, connection::State};
use futures_util::StreamExt;
use outpost_hub_core::{HubId, PeerMessage};
use prometheus::IntGauge;
use tokio::{
    sync::watch,
    task::JoinHandle,
    time::{MissedTickBehavior, interval, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{
    nats::Subjects,
    stream::{Packet, PeerStream},
};
pub use self::{
    nats::probe,
    outbox::Outbox,
    wire::{Envelope, RoomMessage, WireRoomReply, WireRoomUser},
};
use crate::{clock, config::NatsServers};

/// How often a hub greets all others, and writes to each if it has had nothing to say.
const TICK: Duration = Duration::from_millis(500);
const TICK_UNTIL_CONNECTED: Duration = Duration::from_millis(20);

/// How long NATS may hold up a packet. One that is dropped breaks its stream.
const PUBLISH_WITHIN: Duration = Duration::from_secs(1);

/// A starting hub waits this long for NATS, and then for the others to introduce themselves.
const CONNECT_WITHIN: Duration = Duration::from_secs(2);
const INTRODUCTIONS: Duration = Duration::from_millis(100);

/// News of another hub.
#[derive(Debug)]
pub enum ClusterEvent {
    /// It can be reached.
    Met,
    /// It is gone, or has missed a message.
    Lost,
    Dispatch(PeerMessage),
    Rooms(RoomMessage),
}

/// This hub, as the cluster needs to know it.
pub struct LocalHub {
    pub id: HubId,
    pub outbox: Outbox,
    /// Takes the news of each other hub, in order.
    pub on_event: Box<dyn Fn(HubId, ClusterEvent) + Send + Sync>,
    /// Kept at 1 while NATS is connected.
    pub nats_connected: IntGauge,
    pub shutdown: CancellationToken,
}

/// Joins the other hubs of the store with this `salt`, and stays with them until the hub stops.
/// If NATS is down, the hub serves its own nodes meanwhile.
pub async fn join(
    hub: LocalHub,
    servers: NatsServers,
    salt: &str,
    tasks: &TaskTracker,
) -> anyhow::Result<JoinHandle<()>> {
    let (nats, subjects) = (nats::connect(&servers, hub.id).await?, Subjects::of_store(salt));
    let greetings = nats.subscribe(subjects.all()).await?;
    let packets = nats.subscribe(subjects.hub(hub.id)).await?;
    let (connected, mut connection) = watch::channel(false);
    let member = ClusterMember { hub, nats, subjects, connected, streams: BTreeMap::new() };
    let task = tasks.spawn(member.run(greetings, packets));
    if timeout(CONNECT_WITHIN, connection.wait_for(|&connected| connected)).await.is_ok() {
        sleep(INTRODUCTIONS).await;
    } else {
        tokio::spawn(async move {
            if let Err(error) = probe(&servers).await {
                tracing::warn!("{error:#}; serving this hub's own nodes meanwhile");
            }
        });
    }
    Ok(task)
}

/// This hub among the others.
struct ClusterMember {
    hub: LocalHub,
    nats: Client,
    subjects: Subjects,
    connected: watch::Sender<bool>,
    streams: BTreeMap<HubId, PeerStream>,
}

impl ClusterMember {
    async fn run(mut self, mut greetings: Subscriber, mut packets: Subscriber) {
        let (outbox, shutdown) = (self.hub.outbox.clone(), self.hub.shutdown.clone());
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(packet) = packets.next() => self.receive(&packet.payload),
                Some(greeting) = greetings.next() => self.on_greeting(&greeting.payload),
                () = outbox.written() => {}
                _ = ticks.tick() => {
                    self.tick().await;
                    if !*self.connected.borrow() {
                        ticks.reset_after(TICK_UNTIL_CONNECTED);
                    }
                }
                () = shutdown.cancelled() => {}
            }
            if shutdown.is_cancelled() {
                break;
            }
            self.send_messages().await;
        }
        for &peer in self.streams.keys() {
            // Not word of each node that closes: the others wait for those to link again.
            outbox.open(peer);
            outbox.send(peer, Envelope::Goodbye);
        }
        self.send_messages().await;
        timeout(PUBLISH_WITHIN, self.nats.flush()).await.ok();
    }

    async fn tick(&mut self) {
        let (connected, now) = (self.nats.connection_state() == State::Connected, clock::now());
        self.connected.send_replace(connected);
        self.hub.nats_connected.set(connected.into());
        let lost = self.streams.iter().filter(|(_, stream)| !connected || stream.is_silent(now));
        for peer in lost.map(|(&peer, _)| peer).collect::<Vec<_>>() {
            tracing::warn!(%peer, "a hub cannot be reached");
            self.close(peer);
        }
        if connected {
            self.publish(self.subjects.all(), self.hub.id.0.to_be_bytes().into()).await;
            self.streams.keys().for_each(|&peer| self.hub.outbox.send(peer, Envelope::StillHere));
        }
    }

    fn on_greeting(&mut self, greeting: &[u8]) {
        let Ok(peer) = greeting.try_into().map(u32::from_be_bytes).map(HubId) else { return };
        if peer != self.hub.id && !self.streams.contains_key(&peer) {
            self.open(peer, PeerStream::new(clock::now()));
        }
    }

    fn receive(&mut self, bytes: &[u8]) {
        let Some(packet) = Packet::read(bytes) else { return };
        let (peer, now) = (packet.from, clock::now());
        if let Some(stream) = PeerStream::replacement(self.streams.get(&peer), &packet, now) {
            self.open(peer, stream);
        }
        let Some(stream) = self.streams.get_mut(&peer) else { return };
        for text in stream.take(&packet, now) {
            match serde_json::from_slice(&text) {
                Ok(Envelope::Dispatch(message)) => {
                    (self.hub.on_event)(peer, ClusterEvent::Dispatch(message))
                }
                Ok(Envelope::Rooms(message)) => {
                    (self.hub.on_event)(peer, ClusterEvent::Rooms(message))
                }
                Ok(Envelope::StillHere) => {}
                Ok(Envelope::Goodbye) => {
                    tracing::info!(%peer, "a hub has left");
                    self.close(peer);
                }
                Err(_) => tracing::debug!(%peer, "skipped a message of another release"),
            }
        }
    }

    /// Starts afresh with `peer`: nothing that was meant for an earlier stream is sent on this one.
    fn open(&mut self, peer: HubId, stream: PeerStream) {
        if !self.close(peer) {
            tracing::info!(%peer, "met a hub");
        }
        self.streams.insert(peer, stream);
        self.hub.outbox.open(peer);
        (self.hub.on_event)(peer, ClusterEvent::Met);
    }

    fn close(&mut self, peer: HubId) -> bool {
        let was_open = self.streams.remove(&peer).is_some();
        if was_open {
            self.hub.outbox.close(peer);
            (self.hub.on_event)(peer, ClusterEvent::Lost);
        }
        was_open
    }

    async fn send_messages(&mut self) {
        for (peer, messages) in self.hub.outbox.take() {
            let Some(stream) = self.streams.get_mut(&peer) else { continue };
            let Ok(messages) = messages else {
                tracing::warn!(%peer, "NATS is too slow; starting afresh with a hub");
                let next = stream.successor(clock::now());
                self.open(peer, next);
                continue;
            };
            let texts = messages.iter().filter_map(|message| serde_json::to_vec(message).ok());
            for packet in stream.pack(self.hub.id, texts) {
                if !self.publish(self.subjects.hub(peer), packet).await {
                    break;
                }
            }
        }
    }

    async fn publish(&self, subject: String, payload: Vec<u8>) -> bool {
        let publishing = self.nats.publish(subject, payload.into());
        matches!(timeout(PUBLISH_WITHIN, publishing).await, Ok(Ok(())))
    }
}
