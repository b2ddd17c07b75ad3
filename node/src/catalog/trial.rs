//! A few short searches that show how an engine behaves, before it is offered.
//!
//! The hub's challenges are the real test of a pool engine. This one spares an owner the wait.

use std::time::Duration;

use anyhow::{Result, anyhow};
use outpost_formats::uci::{EngineOutput, SearchInfo};
use outpost_protocol::{Game, Line, link::POOL_HASH_MB};
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

use super::digest;
use crate::{
    engine::{EngineProcess, LocalEngine, ProcessError, Trial},
    search::{self, Control, SearchPlan},
};

pub const UNREPEATABLE: &str =
    "it does not always give the same answer twice, so its work cannot be checked";

const TIME_ALLOWED: Duration = Duration::from_secs(3);
/// The digest is of these searches, so they must never change.
const DEPTH: u32 = 8;
const POSITIONS: [&str; 2] = [
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 2 9",
    "8/5pk1/1p2p1p1/p2n4/P2P4/1P3NP1/5PK1/8 b - - 1 36",
];

/// An engine that takes this long to end its search without answering `isready` is not going to.
const READY_TIMEOUT: Duration = Duration::from_millis(150);

pub async fn run(mut engine: LocalEngine, mut process: EngineProcess) -> Result<LocalEngine> {
    if engine.is_human() {
        let lines = search_once(&engine, &mut process, Game::default())
            .await
            .map_err(|error| anyhow!(error.in_full()))?;
        match lines.iter().find_map(|line| line.policy.as_deref()) {
            Some(policy) => engine.offer.digest = Some(digest::of_policy(policy)),
            None => engine.offer.private_only = Some("it gives no move probabilities".to_owned()),
        }
    } else if engine.spec.native {
        // It is known to repeat itself and to finish, however busy the machine is.
        if let Err(error) = take_digest(&mut engine, &mut process).await {
            engine.trial = Trial::Failed(error.in_full());
        }
    } else {
        // A slow or failing trial proves nothing, and the hub notices an engine that keeps failing.
        match timeout(TIME_ALLOWED, observe(&mut engine, &mut process)).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => engine.trial = Trial::Failed(error.in_full()),
            Err(_) => engine.trial = Trial::Unfinished,
        }
    }
    // Stockfish holds a quarter more while it starts than afterwards.
    let peak_mb = (process.memory_mb() / 4).saturating_mul(5);
    engine.spec.overhead_mb = engine.spec.overhead_mb.max(peak_mb.saturating_sub(POOL_HASH_MB));
    if engine.offer.private_only.is_some() {
        engine.offer.digest = None;
    }
    Ok(engine)
}

fn games() -> [Game; 2] {
    POSITIONS.map(|fen| Game::new(fen, &[], false).expect("the trial positions are legal"))
}

/// Gives the lines of the first search.
async fn take_digest(
    engine: &mut LocalEngine,
    process: &mut EngineProcess,
) -> Result<Vec<Line>, ProcessError> {
    let [opening, ending] = games();
    let first = search_once(engine, process, opening).await?;
    let second = search_once(engine, process, ending).await?;
    engine.offer.digest = Some(digest::of_lines(first.iter().chain(&second)));
    Ok(first)
}

async fn observe(
    engine: &mut LocalEngine,
    process: &mut EngineProcess,
) -> Result<(), ProcessError> {
    let when_new = take_digest(engine, process).await?;
    engine.answers_while_searching = answers_while_searching(process).await?;
    let [opening, _] = games();
    let when_used = search_once(engine, process, opening).await?;

    let trace = |line: Line| (line.depth, line.nodes, line.score, line.pv);
    if !when_new.into_iter().map(trace).eq(when_used.into_iter().map(trace)) {
        engine.offer.private_only.get_or_insert_with(|| UNREPEATABLE.to_owned());
    }
    Ok(())
}

async fn search_once(
    engine: &LocalEngine,
    process: &mut EngineProcess,
    game: Game,
) -> Result<Vec<Line>, ProcessError> {
    let plan = SearchPlan::trial(game, DEPTH, engine);
    let (_sender, mut controls) = watch::channel(Control::Run);
    let mut lines = Vec::new();
    search::run(engine, process, &plan, &mut controls, &mut |block| lines.extend(block)).await?;
    Ok(lines)
}

async fn answers_while_searching(process: &mut EngineProcess) -> Result<bool, ProcessError> {
    process.send("go movetime 400\n").await?;
    let mut asked: Option<Instant> = None;
    loop {
        match EngineOutput::parse(&process.line().await?) {
            EngineOutput::Info(SearchInfo { depth: Some(_), .. }) if asked.is_none() => {
                process.send("isready\n").await?;
                process.unanswered += 1;
                asked = Some(Instant::now());
            }
            EngineOutput::ReadyOk => {
                process.unanswered = process.unanswered.saturating_sub(1);
                process.send("stop\n").await?;
            }
            EngineOutput::BestMove(_) => {
                let was_brief = asked.is_none_or(|at| at.elapsed() < READY_TIMEOUT);
                return Ok(process.unanswered == 0 || was_brief);
            }
            _ => {}
        }
    }
}
