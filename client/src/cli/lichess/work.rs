//! One request from an analysis board, answered as a streamed upload.

use std::{collections::BTreeMap, convert::Infallible, mem, pin::pin, time::Duration};

use anyhow::{Context, Result, ensure};
use futures_util::stream;
use outpost_protocol::{Game, Line, Uci, shakmaty::Position};
use reqwest::{Body, header::CONTENT_TYPE};
use serde::Deserialize;
use tokio::{
    sync::{mpsc, oneshot},
    time,
};

use super::{EngineBroker, register::Registration};
use crate::{
    Query,
    cli::{
        bridged,
        durable::{DurableEvent, DurableSearch},
        reconnect::Reconnector,
        show, web,
    },
};

const KEEPALIVE: Duration = Duration::from_secs(15);
const KEEPALIVE_LINE: &str = r#"{"keepalive":true}"#;
/// How long the broker gets to acknowledge a finished upload.
const ACKNOWLEDGE_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_MULTIPV: u32 = 5;
const MAX_PV_PLIES: usize = 30;

#[derive(Deserialize)]
pub struct BrokerJob {
    id: String,
    work: BrokerWork,
    engine: Registration,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct BrokerWork {
    session_id: String,
    threads: u32,
    hash: u32,
    multi_pv: u32,
    variant: String,
    initial_fen: String,
    moves: Vec<Uci>,
    movetime: Option<u64>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl BrokerWork {
    /// The game as Lichess spells it, king takes rook, and the query.
    fn read(&self) -> Result<(Game, Query)> {
        ensure!(self.variant == "chess", "the variant {} is not supported", self.variant);
        let spelled = Game::new(&self.initial_fen, &self.moves, true)?;
        let query = Query::of(bridged::ordinary(&spelled))
            .multipv(self.multi_pv.clamp(1, MAX_MULTIPV))
            .threads(self.threads.max(1))
            .hash(self.hash.max(1))
            .maybe_movetime(self.movetime.map(|ms| ms.max(1)))
            .maybe_depth(self.depth.map(|depth| depth.max(1)))
            .maybe_nodes(self.nodes.map(|nodes| nodes.max(1)))
            .build();
        Ok((spelled, query))
    }
}

impl BrokerJob {
    pub fn session(&self) -> &str {
        &self.work.session_id
    }

    /// The upload opens at once, since the board gives up after 15 s without one.
    pub(super) async fn answer(
        self,
        broker: EngineBroker,
        reconnector: Reconnector,
        replaced: oneshot::Receiver<()>,
    ) {
        let (sender, mut chunks) = mpsc::channel::<String>(64);
        let body =
            stream::poll_fn(move |cx| chunks.poll_recv(cx).map(|c| c.map(Ok::<_, Infallible>)));
        let request = broker.http.post(web::route(&broker.url, &[&self.id]));
        let request = request.header(CONTENT_TYPE, "text/plain").body(Body::wrap_stream(body));
        let mut upload = pin!(web::send(request));

        // Stop has no message: the broker answers early or hangs up, and the search is dropped.
        let (uploaded, consequence) = tokio::select! {
            uploaded = &mut upload => (uploaded, "the search was stopped"),
            () = self.stream(reconnector, AnalysisUpload(sender), replaced) => {
                let uploaded = time::timeout(ACKNOWLEDGE_TIMEOUT, upload).await;
                (uploaded.context("it did not answer").flatten(), "the board may lack the result")
            }
        };
        if let Err(error) = uploaded {
            eprintln!(
                "warning: the upload to Lichess ended, so {consequence}: {}",
                show::explain(&error)
            );
        }
    }

    async fn stream(
        &self,
        reconnector: Reconnector,
        upload: AnalysisUpload,
        replaced: oneshot::Receiver<()>,
    ) {
        let answer = self.search(reconnector, &upload, replaced).await.unwrap_or_else(|error| {
            eprintln!("warning: a position was not analysed: {}", show::explain(&error));
            bridged::bestmove(&Game::default(), None)
        });
        upload.send(answer).await;
    }

    /// Uploads the lines, and gives the `bestmove` that ends them.
    async fn search(
        &self,
        reconnector: Reconnector,
        upload: &AnalysisUpload,
        mut replaced: oneshot::Receiver<()>,
    ) -> Result<String> {
        let (spelled, query) = self.work.read()?;
        let engine = self.engine.engine().context("the engine is not one of ours")?;
        let legal_moves = spelled.position().legal_moves().len();
        let mut search = DurableSearch::new(reconnector.with_engine(engine), query, bridged::fit);
        let mut set = LineSet::default();
        let mut keepalive = time::interval(KEEPALIVE);
        let best = loop {
            tokio::select! {
                _ = &mut replaced => break search.best(),
                _ = keepalive.tick() => upload.send(KEEPALIVE_LINE.to_owned()).await,
                event = search.next() => match event {
                    DurableEvent::Line(line) => {
                        let size = legal_moves.min(search.multipv() as usize);
                        for text in set.add(for_lichess(&spelled, line), size) {
                            upload.send(text).await;
                        }
                    }
                    DurableEvent::Notice(notice) => eprintln!("{notice}"),
                    DurableEvent::Done(outcome) => {
                        if let Some(cause) = show::early_end(&outcome) {
                            eprintln!("the hub ended a search early: {cause}");
                        }
                        break outcome.best;
                    }
                    DurableEvent::Failed(error) => {
                        eprintln!("warning: a search failed: {}", show::explain(&error.into()));
                        break search.best();
                    }
                },
            }
        };
        for text in set.flush() {
            upload.send(text).await;
        }
        Ok(bridged::bestmove(&spelled, best))
    }
}

struct AnalysisUpload(mpsc::Sender<String>);

impl AnalysisUpload {
    /// An upload that has ended is noticed where its answer is awaited.
    async fn send(&self, line: String) {
        let _ = self.0.send(line + "\n").await;
    }
}

fn for_lichess(spelled: &Game, mut line: Line) -> Line {
    line.pv = spelled.legal_prefix(&line.pv[..line.pv.len().min(MAX_PV_PLIES)]);
    (line.nodes, line.time) = (line.nodes.or(Some(0)), line.time.or(Some(0)));
    // The broker ends an upload that has `wdl`, and has no use for the others.
    (line.wdl, line.hashfull, line.tbhits) = (None, None, None);
    line
}

/// The broker forgets every line when it gets the first, so only whole sets are sent.
#[derive(Default)]
struct LineSet {
    lines: BTreeMap<u32, Line>,
    is_unsent: bool,
}

impl LineSet {
    /// What to send after `line`, when a set has `size` lines.
    fn add(&mut self, line: Line, size: usize) -> Vec<String> {
        let rank = line.multipv;
        // An engine may show fewer lines than were asked for.
        let mut due = if rank == 1 { self.flush() } else { Vec::new() };
        if rank <= MAX_MULTIPV {
            self.lines.insert(rank, line);
            self.is_unsent = true;
        }
        if rank as usize == size {
            due.extend(self.flush());
        }
        due
    }

    fn flush(&mut self) -> Vec<String> {
        if !mem::take(&mut self.is_unsent) {
            return Vec::new();
        }
        let whole = self.lines.values().zip(1..).take_while(|(line, rank)| line.multipv == *rank);
        whole.map(|(line, _)| bridged::info(line)).collect()
    }
}
