//! The command line.

mod admin;
mod backup;
mod check;
mod migrate;
mod restore;
mod serve;

use std::{io::IsTerminal, process::ExitCode};

use clap::{Parser, Subcommand};
use outpost_formats::settings::parse_command_line;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use self::serve::serve;
use crate::{config::Settings, openings, puzzles};

/// Routes chess analysis from clients to nodes. With no command, it serves.
#[derive(Debug, Parser)]
#[command(name = "outpost-hub", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Manage operators, nodes and tokens, beside a running hub or without one
    #[command(subcommand)]
    Admin(admin::Command),
    /// Make a consistent copy of the store, even while the hub runs
    Backup(backup::Command),
    /// Find mistakes in the settings, the proxy and the files; give it the hub's own settings
    Check,
    /// Download a Stockfish whose checksum is pinned, for the built-in node
    FetchStockfish {
        /// Such as 19 [default: the newest]
        #[arg(id = "wanted", value_name = "VERSION")]
        version: Option<outpost_node::StockfishVersion>,
    },
    /// Copy a stopped hub's SQLite store into the new PostgreSQL database at DATABASE_URL
    Migrate(migrate::Command),
    /// Manage the named openings that the board shows
    #[command(subcommand)]
    Openings(openings::Command),
    /// Import puzzles for the board, beside a running hub or without one
    #[command(subcommand)]
    Puzzles(puzzles::Command),
    /// Replace a stopped hub's store with a backup, keeping what was revoked since
    Restore(restore::Command),
}

/// Runs `outpost-hub`.
pub fn main() -> ExitCode {
    // An empty list allows no other site, where the default allows some.
    let cli: Cli = parse_command_line(&["ALLOWED_ORIGINS"]);
    start_logging(cli.settings.log_level);
    #[allow(deprecated, reason = "ring builds without a C++ toolchain")]
    rustls::crypto::ring::default_provider().install_default().ok();

    let runtime = tokio::runtime::Runtime::new().map_err(anyhow::Error::from);
    match runtime.and_then(|runtime| runtime.block_on(run(cli))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(Cli { command, json, settings }: Cli) -> anyhow::Result<()> {
    match command {
        None => serve(settings).await,
        Some(Command::Admin(command)) => admin::run(command, &settings, json).await,
        Some(Command::Check) => check::run(&settings, json).await,
        Some(Command::FetchStockfish { version }) => {
            outpost_node::fetch_stockfish(&settings.built_in_node().stockfish, version, json).await
        }
        Some(Command::Migrate(command)) => migrate::run(command, &settings, json).await,
        Some(Command::Puzzles(command)) => puzzles::run(command, &settings, json).await,
        Some(Command::Openings(command)) => openings::run(command, &settings, json).await,
        Some(Command::Restore(command)) => restore::run(command, &settings, json).await,
        Some(Command::Backup(command)) => backup::run(command, &settings, json).await,
    }
}

fn start_logging(level: LevelFilter) {
    // Libraries stay at `warn`: their debug output has frames, and so tokens and positions.
    let ours = ["outpost_hub", "outpost_node"].map(|target| (target, level));
    let filter = Targets::new().with_default(level.min(LevelFilter::WARN)).with_targets(ours);
    // The text of each query, without its values.
    let sql = (level == LevelFilter::TRACE).then_some(("sqlx::query", LevelFilter::DEBUG));
    let filter = filter.with_targets(sql);
    let format = tracing_subscriber::fmt::layer()
        .with_target(false)
        .with_ansi(std::io::stderr().is_terminal())
        .with_writer(std::io::stderr);
    tracing_subscriber::registry().with(format).with(filter).init();
}
