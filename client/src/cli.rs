//! The `outpost` and `outpost-uci` programs. This module is internal: it may change in any release.

mod analyse;
mod api;
mod bridged;
mod deepen;
mod durable;
mod engines;
mod explore;
mod game_summary;
mod jobs;
mod lichess;
mod login;
mod opponent;
mod position;
mod positions;
mod reconnect;
mod repertoire;
mod report;
mod review;
mod settings;
mod show;
mod tablebase;
mod uci;
mod web;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};
use outpost_formats::settings::parse_command_line;

use self::settings::SettingsArgs;

/// Analyse positions and review games on an Outpost hub.
#[derive(Parser)]
#[command(name = "outpost", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten, next_help_heading = "Hub")]
    settings: SettingsArgs,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Analyse one position
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Review whole games
    Review(Box<review::Args>),
    /// Analyse each position of a FEN or EPD file, as a job
    Positions(positions::Args),
    /// Find the errors and gaps in every line of a repertoire, as a job
    Repertoire(repertoire::Args),
    /// Grow a tree from one position, as a job; or look into one and steer it
    Deepen(deepen::Args),
    /// List what the games in the hub's library play in a position
    Explore(explore::Args),
    /// Show where a player's openings score worst, go wrong, or meet your repertoire
    Opponent(opponent::Args),
    /// Look an endgame up in the hub's tablebases
    Tablebase(position::PositionArgs),
    /// Follow, change and share the jobs that the hub runs for you
    Jobs(jobs::Args),
    /// Sum up a player's games in the hub's library
    Report(report::Args),
    /// List the results and accuracy of every player in the library or a job
    Players(report::TableArgs),
    /// Act as a UCI engine for a chess program
    Uci,
    /// Serve the hub's engines to the analysis board of your Lichess account
    Lichess(lichess::Args),
    /// List the engines that the hub offers you
    Engines,
    /// Check a token or setup link and save it for later commands
    Login(login::Args),
    /// Forget the saved token
    Logout,
}

/// Runs `outpost`.
pub fn outpost() -> ExitCode {
    let Cli { command, settings, json } = parse_command_line(&[]);
    run(async {
        match command {
            Command::Analyse(args) => analyse::run(args, &settings.resolve()?, json).await,
            Command::Review(args) => review::run(*args, settings.resolve()?, json).await,
            Command::Positions(args) => positions::run(args, &settings.resolve()?, json).await,
            Command::Repertoire(args) => repertoire::run(args, &settings.resolve()?, json).await,
            Command::Deepen(args) => deepen::run(args, &settings.resolve()?, json).await,
            Command::Explore(args) => explore::run(args, &settings.resolve()?, json).await,
            Command::Opponent(args) => opponent::run(args, &settings.resolve()?, json).await,
            Command::Tablebase(args) => tablebase::run(args, &settings.resolve()?, json).await,
            Command::Jobs(args) => jobs::run(args, &settings.resolve()?, json).await,
            Command::Report(args) => report::run(args, &settings.resolve()?, json).await,
            Command::Players(args) => report::players(args, &settings.resolve()?, json).await,
            Command::Uci => uci::run(settings.resolve()).await,
            Command::Lichess(args) => lichess::run(args, settings.resolve()?, json).await,
            Command::Engines => engines::run(&settings.resolve()?, json).await,
            Command::Login(args) => login::run(args, settings, json).await,
            Command::Logout => login::logout(&settings, json),
        }
    })
}

/// An Outpost hub as a UCI engine. Settings are also read from a file beside this program, with
/// its name and the extension `.conf`.
#[derive(Parser)]
#[command(name = "outpost-uci", version)]
struct UciCli {
    #[command(flatten)]
    settings: SettingsArgs,
}

/// Runs `outpost-uci`.
pub fn outpost_uci() -> ExitCode {
    run(uci::run(parse_command_line::<UciCli>(&[]).settings.resolve_beside_program()))
}

fn run(command: impl Future<Output = anyhow::Result<()>>) -> ExitCode {
    let result = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => {
            let result = runtime.block_on(command);
            // A thread may be blocked on standard input.
            runtime.shutdown_background();
            result
        }
        Err(error) => Err(error.into()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_has_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", show::explain(&error));
            ExitCode::FAILURE
        }
    }
}

/// As in `outpost review games.pgn | head`.
fn reader_has_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}
