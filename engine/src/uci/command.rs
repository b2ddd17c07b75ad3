//! Parsing commands.

use std::{sync::Arc, time::Duration};

use crate::board::{GameState, Position, PositionError};
use crate::search::{Signals, ThinkingLimits};

/// Longer than any game, and short enough for every calculation with it.
const MAX_MILLISECONDS: u64 = 1 << 40;
const MAX_PERFT_DEPTH: u64 = 20;

pub enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption { name: String, value: String },
    Position(Result<Box<GameState>, CommandError>),
    Go(Result<Box<GoParameters>, CommandError>, Arc<Signals>),
    Stop,
    PonderHit,
    Quit,
    Unknown(String),
}

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("position needs 'startpos' or 'fen'")]
    NoPosition,
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("'{text}' is not a legal move in {fen}")]
    IllegalMove { text: String, fen: String },
    #[error("{name} needs a whole number, not '{text}'")]
    Number { name: String, text: String },
}

/// The arguments of `go`.
#[derive(Default)]
pub struct GoParameters {
    /// Those that need no position.
    pub limits: ThinkingLimits,
    /// By colour.
    pub remaining: [Option<Duration>; 2],
    pub increment: [Duration; 2],
    pub moves_to_go: Option<u32>,
    pub searchmoves: Vec<String>,
    pub infinite: bool,
    pub ponder: bool,
    pub perft: Option<u8>,
}

impl Command {
    /// None for a blank line. As UCI asks, unknown words before a command are skipped.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('\u{feff}');
        let words: Vec<&str> = line.split_whitespace().collect();
        let first = words.first()?;
        let known = (0..words.len()).find_map(|at| Self::known(words[at], &words[at + 1..], line));
        Some(known.unwrap_or_else(|| Self::Unknown((*first).into())))
    }

    fn known(word: &str, arguments: &[&str], line: &str) -> Option<Self> {
        Some(match word {
            "uci" => Self::Uci,
            "isready" => Self::IsReady,
            "ucinewgame" => Self::NewGame,
            "setoption" => set_option(arguments, line),
            "position" => Self::Position(game(arguments).map(Box::new)),
            "go" => {
                let ponder = arguments.contains(&"ponder");
                let signals = if ponder { Signals::pondering() } else { Signals::default() };
                Self::Go(go(arguments).map(Box::new), Arc::new(signals))
            }
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "quit" => Self::Quit,
            _ => return None,
        })
    }
}

fn set_option(arguments: &[&str], line: &str) -> Command {
    let mut words = arguments.iter().skip_while(|&&word| word == "name");
    let name: Vec<&str> = words.by_ref().take_while(|&&word| word != "value").copied().collect();
    // A path keeps its own spacing, so the value is cut from the line.
    let start = words.next().map_or(line.len(), |word| word.as_ptr().addr() - line.as_ptr().addr());
    Command::SetOption { name: name.join(" "), value: line[start..].trim_end().into() }
}

fn game(arguments: &[&str]) -> Result<GameState, CommandError> {
    let mut parts = arguments.splitn(2, |&word| word == "moves");
    let mut game = GameState::new(match parts.next() {
        Some(["startpos"]) => Position::default(),
        Some(["fen", fen @ ..]) => fen.join(" ").parse()?,
        _ => return Err(CommandError::NoPosition),
    });
    for &text in parts.flatten() {
        let position = game.position();
        let illegal = || CommandError::IllegalMove { text: text.into(), fen: position.to_string() };
        game.play(position.parse_move(text).ok_or_else(illegal)?);
    }
    Ok(game)
}

fn go(arguments: &[&str]) -> Result<GoParameters, CommandError> {
    let (mut go, mut words, mut lists_moves) =
        (GoParameters::default(), arguments.iter().copied(), false);
    while let Some(word) = words.next() {
        let mut number = || count(word, words.next().unwrap_or_default());
        let time = |milliseconds: u64| Duration::from_millis(milliseconds.min(MAX_MILLISECONDS));
        let small = |number: u64| i32::try_from(number).unwrap_or(i32::MAX);
        match word {
            "depth" => go.limits.depth = Some(small(number()?)),
            "nodes" => go.limits.nodes = Some(number()?),
            "movetime" => go.limits.movetime = Some(time(number()?)),
            "mate" => go.limits.mate = Some(small(number()?)),
            "wtime" => go.remaining[0] = Some(time(number()?)),
            "btime" => go.remaining[1] = Some(time(number()?)),
            "winc" => go.increment[0] = time(number()?),
            "binc" => go.increment[1] = time(number()?),
            "movestogo" => {
                go.moves_to_go = Some(small(number()?) as u32).filter(|&moves| moves > 0)
            }
            "perft" => go.perft = Some(number()?.min(MAX_PERFT_DEPTH) as u8),
            "infinite" => go.infinite = true,
            "ponder" => go.ponder = true,
            "searchmoves" => lists_moves = true,
            _ if lists_moves => go.searchmoves.push(word.into()),
            _ => {}
        }
    }
    Ok(go)
}

/// Some interfaces send a negative time for an overdrawn clock, which reads as 0.
fn count(name: &str, text: &str) -> Result<u64, CommandError> {
    let number = text.parse::<i128>().map(|number| number.clamp(0, u64::MAX.into()) as u64);
    number.map_err(|_| CommandError::Number { name: name.into(), text: text.into() })
}
