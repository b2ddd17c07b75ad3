//! The tab's side of the link: its offer, and which job is in which slot.

use std::{collections::VecDeque, mem};

use outpost_formats::uci::{EngineOutput, build_name};
use outpost_protocol::{
    EngineId, Line, Secret,
    client::EndReason,
    link::{
        EngineOffer, Failed, Failure, HubMessage, JobId, NodeHello, NodeLimits, NodeMessage, Offer,
        POOL_HASH_MB, POOL_MAX_MULTIPV, Report,
    },
};

use crate::{
    message::{PageEvent, PageOrder},
    search::{AfterBestMove, MAX_DEPTH, MAX_MOVETIME_MS, TabSearch},
};

const MAX_CORES: u32 = 64;

/// What one engine is doing.
#[derive(Default)]
enum Slot {
    #[default]
    Free,
    Searching(TabSearch),
    /// Its job is gone, and its `bestmove` has not come yet.
    Stopping,
}

/// A node with one engine, which runs once for each core.
#[derive(Default)]
pub struct TabNode {
    /// None while there is no socket.
    engine: Option<EngineOffer>,
    cores: u32,
    pause: Option<String>,
    slots: Vec<Slot>,
    /// The hub counts a cancelled job's slot as free at once, so the next job may come early.
    waiting: VecDeque<TabSearch>,
    orders: Vec<PageOrder>,
}

impl TabNode {
    /// What the page is to do about `event`.
    pub fn handle(&mut self, event: PageEvent) -> Vec<PageOrder> {
        match event {
            PageEvent::Connected { token, engine, name } => self.greet(token, engine, &name),
            PageEvent::Disconnected => {
                self.engine = None;
                self.hand_back(0);
            }
            PageEvent::Lend { cores, pause } => {
                (self.cores, self.pause) = (cores.min(MAX_CORES), pause);
                self.slots.resize_with(self.slots.len().max(self.cores as usize), Slot::default);
                self.send(NodeMessage::Offer(self.offer()));
                self.hand_back(self.usable_slots());
            }
            PageEvent::Frame { text } => {
                HubMessage::from_json(&text).into_iter().for_each(|it| self.hear_hub(it));
            }
            PageEvent::Line { slot, text } => self.hear_engine(slot, &text),
            PageEvent::Crashed { slot } => {
                if let Some(Slot::Searching(search)) = self.slots.get_mut(slot).map(mem::take) {
                    self.fail(search.id(), Failure::Crashed, "the engine's worker failed");
                }
            }
            PageEvent::TimeUp { job } => self.stop(job, |search| search.time_limit().1),
        }
        self.start_waiting();
        mem::take(&mut self.orders)
    }

    fn greet(&mut self, token: Secret, id: EngineId, name: &str) {
        let build = build_name(name);
        let engine = EngineOffer::builder().id(id).name(build).build(build);
        self.engine = Some(engine.fingerprint(format!("{build} in a tab")).chess960(true).finish());
        let hello = NodeHello::builder().token(token).version(env!("CARGO_PKG_VERSION"));
        self.send(NodeMessage::Hello(hello.offer(self.offer()).build()));
    }

    fn usable_slots(&self) -> usize {
        if self.pause.is_some() { 0 } else { self.cores as usize }
    }

    fn offer(&self) -> Offer {
        let limits = NodeLimits::builder()
            .max_threads(1)
            .max_hash_mb(POOL_HASH_MB)
            .max_depth(MAX_DEPTH)
            .max_multipv(POOL_MAX_MULTIPV)
            .max_movetime_ms(MAX_MOVETIME_MS);
        let slots = self.usable_slots() as u32;
        Offer::builder()
            .engines(self.engine.iter().cloned().collect())
            .slots(slots)
            .cores(self.cores)
            .pool_slots(slots)
            .maybe_pool_pause(self.pause.clone())
            .limits(limits.build())
            .build()
    }

