//! Jobs and the library, through the HTTP API.

mod commands;
mod files;
mod library;
mod reports;
mod running;
mod surviving;

/// Three games: a mate, one with a move that cannot be played, and a short draw.
pub const GAMES: &str = r#"[Event "Club Ch"]
[Date "2024.03.09"]
[White "Müller, Jan"]
[Black "=Smith \"Jo\""]
[Result "0-1"]

1. f3 {hopeful} e5 2. g4 Qh4# 0-1

[Event "Broken"]

1. e4 e5 2. Ke3 *

[Event "Spring Open"]
[Date "2023.??.??"]
[White "Ann Lee"]
[Black "Jan Muller"]
[Result "1/2-1/2"]
[ECO "C44"]
[Opening "King's Knight"]

1. e4 e5 2. Nf3 Nc6 1/2-1/2
"#;

/// As many different games as asked for.
pub fn random_pgn(seed: u64, games: usize) -> String {
    let games = outpost_e2e::random_games(seed).take(games).map(|game| {
        let sans = game.truncated(0).san(&game.uci_moves());
        let sans: Vec<_> = sans.iter().map(ToString::to_string).collect();
        format!("[Event \"Random\"]\n\n{} *\n\n", sans.join(" "))
    });
    games.collect()
}
