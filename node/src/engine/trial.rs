//! A few short searches that show how an engine behaves, before it is offered.
//!
//! The hub's challenges are the real test of a pool engine. This one spares an owner the wait.

use std::time::Duration;

use anyhow::{Result, anyhow};
use outpost_protocol::{Game, Line};
use tokio::time::{Instant, timeout};

use super::{Engine, Fault, Process, UNREPEATABLE};
use crate::{
    search::{self, Order, Orders, Plan},
    uci::{Info, Output},
};

const TIME_ALLOWED: Duration = Duration::from_secs(3);
const DEPTH: u32 = 8;
const POSITIONS: [&str; 2] = [
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 2 9",
    "8/5pk1/1p2p1p1/p2n4/P2P4/1P3NP1/5PK1/8 b - - 1 36",
];

/// An engine that takes this long to end its search without answering `isready` is not going to.
const READY_PATIENCE: Duration = Duration::from_millis(150);

#[derive(Debug, Clone)]
pub enum Trial {
    Passed,
    /// The engine is slow or stuck, or the machine is busy.
    Unfinished,
    Failed(String),
}

pub async fn run(mut engine: Engine, mut process: Process) -> Result<Engine> {
    if engine.is_human() {
        let lines = search_once(&engine, &mut process, Game::default())
            .await
            .map_err(|fault| anyhow!(fault.in_full()))?;
        if lines.iter().all(|line| line.policy.is_none()) {
            engine.offer.private_only = Some("it gives no move probabilities".to_owned());
        }
    } else if !engine.spec.native {
        // A slow or failing trial proves nothing, and the hub notices an engine that keeps failing.
        match timeout(TIME_ALLOWED, observe(&mut engine, &mut process)).await {
            Ok(Ok(())) => {}
            Ok(Err(fault)) => engine.trial = Trial::Failed(fault.in_full()),
            Err(_) => engine.trial = Trial::Unfinished,
        }
    }
    Ok(engine)
}

async fn observe(engine: &mut Engine, process: &mut Process) -> Result<(), Fault> {
    let [opening, ending] =
        POSITIONS.map(|fen| Game::new(fen, &[], false).expect("the trial positions are legal"));
    let when_new = search_once(engine, process, opening.clone()).await?;
    engine.answers_while_searching = answers_while_searching(process).await?;
    search_once(engine, process, ending).await?;
    let when_used = search_once(engine, process, opening).await?;

    let trace = |line: Line| (line.depth, line.nodes, line.score, line.pv);
    if !when_new.into_iter().map(trace).eq(when_used.into_iter().map(trace)) {
        engine.offer.private_only.get_or_insert_with(|| UNREPEATABLE.to_owned());
    }
    Ok(())
}

async fn search_once(
    engine: &Engine,
    process: &mut Process,
    game: Game,
) -> Result<Vec<Line>, Fault> {
    let (plan, orders) = (Plan::trial(game, DEPTH, engine), Orders::new(Order::Run));
    let mut lines = Vec::new();
    search::run(engine, process, &plan, &orders, &mut |block| lines.extend(block)).await?;
    Ok(lines)
}

async fn answers_while_searching(process: &mut Process) -> Result<bool, Fault> {
    process.send("go movetime 400\n").await?;
    let mut asked: Option<Instant> = None;
    loop {
        match Output::parse(&process.line().await?) {
            Output::Info(Info { depth: Some(_), .. }) if asked.is_none() => {
                process.send("isready\n").await?;
                process.unanswered += 1;
                asked = Some(Instant::now());
            }
            Output::ReadyOk => {
                process.unanswered = process.unanswered.saturating_sub(1);
                process.send("stop\n").await?;
            }
            Output::BestMove(_) => {
                let was_brief = asked.is_none_or(|at| at.elapsed() < READY_PATIENCE);
                return Ok(process.unanswered == 0 || was_brief);
            }
            _ => {}
        }
    }
}