    fn hear_hub(&mut self, message: HubMessage) {
        match message {
            HubMessage::Start(job) => match (job.id, TabSearch::new(*job)) {
                (id, Err(cause)) => self.fail(id, Failure::Refused, cause),
                (id, _) if self.waiting.len() >= self.usable_slots() => {
                    self.fail(id, Failure::HandedBack, "");
                }
                (_, Ok(search)) => self.waiting.push_back(search),
            },
            HubMessage::Stop { job } => self.stop(job, |_| EndReason::Stopped),
            HubMessage::Cancel { job } => {
                self.waiting.retain(|search| search.id() != job);
                if let Some(slot) = self.slot_of(job) {
                    self.vacate(slot);
                }
            }
            HubMessage::Status(status) => {
                self.orders.push(PageOrder::Status { pool: status.pool, reason: status.reason });
            }
            HubMessage::Error(error) => {
                self.orders.push(PageOrder::Refused { code: error.code, message: error.message });
            }
            _ => {}
        }
    }

    fn hear_engine(&mut self, index: usize, text: &str) {
        match (EngineOutput::parse(text), self.slots.get_mut(index)) {
            (EngineOutput::Info(info), Some(Slot::Searching(search))) => {
                let job = search.id();
                search.hear(info).into_iter().for_each(|lines| self.report(job, lines));
            }
            (EngineOutput::BestMove(_), Some(slot)) => {
                let Slot::Searching(search) = mem::take(slot) else { return };
                let nodes = search.nodes;
                match search.finish() {
                    AfterBestMove::Again(search) => self.start(index, search),
                    AfterBestMove::Done(last, done) => {
                        last.into_iter().for_each(|lines| self.report(done.job, lines));
                        self.send(NodeMessage::Done(done));
                        self.orders.push(PageOrder::Given { nodes });
                    }
                }
            }
            _ => {}
        }
    }

    fn start_waiting(&mut self) {
        for slot in 0..self.usable_slots() {
            if matches!(self.slots[slot], Slot::Free)
                && let Some(search) = self.waiting.pop_front()
            {
                self.orders.push(PageOrder::Wake { job: search.id(), ms: search.time_limit().0 });
                self.start(slot, search);
            }
        }
    }

    fn start(&mut self, slot: usize, search: TabSearch) {
        self.orders.push(PageOrder::Commands { slot, lines: search.commands() });
        self.slots[slot] = Slot::Searching(search);
    }

    fn slot_of(&self, job: JobId) -> Option<usize> {
        self.slots.iter().position(|slot| matches!(slot, Slot::Searching(it) if it.id() == job))
    }

    fn stop(&mut self, job: JobId, reason: impl Fn(&TabSearch) -> EndReason) {
        if let Some(index) = self.waiting.iter().position(|search| search.id() == job) {
            self.waiting.remove(index);
            self.fail(job, Failure::HandedBack, "");
        } else if let Some(slot) = self.slot_of(job)
            && let Slot::Searching(search) = &mut self.slots[slot]
            && search.stop(reason(search))
        {
            self.send_stop(slot);
        }
    }

    /// Drops the search in a slot, and gives its job.
    fn vacate(&mut self, slot: usize) -> Option<JobId> {
        let Slot::Searching(search) = &self.slots[slot] else { return None };
        let job = search.id();
        self.slots[slot] = Slot::Stopping;
        self.send_stop(slot);
        Some(job)
    }

    /// Gives up what waits, and what runs in any but the first `kept` slots.
    fn hand_back(&mut self, kept: usize) {
        let mut jobs = Vec::from_iter(self.waiting.drain(..).map(|search| search.id()));
        jobs.extend((kept..self.slots.len()).filter_map(|slot| self.vacate(slot)));
        jobs.into_iter().for_each(|job| self.fail(job, Failure::HandedBack, ""));
    }

    fn send_stop(&mut self, slot: usize) {
        self.orders.push(PageOrder::Commands { slot, lines: vec!["stop".to_owned()] });
    }

    fn report(&mut self, job: JobId, lines: Vec<Line>) {
        self.send(NodeMessage::Report(Report::builder().job(job).lines(lines).build()));
    }

    fn fail(&mut self, job: JobId, cause: Failure, detail: &str) {
        self.send(NodeMessage::Failed(
            Failed::builder().job(job).cause(cause).detail(detail).build(),
        ));
    }

    fn send(&mut self, message: NodeMessage) {
        if self.engine.is_some() {
            self.orders.push(PageOrder::Frame { text: message.to_json() });
        }
    }
}
