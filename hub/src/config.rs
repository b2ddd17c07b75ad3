//! What an administrator can set, and the defaults that follow from it.

mod jobs;
mod nats;
mod origin;
mod portal;
mod puzzles;
mod rooms;
mod uploads;

use std::{
    ffi::OsString,
    net::{IpAddr, Ipv4Addr},
    path::PathBuf,
    time::Duration,
};

use anyhow::Context;
use clap::{ArgAction, Args, builder::BoolishValueParser, value_parser};
use ipnet::IpNet;
use outpost_hub_core::BudgetPolicy;
use outpost_protocol::Secret;
use tracing::level_filters::LevelFilter;
use url::Url;

pub use self::{
    jobs::JobSettings, nats::NatsServers, origin::Origin, portal::PortalSettings,
    puzzles::PuzzleSettings, rooms::RoomSettings, uploads::UploadSettings,
};
use crate::store::{Location, Server};

/// This release, as clients and nodes are told it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

const DAISYCHESS_APPS: &str = "https://app.daisychess.org,capacitor://app.daisychess.org";

/// The hub's settings.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Hub", about = None, long_about = None)]
pub struct Settings {
    /// The address to listen on; 0.0.0.0 serves other machines
    #[arg(long, env = "HOST", value_name = "IP", default_value = "127.0.0.1", value_parser = host)]
    pub host: IpAddr,

    /// The port to listen on; 0 picks a free one
    #[arg(long, env = "PORT", default_value_t = 8580)]
    pub port: u16,

    /// Where the hub keeps its files [default: outpost in the platform's data folder]
    #[arg(long, env = "DATA_DIR", value_name = "DIR", global = true)]
    pub data_dir: Option<PathBuf>,

    /// The SQLite database [default: hub.sqlite in the data folder]
    #[arg(long, env = "HUB_STORE_PATH", value_name = "FILE", global = true)]
    pub hub_store_path: Option<PathBuf>,

    /// Keep the store in PostgreSQL instead: postgres://USER:PASSWORD@HOST/DATABASE
    #[arg(long, env = "DATABASE_URL", value_name = "URL", hide_env_values = true, global = true)]
    database_url: Option<Secret>,

    /// Act as one with the other hubs of DATABASE_URL, through these servers: nats://HOST,...
    #[arg(long, env = "NATS_URL", value_name = "URL,...", hide_env_values = true)]
    nats_url: Option<Secret>,

    /// The address at which people reach the hub, such as https://chess.example.org
    #[arg(long, env = "PUBLIC_ORIGIN", value_name = "ORIGIN", value_parser = Origin::web)]
    pub public_origin: Option<Origin>,

    /// Sites, besides the hub's own, whose pages may open sockets
    #[arg(long, env = "ALLOWED_ORIGINS", value_name = "ORIGIN,...", default_value = DAISYCHESS_APPS,
        value_parser = list::<Origin>)]
    pub allowed_origins: CommaSeparated<Origin>,

    /// The address that nodes are told to use, if it is not the public origin's /link
    #[arg(long, env = "LINK_URL", value_name = "URL")]
    pub link_url: Option<Url>,

    /// Addresses or networks of the proxies whose X-Forwarded-For is believed
    #[arg(long, env = "TRUSTED_PROXIES", value_name = "IP[/BITS],...", default_value = "",
        hide_default_value = true, value_parser = proxies)]
    pub trusted_proxies: CommaSeparated<IpNet>,

    /// One shared token for the built-in node
    #[arg(long, env = "ACCESS_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    access_token: Option<Secret>,

    /// A bearer token that opens /metrics and /health/detail to other machines
    #[arg(long, env = "METRICS_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    metrics_token: Option<Secret>,

    /// Run a node inside the hub
    #[arg(long, env = "LOCAL_NODE", value_name = "on|off", default_value = "on", action = ArgAction::Set,
        value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub local_node: bool,

    /// Let guests use the pool [default: on only while the hub serves its own machine alone]
    #[arg(long, env = "PUBLIC_ANALYSIS", value_name = "on|off", num_args = 0..=1, default_missing_value = "on",
        value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    public_analysis: Option<bool>,

    /// Limit how fast each address and socket may ask; off is for benchmarks
    #[arg(long, env = "RATE_LIMITS", value_name = "on|off", default_value = "on", action = ArgAction::Set,
        value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub rate_limits: bool,

    /// Pool time per day for each operator and each guest address, in thread-minutes
    #[arg(long = "pool-daily-budget-min", env = "POOL_DAILY_BUDGET_MIN", value_name = "MINUTES",
        default_value = "30", value_parser = minutes)]
    pub pool_daily_budget: Duration,

    /// Let jobs whose budget is spent go on when the pool has nothing else to do
    #[arg(long, env = "POOL_IDLE_WORK", value_name = "on|off", default_value = "on", action = ArgAction::Set,
        value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pool_idle_work: bool,

    /// The size at which the least recently used stored results go; 0 keeps none
    #[arg(long, env = "RESULT_STORE_MB", value_name = "MB", default_value_t = 256)]
    pub result_store_mb: u32,

    /// Folders of Syzygy tablebases, separated as in PATH
    #[arg(
        long,
        env = "SYZYGY_PATH",
        value_name = "DIR",
        default_value = "",
        hide_default_value = true
    )]
    pub syzygy_path: OsString,

    /// Guests' open sessions from one address
    #[arg(long, env = "MAX_SESSIONS_PER_IP", value_name = "N", default_value_t = 16)]
    pub max_sessions_per_ip: usize,

    /// Open sessions on one socket
    #[arg(long, env = "MAX_SESSIONS_PER_CONNECTION", value_name = "N", default_value_t = 8,
        value_parser = value_parser!(u32).range(1..=16))]
    pub max_sessions_per_connection: u32,

    /// Connected nodes, besides the built-in one
    #[arg(long, env = "MAX_NODES", value_name = "N", default_value_t = 2000)]
    pub max_nodes: usize,

    /// Open connections of every kind
    #[arg(long, env = "MAX_CONNECTIONS", value_name = "N", default_value_t = 20_000,
        value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub max_connections: u32,

    /// How long a session with no search stays open
    #[arg(long = "session-idle-ms", env = "SESSION_IDLE_MS", value_name = "MS", default_value = "300000",
        value_parser = milliseconds)]
    pub session_idle: Duration,

    /// How often the hub and its nodes ping each other; silence for 2.5 times as long ends a link
    #[arg(long = "heartbeat-ms", env = "HEARTBEAT_MS", value_name = "MS", default_value = "10000",
        value_parser = milliseconds)]
    pub heartbeat: Duration,

    /// off, error, warn, info, debug or trace
    #[arg(long, env = "LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub log_level: LevelFilter,

    #[command(flatten)]
    pub jobs: JobSettings,

    #[command(flatten)]
    pub rooms: RoomSettings,

    #[command(flatten)]
    pub uploads: UploadSettings,

    #[command(flatten)]
    pub portal: PortalSettings,

    #[command(flatten)]
    pub puzzles: PuzzleSettings,

    #[command(flatten)]
    pub node: outpost_node::Settings,
}

