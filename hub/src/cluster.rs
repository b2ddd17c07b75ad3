//! Several hubs as one: carries their dispatchers' and lobbies' messages over NATS.
//!
//! Hubs agree on nothing here. What must last is in the store, and what a hub knows of another
//! is forgotten when that one falls silent.

mod broker;
mod line;
mod post;

use std::{collections::BTreeMap, time::Duration};

use async_nats::{Client, Subscriber, connection::State};
use futures_util::StreamExt;
use tokio::{
    sync::watch,
    time::{MissedTickBehavior, interval, sleep, timeout},
};

use self::line::{Line, Packet, Receipt};
pub use self::{
    broker::Broker,
    post::{Letter, Post},
};
use crate::{http::Hub, ids::HubId, time::Time};

/// How often a hub greets all others, and writes to each if it has had nothing to say.
const TICK: Duration = Duration::from_millis(500);
const TICK_UNTIL_CONNECTED: Duration = Duration::from_millis(20);

/// How long NATS may hold up a packet. One that is dropped breaks its line.
const PUBLISH_WITHIN: Duration = Duration::from_secs(1);

/// A starting hub waits this long for NATS, and then for the others to introduce themselves.
const CONNECT_WITHIN: Duration = Duration::from_secs(2);
const INTRODUCTIONS: Duration = Duration::from_millis(100);

/// Joins the other hubs of the store, and stays with them until the hub stops. If NATS is down,
/// the hub serves its own nodes meanwhile.
pub async fn join(hub: &Hub, broker: &Broker) -> anyhow::Result<()> {
    let nats = broker.connect(hub.id).await?;
    let greetings = nats.subscribe(broker.subject_for_all()).await?;
    let packets = nats.subscribe(broker.subject_for(hub.id)).await?;
    let connected = watch::Sender::new(false);
    let mut connection = connected.subscribe();
    let member = Member {
        hub: hub.clone(),
        nats,
        broker: broker.clone(),
        connected,
        lines: BTreeMap::new(),
    };
    hub.sockets.spawn(member.run(greetings, packets));
    if timeout(CONNECT_WITHIN, connection.wait_for(|&connected| connected)).await.is_ok() {
        sleep(INTRODUCTIONS).await;
    } else {
        let broker = broker.clone();
        tokio::spawn(async move {
            if let Err(error) = broker.probe().await {
                tracing::warn!("{error:#}; serving this hub's own nodes meanwhile");
            }
        });
    }
    Ok(())
}

/// This hub among the others.
struct Member {
    hub: Hub,
    nats: Client,
    broker: Broker,
    connected: watch::Sender<bool>,
    lines: BTreeMap<HubId, Line>,
}

impl Member {
    async fn run(mut self, mut greetings: Subscriber, mut packets: Subscriber) {
        let hub = self.hub.clone();
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(packet) = packets.next() => self.receive(&packet.payload),
                Some(greeting) = greetings.next() => self.greeted(&greeting.payload),
                () = hub.post.written() => {}
                _ = ticks.tick() => {
                    self.tick().await;
                    if !*self.connected.borrow() {
                        ticks.reset_after(TICK_UNTIL_CONNECTED);
                    }
                }
                () = hub.shutdown.cancelled() => {}
            }
            if hub.shutdown.is_cancelled() {
                break;
            }
            self.send_letters().await;
        }
        for &peer in self.lines.keys() {
            // Not word of each node that closes: the others wait for those to link again.
            hub.post.open(peer);
            hub.post.send(peer, Letter::Goodbye);
        }
        self.send_letters().await;
        timeout(PUBLISH_WITHIN, self.nats.flush()).await.ok();
    }

    async fn tick(&mut self) {
        let (connected, now) = (self.nats.connection_state() == State::Connected, Time::now());
        self.connected.send_replace(connected);
        self.hub.metrics.nats_connected.set(connected.into());
        let lost = self.lines.iter().filter(|(_, line)| !connected || line.is_silent(now));
        for peer in lost.map(|(&peer, _)| peer).collect::<Vec<_>>() {
            tracing::warn!(%peer, "a hub cannot be reached");
            self.close(peer);
        }
        if connected {
            self.publish(self.broker.subject_for_all(), self.hub.id.0.to_be_bytes().into()).await;
            self.lines.keys().for_each(|&peer| self.hub.post.send(peer, Letter::StillHere));
        }
    }

    fn greeted(&mut self, greeting: &[u8]) {
        let Ok(peer) = greeting.try_into().map(u32::from_be_bytes).map(HubId) else { return };
        if peer != self.hub.id && !self.lines.contains_key(&peer) {
            self.open(peer, Line::new(Time::now()));
        }
    }

    fn receive(&mut self, bytes: &[u8]) {
        let Some(packet) = Packet::read(bytes) else { return };
        let (peer, now) = (packet.from, Time::now());
        if let Receipt::Replaces(line) = Line::examine(self.lines.get(&peer), &packet, now) {
            self.open(peer, line);
        }
        let Some(line) = self.lines.get_mut(&peer) else { return };
        for text in line.take(&packet, now) {
            match serde_json::from_slice(&text) {
                Ok(Letter::Dispatch(message)) => self.hub.dispatch.hear_peer(peer, message),
                Ok(Letter::Rooms(message)) => self.hub.rooms.hear_peer(peer, message),
                Ok(Letter::StillHere) => {}
                Ok(Letter::Goodbye) => {
                    tracing::info!(%peer, "a hub has left");
                    self.close(peer);
                }
                Err(_) => tracing::debug!(%peer, "skipped a message of another release"),
            }
        }
    }

    /// Starts afresh with `peer`: nothing that was meant for an earlier line is sent on this one.
    fn open(&mut self, peer: HubId, line: Line) {
        if !self.close(peer) {
            tracing::info!(%peer, "met a hub");
        }
        self.lines.insert(peer, line);
        self.hub.post.open(peer);
        self.hub.dispatch.meet(peer);
        self.hub.rooms.meet(peer);
    }

    fn close(&mut self, peer: HubId) -> bool {
        let was_open = self.lines.remove(&peer).is_some();
        if was_open {
            self.hub.post.close(peer);
            self.hub.dispatch.lose(peer);
            self.hub.rooms.lose(peer);
        }
        was_open
    }

    async fn send_letters(&mut self) {
        for (peer, letters) in self.hub.post.collect() {
            let Some(line) = self.lines.get_mut(&peer) else { continue };
            let Ok(letters) = letters else {
                tracing::warn!(%peer, "NATS is too slow; starting afresh with a hub");
                let next = line.successor(Time::now());
                self.open(peer, next);
                continue;
            };
            let texts = letters.iter().filter_map(|letter| serde_json::to_vec(letter).ok());
            for packet in line.pack(self.hub.id, texts) {
                if !self.publish(self.broker.subject_for(peer), packet).await {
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
