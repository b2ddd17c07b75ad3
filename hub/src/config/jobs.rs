//! The limits on jobs.

/// The settings of jobs and their library.
#[derive(Debug, Clone, Copy, clap::Args)]
#[command(about = None, long_about = None)]
pub struct JobSettings {
    /// The jobs that one operator's tokens may keep; 0 switches jobs off
    #[arg(long, env = "MAX_JOBS", default_value_t = 1000, value_name = "N")]
    pub max_jobs: u64,
    /// The room that one operator's jobs and games may take in the store
    #[arg(long, env = "JOB_STORAGE_MB", default_value_t = 2000, value_name = "MB")]
    pub job_storage_mb: u64,
}
