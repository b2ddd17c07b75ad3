//! `outpost report` and `outpost players`: what the games in the hub's library show.

mod text;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use outpost_protocol::{
    library::GameFilter,
    report::{PlayerReport, PlayerRow},
};
use serde_json::json;

use super::{api::HubApi, jobs::job_id, settings::Settings, web};

/// Far more than the names of 10,000 players take.
const MAX_CSV_BYTES: usize = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The player's name, or enough of it [default: your token's names]
    player: Vec<String>,
    /// List the latest games behind each figure
    #[arg(long)]
    games: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
pub struct TableArgs {
    /// Print it for a spreadsheet
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
struct FilterArgs {
    /// Only the games of this job
    #[arg(long, value_name = "ID", value_parser = job_id)]
    job: Option<String>,
    /// Only those whose event has these words
    #[arg(long, value_name = "WORDS")]
    event: Option<String>,
    /// Only those whose opening has these words, or this code
    #[arg(long, value_name = "WORDS")]
    opening: Option<String>,
    /// The first year, month or day, such as 2024 or 2024-03-09
    #[arg(long, value_name = "DATE")]
    from: Option<String>,
    /// The last
    #[arg(long, value_name = "DATE")]
    to: Option<String>,
}

impl FilterArgs {
    fn with_player(self, player: Option<String>) -> GameFilter {
        let filter = GameFilter::builder().maybe_player(player).maybe_job(self.job);
        let filter = filter.maybe_event(self.event).maybe_opening(self.opening);
        filter.maybe_from(self.from).maybe_to(self.to).build()
    }
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let api = HubApi::new(settings)?;
    let player = (!args.player.is_empty()).then(|| args.player.join(" "));
    let request = api.get(&["report"]).query(&args.filter.with_player(player));
    let report: PlayerReport = api.call(request).await?;
    ensure!(
        report.overall.games > 0,
        "no game was played under your token's names: name a player from `outpost players`"
    );
    let text =
        if json { json!(report).to_string() } else { text::report(&report, &api.hub, args.games) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub async fn players(args: TableArgs, settings: &Settings, json: bool) -> Result<()> {
    ensure!(!(args.csv && json), "give --csv or --json, not both");
    let api = HubApi::new(settings)?;
    let request = api.get(&["players"]).query(&args.filter.with_player(None));
    if args.csv {
        let response = api.send(request.query(&[("format", "csv")])).await?;
        return Ok(io::stdout().write_all(&web::body(response, MAX_CSV_BYTES).await?)?);
    }
    let rows: Vec<PlayerRow> = api.call(request).await?;
    let text = if json { json!(rows).to_string() } else { text::players(&rows) };
    Ok(writeln!(io::stdout(), "{text}")?)
}
