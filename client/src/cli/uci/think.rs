//! Answers each `go` with exactly one `bestmove`, whatever the hub does.

use std::{future::pending, time::Duration};

use anyhow::Result;
use outpost_protocol::{Line, Score, client::BestMove, shakmaty::Position};
use tokio::{
    sync::{mpsc, watch},
    time::{self, Instant},
};

use super::{go::GoPlan, write_info, write_line};
use crate::{
    Query,
    cli::{
        bridged,
        durable::{DurableEvent, DurableSearch},
        reconnect::Reconnector,
        show,
    },
};

/// How long the hub gets to confirm a stop when a move is already in hand.
const CONFIRMATION: Duration = Duration::from_millis(150);
/// How long a `stop` waits for a first line.
const FIRST_LINE: Duration = Duration::from_millis(1500);
/// UCI's null move, for a search that failed.
const NO_MOVE: &str = "bestmove 0000";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Pondering,
    Thinking {
        since: Instant,
    },
    Stopped,
    /// Stopped, with another `go` waiting: the GUI has no use for the answer.
    Replaced,
}

impl Phase {
    pub fn thinking() -> Self {
        Self::Thinking { since: Instant::now() }
    }
}

pub struct GoTask {
    pub reconnector: Reconnector,
    pub plan: Result<GoPlan>,
    pub phase: watch::Receiver<Phase>,
    pub endless: bool,
}

pub async fn work(mut jobs: mpsc::Receiver<GoTask>) {
    while let Some(GoTask { reconnector, plan, mut phase, endless }) = jobs.recv().await {
        let answer = match plan {
            Ok(go) => think(reconnector, &go, &mut phase).await.unwrap_or_else(failure),
            Err(error) => failure(format!("{error:#}")),
        };
        // UCI forbids an answer while pondering or analysing, even if the search is over.
        let may_answer = |phase: &Phase| match phase {
            Phase::Pondering => false,
            Phase::Thinking { .. } => !endless,
            Phase::Stopped | Phase::Replaced => true,
        };
        let _ = phase.wait_for(may_answer).await;
        write_line(&answer);
    }
}

fn failure(cause: String) -> String {
    write_info(&format!("error: {cause}"));
    NO_MOVE.to_owned()
}

async fn think(
    reconnector: Reconnector,
    go: &GoPlan,
    phase: &mut watch::Receiver<Phase>,
) -> Result<String, String> {
    if !go.spelled.has_legal_move() {
        let score = if go.spelled.position().is_check() { "mate" } else { "cp" };
        write_line(&format!("info depth 0 score {score} 0"));
        return Ok(bridged::bestmove(&go.spelled, None));
    }
    let mut search = DurableSearch::new(reconnector, go.query.clone(), bridged::fit);
    let (mut requested_at, mut chosen) = (None, None);
    loop {
        let now_in = *phase.borrow_and_update();
        if now_in == Phase::Replaced {
            break;
        }
        let deadline = deadline(go, now_in, requested_at, search.best().is_some());
        tokio::select! {
            biased;
            Ok(()) = phase.changed() => requested_at = None,
            () = sleep_until(deadline) => {
                if requested_at.replace(Instant::now()).is_some() {
                    break;
                }
                search.request_result();
            }
            event = search.next() => match event {
                DurableEvent::Line(mut line) => {
                    line.pv = go.spelled.legal_prefix(&line.pv);
                    line.wdl = line.wdl.filter(|_| go.shows_wdl);
                    write_line(&bridged::info(&line));
                    if finds_the_mate(go, &line) {
                        search.request_result();
                    }
                }
                DurableEvent::Notice(notice) => write_info(&notice),
                DurableEvent::Done(outcome) => {
                    if let Some(cause) = show::early_end(&outcome) {
                        write_info(&format!("the hub ended the search: {cause}"));
                    }
                    chosen = outcome.best;
                    break;
                }
                DurableEvent::Failed(error) => {
                    let cause = show::explain(&error.into());
                    if search.best().is_none() {
                        return Err(cause);
                    }
                    write_info(&format!("error: {cause}"));
                    break;
                }
            },
        }
    }
    Ok(bridged::bestmove(&go.spelled, chosen.or(search.best()).or_else(|| any_move(&go.query))))
}

/// When to ask for the result or, once that is done, when to stop waiting for it.
fn deadline(
    go: &GoPlan,
    phase: Phase,
    requested_at: Option<Instant>,
    has_move: bool,
) -> Option<Instant> {
    match (phase, requested_at) {
        (Phase::Pondering, _) => None,
        (_, Some(at)) if has_move => Some(at + CONFIRMATION),
        (Phase::Thinking { since }, None) => Some(since + go.share?),
        (Phase::Thinking { since }, Some(_)) => Some(since + go.flag?),
        (Phase::Stopped | Phase::Replaced, None) => Some(Instant::now()),
        (Phase::Stopped | Phase::Replaced, Some(at)) => Some(at + FIRST_LINE),
    }
}

async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(at) if at <= Instant::now() => {}
        Some(at) => time::sleep_until(at).await,
        None => pending().await,
    }
}

fn finds_the_mate(go: &GoPlan, line: &Line) -> bool {
    matches!(line.score, Score::Mate(moves @ 1..) if Some(moves.unsigned_abs().into()) <= go.mate)
}

/// GUIs take anything but a legal move for a broken engine.
fn any_move(query: &Query) -> Option<BestMove> {
    let first_legal = query.game.spell(*query.game.position().legal_moves().first()?);
    write_info("there was no time for a search: this move is only legal");
    Some(BestMove { uci: query.searchmoves.first().copied().unwrap_or(first_legal), ponder: None })
}
