//! `outpost opponent`: where to aim against a player of the hub's library.

use std::io::{self, Write};

use anyhow::Result;
use outpost_protocol::{display_text, explorer::OpponentStudy, review::Side};
use serde_json::json;

use super::{api::HubApi, explore::GamesArgs, jobs::job_id, settings::Settings, show};

#[derive(clap::Args)]
pub struct Args {
    /// The player's name, or enough of it
    #[arg(required = true)]
    player: Vec<String>,
    /// The colour that the player will have: white or black
    #[arg(long, alias = "colour", value_parser = show::named::<Side>)]
    color: Side,
    /// The job that checked your repertoire for the other colour
    #[arg(long, value_name = "ID", value_parser = job_id)]
    repertoire: Option<String>,
    #[command(flatten)]
    games: GamesArgs,
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let api = HubApi::new(settings)?;
    let request = api
        .get(&["opponent"])
        .query(&[("player", Some(args.player.join(" "))), ("repertoire", args.repertoire)]);
    let study: OpponentStudy =
        api.call(request.query(&[("color", args.color)]).query(&args.games)).await?;
    let mut out = io::stdout();
    if json {
        return Ok(writeln!(out, "{}", json!(study))?);
    }
    let (player, games) = (display_text(&study.player, 100), show::plural(study.games, "game"));
    writeln!(
        out,
        "{player} with {:?}: {games}, scoring {}",
        study.color,
        show::percent(study.percent)
    )?;
    let lists = [
        ("Scores worst after", &study.worst),
        ("Goes wrong with", &study.errors),
        ("Your repertoire has no answer to", &study.unprepared),
        ("Follows your repertoire to", &study.prepared),
    ];
    for (title, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        writeln!(out, "\n{title}")?;
        for line in lines {
            let (games, text) = (show::plural(line.games, "game"), display_text(&line.text, 400));
            writeln!(out, "{games:>10} {:>4.0}%  {text}", line.percent)?;
        }
    }
    Ok(())
}
