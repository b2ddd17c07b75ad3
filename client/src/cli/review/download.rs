//! A player's latest games from Lichess or chess.com.
//!
//! They go to a temporary file first: a review takes longer than a site holds a download open.

use std::{
    fs::File,
    io::{Seek, Write},
};

use anyhow::{Context, Result, ensure};
use outpost_protocol::display_text;
use reqwest::{Client, StatusCode, header::ACCEPT};
use serde::Deserialize;
use url::Url;

use super::source::GameSource;
use crate::cli::web::{self, LichessArgs};

const MAX_DOWNLOAD_BYTES: u64 = 1 << 30;
/// Lichess leaves out the other variants itself, so that they do not count towards `max`.
const CHESS_PERF_TYPES: &str = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";

#[derive(clap::Args)]
#[group(id = "online")]
pub struct Args {
    /// Review this player's latest games on Lichess
    #[arg(long, value_name = "USER", value_parser = user_name)]
    lichess: Option<String>,
    /// Review this player's latest games on chess.com
    #[arg(long, value_name = "USER", value_parser = user_name)]
    chesscom: Option<String>,
    /// How many games to take from each site
    #[arg(long, env = "OUTPOST_MAX_GAMES", default_value_t = 10, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max: u32,
    /// An address at which the sites can reach you [default: the hub's]
    #[arg(long, env = "OUTPOST_CONTACT")]
    contact: Option<String>,
    #[command(flatten)]
    site: LichessArgs,
    /// The address of chess.com's API
    #[arg(long, env = "CHESSCOM_URL", default_value = "https://api.chess.com", value_name = "URL")]
    chesscom_url: Url,
}

fn user_name(text: &str) -> Result<String, &'static str> {
    let name = text.trim().trim_start_matches('@');
    let is_plain = name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b));
    if is_plain && (1..=64).contains(&name.len()) {
        Ok(name.to_ascii_lowercase())
    } else {
        Err("a user name has only letters, digits, `_` and `-`")
    }
}

impl Args {
    pub fn is_empty(&self) -> bool {
        self.lichess.is_none() && self.chesscom.is_none()
    }

    pub async fn download(&self, hub: &str) -> Result<Vec<GameSource>> {
        let http = || {
            web::client(self.contact.as_deref().unwrap_or(hub))
                .read_timeout(web::READ_TIMEOUT)
                .build()
        };
        let mut sources = Vec::new();
        if let Some(user) = &self.lichess {
            sources.push(source("Lichess", user, self.lichess_games(&http()?, user).await)?);
        }
        if let Some(user) = &self.chesscom {
            sources.push(source("chess.com", user, self.chesscom_games(&http()?, user).await)?);
        }
        Ok(sources)
    }

    async fn lichess_games(&self, http: &Client, user: &str) -> Result<File> {
        let mut request = http
            .get(web::route(self.site.url()?, &["api", "games", "user", user]))
            .query(&[("max", &*self.max.to_string()), ("clocks", "true"), ("opening", "true")])
            .query(&[("perfType", CHESS_PERF_TYPES)])
            .header(ACCEPT, "application/x-chess-pgn");
        if let Some(token) = &self.site.lichess_token {
            request = request.bearer_auth(token.expose());
        }
        let mut response = web::send(request).await?;
        let mut file = tempfile::tempfile()?;
        while let Some(chunk) = response.chunk().await? {
            append(&mut file, &chunk)?;
        }
        Ok(file)
    }

    /// Newest first, a month at a time.
    async fn chesscom_games(&self, http: &Client, user: &str) -> Result<File> {
        let games = web::route(&self.chesscom_url, &["pub", "player", user, "games"]);
        let get = |path: &[&str]| web::send(http.get(web::route(&games, path)));
        let Archives { archives } = web::json(get(&["archives"]).await?).await?;
        let mut file = tempfile::tempfile()?;
        let mut wanted = self.max;
        for archive in archives.iter().rev() {
            // Only the date is taken from the site's link, so no answer can send us elsewhere.
            let mut date: Vec<&str> = archive.trim_end_matches('/').rsplit('/').take(2).collect();
            date.reverse();
            let month: Month = match get(&date).await {
                Err(error) if web::status(&error) == Some(StatusCode::NOT_FOUND) => {
                    let month = display_text(&date.join("/"), 20);
                    eprintln!("warning: chess.com lists {month} but does not have it: skipped");
                    continue;
                }
                answer => web::json(answer?).await?,
            };
            for game in month.games.into_iter().rev() {
                match game.into_pgn() {
                    Ok(pgn) => {
                        append(&mut file, format!("{pgn}\n\n").as_bytes())?;
                        wanted -= 1;
                    }
                    Err(reason) => eprintln!("skipped: {}", display_text(&reason, 300)),
                }
                if wanted == 0 {
                    return Ok(file);
                }
            }
        }
        Ok(file)
    }
}

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<ArchivedGame>,
}

#[derive(Deserialize)]
struct ArchivedGame {
    url: Option<String>,
    rules: Option<String>,
    pgn: Option<String>,
}

impl ArchivedGame {
    fn into_pgn(self) -> Result<String, String> {
        let name = self.url.as_deref().unwrap_or("a game on chess.com");
        match self.rules.as_deref() {
            None | Some("chess" | "chess960" | "oddschess") => {
                self.pgn.ok_or_else(|| format!("{name}: it has no PGN"))
            }
            Some(rules) => {
                Err(format!("{name}: it is {rules}, and only chess and Chess960 can be reviewed"))
            }
        }
    }
}

fn append(file: &mut File, bytes: &[u8]) -> Result<()> {
    file.write_all(bytes)?;
    ensure!(file.stream_position()? <= MAX_DOWNLOAD_BYTES, "they are over 1 GiB: lower --max");
    Ok(())
}

fn source(site: &str, user: &str, download: Result<File>) -> Result<GameSource> {
    let meaning = match download.as_ref().err().and_then(web::status) {
        Some(StatusCode::NOT_FOUND) => format!("{site} has no player {user}"),
        Some(StatusCode::FORBIDDEN) => format!("{site} may want an email address in --contact"),
        _ => format!("cannot get the games of {user} from {site}"),
    };
    let mut file = download.context(meaning)?;
    file.rewind()?;
    Ok(GameSource::downloaded(format!("{user} on {site}"), file))
}
