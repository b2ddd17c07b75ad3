//! What an owner can set. [`crate::resources`] fills in what they leave out.

use std::path::PathBuf;

use clap::{Args, ValueEnum, builder::BoolishValueParser, value_parser};

use crate::{StockfishSettings, machine, pool::Hours, resources::MIN_MEMORY_MB};

const MAX_CORES: i64 = 1024;

/// A node's settings, apart from its hub and token.
#[derive(Debug, Clone, Args)]
#[group(skip)]
#[command(next_help_heading = "Node", about = None, long_about = None)]
pub struct Settings {
    /// Lend this node to the hub's pool [default: off; on for a hub's own node]
    #[arg(long, env = "NODE_POOL", value_name = "on|off", value_parser = BoolishValueParser::new(),
        num_args = 0..=1, default_missing_value = "on", hide_possible_values = true)]
    pub(crate) node_pool: Option<bool>,

    /// Slots that the pool may fill [default: all]
    #[arg(long, env = "NODE_POOL_SLOTS", value_name = "N",
        value_parser = value_parser!(u32).range(1..=MAX_CORES))]
    pub(crate) node_pool_slots: Option<u32>,

    /// Local hours in which the pool may use this node, such as 22-7 or 9:30-12,14-17
    /// [default: always]
    #[arg(long, env = "NODE_POOL_HOURS", value_name = "HOURS")]
    pub(crate) node_pool_hours: Option<Hours>,

    /// CPU seconds that the pool may use in an hour [default: no limit]
    #[arg(long, env = "NODE_POOL_CPU_SECONDS", value_name = "SECONDS",
        value_parser = value_parser!(u32).range(1..))]
    pub(crate) node_pool_cpu_seconds: Option<u32>,

    /// Serve only the pool: every search counts against its slots, hours and CPU seconds, whatever
    /// the hub calls it [default: off]
    #[arg(long, env = "NODE_POOL_ONLY", value_name = "on|off", value_parser = BoolishValueParser::new(),
        num_args = 0..=1, default_missing_value = "on", hide_possible_values = true)]
    node_pool_only: Option<bool>,

    /// Take the jobs of people whose pool budget is spent, when there is nothing else to do
    /// [default: on]
    #[arg(long, env = "NODE_IDLE_WORK", value_name = "on|off", value_parser = BoolishValueParser::new(),
        num_args = 0..=1, default_missing_value = "on", hide_possible_values = true)]
    pub(crate) node_idle_work: Option<bool>,

    /// Threads that may search at once, over all engines [default: the machine's or its cgroup's
    /// cores; one fewer for a hub's own node]
    #[arg(long, env = "NODE_CPUS", value_name = "N",
        value_parser = value_parser!(u32).range(1..=MAX_CORES))]
    pub(crate) node_cpus: Option<u32>,

    /// Memory for all engines together [default: a quarter of the machine's, or three quarters of
    /// its cgroup's]
    #[arg(long, env = "NODE_MEMORY_MB", value_name = "MB",
        value_parser = value_parser!(u32).range(i64::from(MIN_MEMORY_MB)..))]
    pub(crate) node_memory_mb: Option<u32>,

    /// Scheduling priority of the engines [default: lowest for the pool and normal for your own
    /// searches; normal for a hub's own node]
    #[arg(long, env = "NODE_PRIORITY", value_name = "LEVEL")]
    pub(crate) node_priority: Option<ProcessPriority>,

    /// A file that is touched every ten seconds while the link is up, for health checks
    #[arg(long, env = "NODE_HEALTH_FILE", value_name = "FILE")]
    pub(crate) node_health_file: Option<PathBuf>,

    /// Searches at once [default: one for each core]
    #[arg(long, env = "MAX_SESSIONS", value_name = "N",
        value_parser = value_parser!(u32).range(1..=MAX_CORES))]
    pub(crate) max_sessions: Option<u32>,

    /// Threads of one search [default: all the cores]
    #[arg(long, env = "MAX_THREADS", value_name = "N",
        value_parser = value_parser!(u32).range(1..=MAX_CORES))]
    pub(crate) max_threads: Option<u32>,

    /// Hash table of one search
    #[arg(long, env = "MAX_HASH_MB", value_name = "MB", default_value_t = 1024,
        value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_hash_mb: u32,

    /// Depth of one search
    #[arg(long, env = "MAX_DEPTH", value_name = "PLIES", default_value_t = 99,
        value_parser = value_parser!(u32).range(1..=245))]
    pub(crate) max_depth: u32,

    /// Lines of one search
    #[arg(long, env = "MAX_MULTIPV", value_name = "N", default_value_t = 10,
        value_parser = value_parser!(u32).range(1..=64))]
    pub(crate) max_multipv: u32,

    /// Time of one search
    #[arg(long, env = "MAX_MOVETIME_MS", value_name = "MS", default_value_t = 600_000,
        value_parser = value_parser!(u64).range(100..=86_400_000))]
    pub(crate) max_movetime_ms: u64,

    /// How long an idle engine keeps its process and memory
    #[arg(long, env = "ENGINE_IDLE_MS", value_name = "MS", default_value_t = 300_000)]
    pub(crate) engine_idle_ms: u64,

    /// A JSON file that lists engines, in place of looking for Stockfish on PATH
    #[arg(long, env = "ENGINES_CONFIG", value_name = "FILE")]
    pub(crate) engines_config: Option<PathBuf>,

    /// Offer Maia [default: on if its folder exists]
    #[arg(long, env = "MAIA", value_name = "on|off", value_parser = BoolishValueParser::new(),
        num_args = 0..=1, default_missing_value = "on", hide_possible_values = true)]
    pub(crate) maia: Option<bool>,

    /// The folder of maia-1100.pb.gz to maia-1900.pb.gz [default: outpost/maia in the platform's
    /// data folder]
    #[arg(long, env = "MAIA_DIR", value_name = "DIR")]
    pub(crate) maia_dir: Option<PathBuf>,

    /// Maia processes at once, over all levels
    #[arg(long, env = "MAIA_MAX_PROCESSES", value_name = "N", default_value_t = 3,
        value_parser = value_parser!(u32).range(1..=MAX_CORES))]
    pub(crate) maia_max_processes: u32,

    /// Its downloaded builds of Stockfish.
    #[command(flatten)]
    pub stockfish: StockfishSettings,
}

impl Settings {
    /// Fills in the defaults of a hub's built-in node: it is in the pool, gets a fair share of a
    /// busy machine, and leaves the hub a core where there is more than one.
    #[must_use]
    pub fn for_hub(mut self, data_folder: Option<PathBuf>) -> Self {
        let stockfish = &mut self.stockfish.stockfish_dir;
        *stockfish = stockfish.take().or(data_folder.map(|folder| folder.join("stockfish")));
        self.node_priority.get_or_insert(ProcessPriority::Normal);
        self.node_pool.get_or_insert(true);
        self.node_cpus.get_or_insert_with(|| (machine::cores() - 1).max(1));
        self
    }

    pub(crate) fn serves_only_the_pool(&self) -> bool {
        self.node_pool_only == Some(true)
    }

    pub(crate) fn maia_folder(&self) -> Option<PathBuf> {
        self.maia_dir.clone().or_else(|| Some(dirs::data_dir()?.join("outpost").join("maia")))
    }
}

/// How the operating system ranks engines against other programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum ProcessPriority {
    Lowest,
    Normal,
}
