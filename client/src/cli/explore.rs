//! `outpost explore`: what the games in the hub's library, and on Lichess, play in a position.

use std::io::{self, Write};

use anyhow::{Context, Result};
use outpost_protocol::{
    Game, display_text,
    explorer::{Explored, ExploredGame, ExplorerQuery, RatedPlayer, Results},
    review::Side,
};
use serde_json::json;
use url::Url;

use super::{
    api::HubApi,
    jobs::job_id,
    position::{PositionArgs, joined},
    settings::Settings,
    show,
    web::{self, LichessArgs},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Only this player's games: the name, or enough of it
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only those in which the player had this colour: white or black
    #[arg(long, alias = "colour", requires = "player", value_parser = show::named::<Side>)]
    color: Option<Side>,
    #[command(flatten)]
    games: GamesArgs,
    /// Show Lichess's explorer too. It needs LICHESS_TOKEN
    #[arg(long)]
    lichess: bool,
    #[command(flatten)]
    site: LichessArgs,
    /// The address of Lichess's explorer
    #[arg(
        long,
        env = "LICHESS_EXPLORER_URL",
        default_value = "https://explorer.lichess.org",
        value_name = "URL"
    )]
    lichess_explorer_url: Url,
}

#[derive(clap::Args, serde::Serialize)]
pub struct GamesArgs {
    /// The first year or month, such as 2024-03
    #[arg(long, value_name = "MONTH")]
    since: Option<String>,
    /// The last
    #[arg(long, value_name = "MONTH")]
    until: Option<String>,
    /// Only the games of this job
    #[arg(long, value_name = "ID", value_parser = job_id)]
    job: Option<String>,
}

pub async fn run(args: Args, settings: &Settings, json: bool) -> Result<()> {
    let (game, api) = (args.position.game()?, HubApi::new(settings)?);
    let query = ExplorerQuery::builder().fen(game.start_fen()).play(joined(&game.uci_moves()));
    let query = query.maybe_variant(game.is_chess960().then(|| "chess960".to_owned())).build();
    let player =
        ExplorerQuery::builder().maybe_player(args.player.clone()).maybe_color(args.color).build();
    let own: Explored =
        api.call(api.get(&["explorer"]).query(&query).query(&player).query(&args.games)).await?;
    let theirs = match args.lichess {
        true => Some(ask_lichess(&args, &query, &api).await.context("Lichess's explorer")?),
        false => None,
    };
    let mut out = io::stdout();
    if json {
        let mut value = json!(own);
        theirs.into_iter().for_each(|theirs| value["lichess"] = json!(theirs));
        return Ok(writeln!(out, "{value}")?);
    }
    if let Some(opening) = &own.opening {
        writeln!(out, "{}", display_text(&format!("{} {}", opening.eco, opening.name), 200))?;
    }
    writeln!(out, "{}", table("The library", &game, &own))?;
    for example in &own.recent_games {
        writeln!(out, "{}", game_row(&game, example))?;
    }
    Ok(theirs.map_or(Ok(()), |theirs| writeln!(out, "\n{}", table("Lichess", &game, &theirs)))?)
}

async fn ask_lichess(args: &Args, query: &ExplorerQuery, api: &HubApi) -> Result<Explored> {
    let token = args
        .site
        .lichess_token
        .as_ref()
        .context("it needs a token of your own in LICHESS_TOKEN")?;
    args.site.url()?;
    let http = web::client(&api.hub.to_string()).read_timeout(web::READ_TIMEOUT).build()?;
    let request = http.get(web::route(&args.lichess_explorer_url, &["lichess"])).query(query);
    web::json(
        web::send(
            request.query(&[("recentGames", 0), ("topGames", 0)]).bearer_auth(token.expose()),
        )
        .await?,
    )
    .await
}

fn table(source: &str, game: &Game, explored: &Explored) -> String {
    let title = format!("{source}: {}", show::plural(explored.results.games(), "game"));
    let row = |[played, games, white, draws, black, rating, score]: [String; 7]| {
        format!("{played:14} {games:>7} {white:>6} {draws:>6} {black:>6} {rating:>7} {score:>7}")
    };
    let rows = explored.moves.iter().map(|m| {
        let Results { white, draws, black, .. } = m.results;
        let share =
            |count| format!("{:.0}%", 100.0 * count as f64 / m.results.games().max(1) as f64);
        let rating = m.average_rating.map(|rating| rating.to_string()).unwrap_or_default();
        let score = m.score.map(show::score).unwrap_or_default();
        row([
            show::numbered(game, &[m.uci]),
            show::count(m.results.games()),
            share(white),
            share(draws),
            share(black),
            rating,
            score,
        ])
    });
    let heading = ["move", "games", "White", "draw", "Black", "rating", "score"].map(String::from);
    let heading = (!explored.moves.is_empty()).then(|| row(heading));
    Vec::from_iter([title].into_iter().chain(heading).chain(rows)).join("\n")
}

fn game_row(game: &Game, example: &ExploredGame) -> String {
    let name = |RatedPlayer { name, rating, .. }: &RatedPlayer| {
        display_text(name, 30) + &rating.map(|rating| format!(" ({rating})")).unwrap_or_default()
    };
    let result =
        example.winner.map_or("1/2-1/2", |side| if side == Side::White { "1-0" } else { "0-1" });
    let year = example.year.map(|year| format!(", {year}")).unwrap_or_default();
    let played = show::numbered(game, &[example.uci]);
    format!("{played:14} {} - {}, {result}{year}", name(&example.white), name(&example.black))
}