/// A comma-separated value. The alias keeps clap from reading `Vec` as a repeated flag.
type CommaSeparated<T> = Vec<T>;

impl Settings {
    /// Where the store is.
    pub fn store(&self) -> anyhow::Result<Location> {
        match self.database_url.as_ref().filter(|url| !url.expose().is_empty()) {
            Some(url) => Server::parse(url).map(Location::Server),
            None => self.store_path().map(Location::File),
        }
    }

    /// Where NATS is, if this hub is one of several.
    pub fn nats(&self) -> anyhow::Result<Option<NatsServers>> {
        let Some(url) = self.nats_url.as_ref().filter(|url| !url.expose().is_empty()) else {
            return Ok(None);
        };
        let shares_a_store = matches!(self.store()?, Location::Server(_));
        anyhow::ensure!(
            shares_a_store,
            "NATS_URL needs DATABASE_URL: hubs share one PostgreSQL store"
        );
        NatsServers::parse(url).map(Some)
    }

    /// The SQLite file, which is the store unless `DATABASE_URL` is set.
    pub fn store_path(&self) -> anyhow::Result<PathBuf> {
        match &self.hub_store_path {
            Some(path) => Ok(path.clone()),
            None => Ok(self.data_folder()?.join("hub.sqlite")),
        }
    }

    /// The folder for the hub's files.
    pub fn data_folder(&self) -> anyhow::Result<PathBuf> {
        let default = || Some(dirs::data_dir()?.join("outpost"));
        self.data_dir.clone().or_else(default).context("this user has no data folder: set DATA_DIR")
    }

    /// The settings of the built-in node.
    pub fn built_in_node(&self) -> outpost_node::Settings {
        self.node.clone().for_hub(self.data_folder().ok())
    }

    /// `ACCESS_TOKEN`, unless it is empty.
    pub fn access_token(&self) -> Option<&Secret> {
        self.access_token.as_ref().filter(|token| !token.expose().is_empty())
    }

    /// `METRICS_TOKEN`, unless it is empty.
    pub fn metrics_token(&self) -> Option<&Secret> {
        self.metrics_token.as_ref().filter(|token| !token.expose().is_empty())
    }

    /// Whether nothing suggests that another machine can reach the hub.
    pub fn serves_only_this_machine(&self) -> bool {
        self.host.is_loopback() && self.public_origin.is_none() && self.trusted_proxies.is_empty()
    }

    /// Whether a client with no token may use the pool.
    pub fn serves_guests(&self) -> bool {
        self.public_analysis
            .unwrap_or(self.serves_only_this_machine() && self.access_token().is_none())
    }

    /// What the dispatcher needs of all this.
    pub fn policy(&self) -> BudgetPolicy {
        let daily_budget = self.pool_daily_budget;
        BudgetPolicy {
            daily_budget,
            guest_budget: (!self.serves_only_this_machine()).then_some(daily_budget),
            idle_work: self.pool_idle_work,
        }
    }
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    match text.trim() {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        text => text
            .trim_matches(['[', ']'])
            .parse()
            .or(Err("expected an IP address, such as 127.0.0.1 or 0.0.0.0")),
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|item| !item.is_empty())
}

fn list<T: std::str::FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
    items(text).map(str::parse).collect()
}

fn proxies(text: &str) -> Result<Vec<IpNet>, String> {
    let network = |item: &str| item.parse().or_else(|_| item.parse::<IpAddr>().map(IpNet::from));
    items(text)
        .map(|item| network(item).map_err(|_| format!("`{item}` is not an address or a network")))
        .collect()
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.trim().parse::<f64>().ok();
    minutes
        .and_then(|m| Duration::try_from_secs_f64(m * 60.0).ok())
        .ok_or("expected a number of minutes, 0 or more")
}

/// Reads a setting that is a time of 100 ms to a day.
pub fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    let ms = text.trim().parse().ok().filter(|ms| (100..=86_400_000).contains(ms));
    ms.map(Duration::from_millis).ok_or("expected 100 to 86400000 milliseconds")
}
