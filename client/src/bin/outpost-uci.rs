//! `outpost uci` for chess programs that pass no arguments.

fn main() -> std::process::ExitCode {
    outpost_client::cli::outpost_uci()
}
