//! `outpost analyse`: one position, with live lines.

use std::{
    io::{self, Write},
    pin::pin,
};

use anyhow::Result;
use outpost_protocol::{
    Game, Line, Score,
    client::{Analysis, Engine},
    display_text,
    shakmaty::Position,
};
use serde_json::json;

use super::{
    durable::{DurableEvent, DurableSearch},
    position::PositionArgs,
    reconnect::Reconnector,
    settings::Settings,
    show, tablebase,
};
use crate::{Outcome, Query};

const DEFAULT_MOVETIME_MS: u64 = 3000;
/// As many as fit a terminal's line; `--json` has them all.
const SHOWN_PLIES: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Stop at this depth
    #[arg(long, env = "OUTPOST_DEPTH")]
    depth: Option<u32>,
    /// Stop after this many nodes
    #[arg(long, env = "OUTPOST_NODES")]
    nodes: Option<u64>,
    /// Stop after this many milliseconds [default: 3000 if there is no other limit]
    #[arg(long, env = "OUTPOST_MOVETIME", value_name = "MS")]
    movetime: Option<u64>,
    /// Search until Ctrl-C or a limit of the hub
    #[arg(long, conflicts_with_all = ["depth", "nodes", "movetime"])]
    infinite: bool,
    /// How many lines to show
    #[arg(long, alias = "lines", env = "OUTPOST_MULTIPV", value_name = "N")]
    multipv: Option<u32>,
    /// Consider only these moves
    #[arg(long, num_args = 1.., value_name = "MOVES")]
    searchmoves: Vec<String>,
    /// Threads, on a private node
    #[arg(long, env = "OUTPOST_THREADS", value_name = "N")]
    threads: Option<u32>,
    /// Hash table, on a private node
    #[arg(long, env = "OUTPOST_HASH", value_name = "MB")]
    hash: Option<u32>,
    /// Choose the move as a player of this rating might
    #[arg(long, env = "OUTPOST_ELO")]
    elo: Option<u32>,
    /// With --elo, makes the choice repeatable
    #[arg(long, env = "OUTPOST_SEED", requires = "elo")]
    seed: Option<u32>,
    /// Accept only a result that a trusted machine gave or two agree on; it may cost twice
    #[arg(long, conflicts_with = "elo")]
    verify: bool,
}

impl Args {
    fn query(&self) -> Result<Query> {
        let game = self.position.game()?;
        let searchmoves = self.position.choices(&game, &self.searchmoves)?;
        let has_limit = self.infinite || self.depth.is_some() || self.nodes.is_some();
        Ok(Query::of(game)
            .maybe_depth(self.depth)
            .maybe_nodes(self.nodes)
            .maybe_movetime(self.movetime.or((!has_limit).then_some(DEFAULT_MOVETIME_MS)))
            .maybe_multipv(self.multipv)
            .searchmoves(searchmoves)
            .maybe_threads(self.threads)
            .maybe_hash(self.hash)
            .maybe_elo(self.elo)
            .maybe_seed(self.seed)
            .verify(self.verify)
            .build())
    }
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let query = args.query()?;
    let game = query.game.clone();
    let reconnector = Reconnector::new(settings.clone());
    let (_, engine) = &reconnector.open().await?;
    if let Some(notice) = show::own_level(&query, engine) {
        eprintln!("note: {notice}");
    }
    // What is beyond the hub's limits is for the hub to refuse.
    let unchanged = |_: &mut _, _: &_, _: &_| Vec::new();
    let search = DurableSearch::new(reconnector.with_engine(engine.id.clone()), query, unchanged);

    let mut out = io::stdout();
    if json {
        let outcome = follow(search, |_| Ok(())).await?;
        return Ok(writeln!(out, "{}", json!(analysis(&game, engine, outcome)))?);
    }
    let (name, side) = (display_text(&engine.name, 64), show::side(game.position().turn()));
    writeln!(out, "{name}, {side} to move. Scores are for White.")?;
    let mut heading = Some(row(["depth", "score", "nodes", "nodes/s", "line"].map(String::from)));
    let mut last_row = String::new();
    let outcome = follow(search, |line| {
        let row = line_row(&game, line);
        heading.take().map_or(Ok(()), |heading| writeln!(out, "{heading}"))?;
        if row != last_row {
            writeln!(out, "{row}")?;
            last_row = row;
        }
        Ok(())
    })
    .await?;
    write_verdict(&mut out, &game, &outcome)?;
    let exact = tablebase::summary(settings, &game).await;
    Ok(exact.map_or(Ok(()), |exact| writeln!(out, "{exact}"))?)
}

