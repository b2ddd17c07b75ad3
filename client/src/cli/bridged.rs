//! A search on behalf of another program: it fits the hub's limits and survives a lost socket.

use std::{collections::VecDeque, fmt::Display};

use outpost_protocol::{
    Line, Score,
    client::{BestMove, EndReason, Engine, Limits},
};

use super::{
    reconnect::{Reconnector, Retry},
    show,
};
use crate::{Error, Event, Query, Search};

pub enum BridgeEvent {
    Line(Line),
    /// Something that the user should know.
    Notice(String),
    Done(EndReason),
    /// Why it cannot go on.
    Failed(String),
}

pub struct BridgedSearch {
    reconnector: Reconnector,
    query: Query,
    search: Option<Search>,
    retry: Retry,
    notices: VecDeque<String>,
    best: Option<BestMove>,
    /// The deepest that has been passed on. A restarted search is silent until it gets there.
    depth: u32,
    is_behind: bool,
    stopped: bool,
}

impl BridgedSearch {
    pub fn new(reconnector: Reconnector, query: Query) -> Self {
        let (retry, notices) = Default::default();
        Self {
            reconnector,
            query,
            search: None,
            retry,
            notices,
            best: None,
            depth: 0,
            is_behind: false,
            stopped: false,
        }
    }

    /// The best move so far.
    pub fn best(&self) -> Option<BestMove> {
        self.best
    }

    /// How many lines each iteration will have.
    pub fn multipv(&self) -> u32 {
        self.query.multipv.unwrap_or(1)
    }

    /// Asks for the result, at once if there is a move and otherwise as soon as there is one.
    pub fn request_result(&mut self) {
        self.stopped = true;
        if let (Some(search), Some(_)) = (&self.search, self.best) {
            search.stop();
        }
    }

    /// Waits for an event, until [`BridgeEvent::Done`] or [`BridgeEvent::Failed`]. It is cancel safe.
    pub async fn next(&mut self) -> BridgeEvent {
        loop {
            if let Some(notice) = self.notices.pop_front() {
                return BridgeEvent::Notice(notice);
            }
            let step = match &mut self.search {
                Some(search) => search.next().await.map(|event| self.on_event(event)),
                None if self.stopped && self.best.is_some() => {
                    return BridgeEvent::Done(EndReason::Stopped);
                }
                None => self.start().await.map(|()| None),
            };
            if let Some(event) = step.unwrap_or_else(|error| self.on_error(error)) {
                return event;
            }
        }
    }

    async fn start(&mut self) -> Result<(), Error> {
        self.retry.pause().await;
        let (client, engine) = self.reconnector.open().await?;
        self.fit(&client.welcome().limits, &engine);
        self.query.engine = Some(engine.id);
        self.search = Some(client.search(self.query.clone()));
        Ok(())
    }

    /// A GUI knows nothing of the hub's limits, and a refusal would leave it without a move.
    fn fit(&mut self, limits: &Limits, engine: &Engine) {
        let Self { query, notices, .. } = self;
        notices.extend(lower("depth", &mut query.depth, limits.max_depth));
        notices.extend(lower("MultiPV", &mut query.multipv, limits.max_multipv));
        notices.extend(lower("movetime", &mut query.movetime, limits.max_movetime_ms));
        let max_nodes = engine.max_nodes.or(limits.max_nodes).unwrap_or(u64::MAX);
        notices.extend(lower("nodes", &mut query.nodes, max_nodes));
        // These two are wishes anyway: a busy node gives less.
        lower("Threads", &mut query.threads, limits.max_threads);
        lower("Hash", &mut query.hash, limits.max_hash);
    }

    fn on_event(&mut self, event: Event) -> Option<BridgeEvent> {
        match event {
            Event::Queued(place) => Some(BridgeEvent::Notice(format!(
                "every slot is busy: number {place} in the queue"
            ))),
            Event::Line(line) if self.is_behind && line.depth < self.depth => None,
            Event::Line(line) => {
                self.retry.progressed();
                self.is_behind = false;
                if line.multipv == 1 {
                    (self.best, self.depth) = (BestMove::heading(&line.pv), line.depth);
                }
                if self.stopped {
                    self.request_result();
                }
                Some(BridgeEvent::Line(line))
            }
            Event::Done(outcome) => {
                if !self.is_behind {
                    self.best = outcome.best.or(self.best);
                }
                Some(BridgeEvent::Done(outcome.reason))
            }
        }
    }

    fn on_error(&mut self, error: Error) -> Option<BridgeEvent> {
        self.search = None;
        self.is_behind = self.best.is_some();
        match self.retry.failed(&self.reconnector, &error) {
            Ok(is_first) => is_first.then(|| BridgeEvent::Notice(format!("{error}; trying again"))),
            Err(error) => Some(BridgeEvent::Failed(show::explain(&error.into()))),
        }
    }
}

fn lower<T: Ord + Copy + Display>(name: &str, value: &mut Option<T>, max: T) -> Option<String> {
    let wanted = value.filter(|&wanted| wanted > max)?;
    *value = Some(max);
    Some(format!("the hub lowers {name} from {wanted} to {max}"))
}

/// A line as UCI writes it, with only the fields that every reader knows.
pub fn info(line: &Line) -> String {
    let field = |name: &str, value: Option<u64>| value.map(|value| format!(" {name} {value}"));
    let score = match line.score {
        Score::Cp(cp) => format!(" score cp {cp}"),
        Score::Mate(moves) => format!(" score mate {moves}"),
    };
    let fields = [
        field("depth", Some(line.depth.into())),
        field("seldepth", line.seldepth.map(u64::from)),
        field("multipv", Some(line.multipv.into())),
        Some(score),
        field("nodes", line.nodes),
        field("nps", line.nps),
        field("time", line.time),
    ];
    let pv: String = line.pv.iter().map(|uci| format!(" {uci}")).collect();
    format!("info{} pv{pv}", fields.into_iter().flatten().collect::<String>())
}

pub fn bestmove(best: Option<BestMove>) -> String {
    match best {
        Some(BestMove { uci, ponder: Some(ponder) }) => format!("bestmove {uci} ponder {ponder}"),
        Some(BestMove { uci, ponder: None }) => format!("bestmove {uci}"),
        None => "bestmove (none)".to_owned(),
    }
}
