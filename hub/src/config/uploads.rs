//! The limits on the reviews that clients upload.

/// The review store's settings.
#[derive(Debug, Clone, clap::Args)]
#[group(id = "review_store_settings")]
#[command(about = None, long_about = None)]
pub struct UploadSettings {
    /// Keep the reviews that DaisyChess clients upload
    #[arg(long, env = "REVIEW_STORE", default_value = "on", value_name = "on|off")]
    #[arg(action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new())]
    pub review_store: bool,
    /// The size at which the least recently used uploads go
    #[arg(long, env = "REVIEW_STORE_MAX_BYTES", default_value_t = 1_000_000_000, value_name = "N")]
    pub review_store_max_bytes: u64,
    /// Uploads from one address in a UTC day
    #[arg(long, env = "REVIEW_PUT_PER_IP_PER_DAY", default_value_t = 500, value_name = "N")]
    pub review_put_per_ip_per_day: u32,
}
