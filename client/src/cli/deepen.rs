//! `outpost deepen`: grows a tree as a job, or looks into one and steers it.

use std::io::{self, Write};

use anyhow::{Context, Result};
use outpost_protocol::{
    Game,
    jobs::{Job, JobKind},
    tree::{MAX_POSITIONS, Steering, TreeMove},
};
use reqwest::Method;
use serde_json::json;

use super::{
    api::HubApi,
    jobs::{effort::EffortArgs, job_id, plan_text, submit, wait},
    position::{PositionArgs, joined},
    settings::Settings,
    show,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many positions to add [default: 1000 to a new tree]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_POSITIONS))]
    positions: Option<u64>,
    /// Look into this tree as it stands, after --moves from its root
    #[arg(long, value_name = "ID", value_parser = job_id, conflicts_with_all = ["fen", "standing", "name"])]
    job: Option<String>,
    /// Have it grow first after this line from the root
    #[arg(long, num_args = 1.., value_name = "MOVES", requires = "job")]
    more: Vec<String>,
    /// Have it grow no further after this line
    #[arg(long, num_args = 1.., value_name = "MOVES", requires = "job")]
    none: Vec<String>,
    /// Undo --more or --none for this line
    #[arg(long, num_args = 1.., value_name = "MOVES", requires = "job")]
    normal: Vec<String>,
    /// As an administrator: run it only on idle nodes, to fill the hub's store
    #[arg(long)]
    standing: bool,
    #[command(flatten)]
    effort: EffortArgs,
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let api = &HubApi::new(settings)?;
    let mut job = match &args.job {
        Some(id) => steer(api, &args, api.call(api.get(&["jobs", id])).await?).await?,
        None => begin(api, &args, settings).await?,
    };
    if args.job.is_none() || args.positions.is_some() {
        if args.effort.detach || args.standing {
            return submit::print_detached(&job, json);
        }
        job = wait::until_it_ends(api, job).await?;
        wait::ensure_done(&job)?;
    }
    let root = root(&job)?;
    let game =
        if args.job.is_some() { args.position.played_from(root.clone())? } else { root.clone() };
    let play = joined(&game.uci_moves()[root.moves().len()..]);
    let moves: Vec<TreeMove> =
        api.call(api.get(&["jobs", &job.id, "tree"]).query(&[("play", play)])).await?;
    let mut out = io::stdout();
    if json {
        return Ok(moves.iter().try_for_each(|m| writeln!(out, "{}", json!(m)))?);
    }
    writeln!(
        out,
        "Tree {} is {}, with {}.",
        job.id,
        job.state,
        show::plural(job.done, "position")
    )?;
    writeln!(
        out,
        "{}",
        if moves.is_empty() { "It has not searched this one." } else { plan_text::MOVES_HEADING }
    )?;
    Ok(moves.iter().try_for_each(|m| writeln!(out, "{}", plan_text::tree_move(&game, m)))?)
}

fn root(job: &Job) -> Result<Game> {
    Ok(job.tree.as_ref().context("that job is no tree")?.root()?)
}

async fn begin(api: &HubApi, args: &Args, settings: &Settings) -> Result<Job> {
    let (game, mut asked) = (args.position.game()?, args.effort.job(JobKind::Tree));
    (asked.fen, asked.moves) = (Some(game.start_fen()), Some(joined(&game.uci_moves())));
    (asked.chess960, asked.standing) = (Some(game.is_chess960()), Some(args.standing));
    (asked.positions, asked.engine) = (args.positions, settings.engine.clone());
    submit::add(api, &asked, Vec::new()).await
}

async fn steer(api: &HubApi, args: &Args, job: Job) -> Result<Job> {
    let root = root(&job)?;
    let line = |words: &[String]| {
        let line =
            args.position.play(root.clone(), words)?.uci_moves().split_off(root.moves().len());
        anyhow::Ok(Some(line).filter(|line| !line.is_empty()))
    };
    let size = job.tree.as_ref().map_or(0, |tree| tree.positions);
    let steering = Steering::builder().maybe_more(line(&args.more)?).maybe_none(line(&args.none)?);
    let steering = steering
        .maybe_normal(line(&args.normal)?)
        .maybe_positions(args.positions.map(|added| size + added))
        .build();
    if steering == Steering::default() {
        return Ok(job);
    }
    api.call(api.request(Method::PUT, &["jobs", &job.id, "tree"]).json(&steering)).await
}
