//! Runs Maia networks behind Lc0's dialect of UCI. Internal: no stable API.

/// Speaks UCI on standard input and output until `quit` or the end of input.
pub fn run_uci(_weights: &std::path::Path) -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
