//! The command line for an Outpost hub.

fn main() -> std::process::ExitCode {
    outpost_client::cli::outpost()
}