/// The first Ctrl-C asks for the result; a second gives up on it.
async fn follow(
    mut search: DurableSearch,
    mut on_line: impl FnMut(&Line) -> io::Result<()>,
) -> Result<Outcome> {
    let mut interrupt = pin!(tokio::signal::ctrl_c());
    let mut stopped = false;
    loop {
        tokio::select! {
            event = search.next() => match event {
                DurableEvent::Notice(notice) => eprintln!("note: {notice}"),
                DurableEvent::Line(line) => on_line(&line)?,
                DurableEvent::Done(outcome) => return Ok(outcome),
                DurableEvent::Failed(error) => return Err(error.into()),
            },
            _ = &mut interrupt => {
                anyhow::ensure!(!stopped, "interrupted");
                stopped = true;
                search.stop();
                interrupt.set(tokio::signal::ctrl_c());
            }
        }
    }
}

fn for_white(game: &Game, score: Score) -> Score {
    game.position().turn().fold_wb(score, -score)
}

fn row([depth, score, nodes, speed, line]: [String; 5]) -> String {
    format!("{depth:>5} {score:>7} {nodes:>7} {speed:>8}  {line}")
}

fn line_row(game: &Game, line: &Line) -> String {
    let count = |n: Option<u64>| n.map_or_else(|| "-".to_owned(), show::count);
    let speed = line.nps.or_else(|| line.nodes?.saturating_mul(1000).checked_div(line.time?));
    row([
        if line.multipv == 1 { line.depth.to_string() } else { String::new() },
        show::score(for_white(game, line.score)),
        count(line.nodes),
        count(speed),
        show::numbered(game, &line.pv[..line.pv.len().min(SHOWN_PLIES)]),
    ])
}

/// The line that starts with the chosen move: a private or weakened engine may choose one that has
/// none.
fn best_line(outcome: &Outcome) -> Option<&Line> {
    let best = outcome.best?.uci;
    outcome.lines.iter().find(|line| line.pv.first() == Some(&best))
}

fn write_verdict(out: &mut impl Write, game: &Game, outcome: &Outcome) -> io::Result<()> {
    let position = game.position();
    let policy = outcome.lines.first().and_then(|line| line.policy.as_ref());
    for chance in policy.into_iter().flatten() {
        let played = show::numbered(game, &[chance.uci]);
        writeln!(out, "{:5.1}% of players choose {played}", chance.p * 100.0)?;
    }
    match outcome.best {
        Some(best) => {
            let score = best_line(outcome).map_or_else(
                || "no score".to_owned(),
                |line| show::score(for_white(game, line.score)),
            );
            writeln!(out, "Best move: {} ({score})", show::numbered(game, &[best.uci]))?;
        }
        None if position.is_checkmate() => {
            writeln!(out, "{} is checkmated.", show::side(position.turn()))?;
        }
        None if position.is_stalemate() => writeln!(out, "Stalemate.")?,
        None => writeln!(out, "The search ended before it found a move.")?,
    }
    if outcome.best.is_some() {
        writeln!(out, "{}", show::provenance(outcome.build.as_deref(), outcome.verification))?;
    }
    if let Some(cause) = show::early_end(outcome) {
        writeln!(out, "The hub ended the search early: {cause}.")?;
    }
    outcome.budget.map_or(Ok(()), |budget| writeln!(out, "{}.", show::budget(budget)))
}

fn analysis(game: &Game, engine: &Engine, outcome: Outcome) -> Analysis {
    let mut analysis = Analysis::new(game, engine.id.clone(), outcome.best, &outcome.lines);
    (analysis.build, analysis.verification) = (outcome.build, outcome.verification);
    (analysis.reason, analysis.limit) = (outcome.reason, outcome.limit);
    analysis.budget = outcome.budget;
    analysis
}
