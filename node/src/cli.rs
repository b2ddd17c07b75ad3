//! The `outpost-node` program.

mod address;
mod autostart;
mod check;
mod configure;
mod fetch_maia;
mod prompt;
mod saved;
mod serve;
mod setup;
mod systemd;
mod upkeep;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use outpost_formats::settings::without_empty_variables;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

pub use self::upkeep::fetch_and_report as fetch_stockfish;
use self::{address::LinkSettings, saved::SavedSettings, upkeep::UpkeepSettings};
use crate::{NativeCommand, Settings, StockfishVersion, link::LinkFailure};

/// `EX_CONFIG`: the hub refuses the token, so a service manager should not start the node again.
const EXIT_REFUSED: u8 = 78;

/// Lends this machine's chess engines to an Outpost hub. With no command it runs until it is
/// stopped. A setting comes from its flag, else its variable, else the file that `configure` saves.
#[derive(Debug, Parser)]
#[command(name = "outpost-node", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// The file of saved settings [default: outpost/node.env in the platform's config folder]
    #[arg(long, env = "NODE_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,

    /// error, warn, info or debug
    #[arg(long, env = "LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,

    /// Print the command's result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    link: LinkSettings,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    upkeep: UpkeepSettings,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Save the hub and token, download the pool's Stockfish, and start
    Setup,
    /// Ask for the hub, token, cores, memory and pool, check them and save them
    Configure,
    /// Try every engine and the link, and say what to fix
    Check,
    /// Start the node now, and with the machine from now on
    Autostart,
    /// Print a hardened systemd unit for this node
    Systemd,
    /// Download a Stockfish whose checksum is pinned
    FetchStockfish {
        /// Such as 19 [default: the pool's, or else the newest]
        #[arg(id = "wanted", value_name = "VERSION")]
        version: Option<StockfishVersion>,
    },
    /// Install the latest release that UPDATE_KEY has signed
    Update,
    /// Download the nine Maia nets
    FetchMaia(fetch_maia::MaiaSource),
}

/// The whole of `outpost-node`.
pub fn main() -> ExitCode {
    crate::become_engine_if_asked();
    match parse().and_then(|(cli, saved)| execute(cli, saved)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            if error.is::<LinkFailure>() { EXIT_REFUSED.into() } else { ExitCode::FAILURE }
        }
    }
}

fn parse() -> Result<(Cli, SavedSettings)> {
    let command = without_empty_variables(Cli::command(), &[]).mut_args(|arg| arg.global(true));
    let first_pass = command.clone().get_matches();
    let may_be_new = matches!(first_pass.subcommand_name(), Some("configure" | "setup"));
    let saved = SavedSettings::load(first_pass.get_one::<PathBuf>("config").cloned(), may_be_new)?;
    let matches = saved.as_defaults_of(command)?.get_matches();
    Ok((Cli::from_arg_matches(&matches)?, saved))
}

fn execute(mut cli: Cli, saved: SavedSettings) -> Result<()> {
    // Only the node's own events: the libraries' debug output holds tokens and positions.
    let ours = Targets::new().with_target("outpost_node", cli.log_level);
    let format = fmt::layer().with_target(false).with_ansi(io::stderr().is_terminal());
    tracing_subscriber::registry().with(format.with_writer(io::stderr).with_filter(ours)).init();

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        match cli.command.take() {
            None => serve::run(&cli).await,
            Some(Command::Setup) => setup::run(cli, saved).await,
            Some(Command::Autostart) => autostart::run(&cli, &saved),
            Some(Command::FetchStockfish { version }) => {
                upkeep::fetch_stockfish(&cli, version).await
            }
            Some(Command::Update) => upkeep::update(&cli).await,
            Some(Command::Configure) => configure::run(&cli, saved).await,
            Some(Command::Check) => check::run(&cli, &saved).await,
            Some(Command::Systemd) => systemd::run(&cli, &saved),
            Some(Command::FetchMaia(source)) => fetch_maia::run(&cli, &source).await,
        }
    });
    // A name lookup that hangs must not delay the exit.
    runtime.shutdown_background();
    result
}

fn native_command() -> Result<NativeCommand> {
    NativeCommand::this_program().context("cannot find this program's own file")
}

#[test]
fn the_command_line_is_consistent() {
    Cli::command().debug_assert();
}
