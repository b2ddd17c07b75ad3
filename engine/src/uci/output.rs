//! Writing to the interface.

use std::fmt::{self, Display};

use crate::board::Move;
use crate::platform::{self, Instant};
use crate::search::{DepthResult, SearchProgress, score};

/// How a tablebase win is shown: above any evaluation, and less one for each ply to reach it.
const TABLEBASE_CENTIPAWNS: i32 = 20_000;
/// The evaluation at which half of the games are won, and the spread of the curve through it,
/// fitted to a thousand fast games.
const WIN_MIDPOINT: f64 = 70.0;
const WIN_SPREAD: f64 = 160.0;
const MAX_COMPLAINT_CHARS: usize = 300;

/// Writes whole lines at once.
pub fn say(text: impl Display) {
    platform::write(&format!("{text}\n"));
}

pub fn complain(problem: impl Display) {
    let problem = problem.to_string();
    let printable = problem.chars().filter(|letter| !letter.is_control());
    let text: String = printable.take(MAX_COMPLAINT_CHARS).collect();
    say(format_args!("info string error: {text}"));
}

/// How one search is reported.
pub struct Reporter {
    chess960: bool,
    show_wdl: bool,
    start: Instant,
    /// Whether `bestmove` waits for `stop` or `ponderhit`.
    may_linger: bool,
    /// The last iteration, which goes out with `bestmove` so that the reader wakes once.
    held: String,
}

impl Reporter {
    pub fn new(chess960: bool, show_wdl: bool, may_linger: bool) -> Self {
        Self { chess960, show_wdl, start: Instant::now(), may_linger, held: String::new() }
    }

    /// An iteration's lines go out together, with the next depth if there is one. That is how a
    /// reader knows that the iteration was finished.
    pub fn progress(&mut self, progress: &SearchProgress) {
        let text = fmt::from_fn(|f| match progress {
            SearchProgress::Finished { iteration, is_last: true } => self.lines(f, iteration, ""),
            SearchProgress::Finished { iteration, is_last: false } => {
                self.lines(f, iteration, "")?;
                write!(f, "\ninfo depth {}", iteration.depth + 1)
            }
            SearchProgress::Overtaken(iteration) => self.lines(f, iteration, " lowerbound"),
        });
        match progress {
            SearchProgress::Finished { is_last: true, .. } if !self.may_linger => {
                self.held = format!("{text}\n");
            }
            _ => say(text),
        }
    }

    fn lines(&self, f: &mut fmt::Formatter, iteration: &DepthResult, bound: &str) -> fmt::Result {
        let DepthResult { depth, selective_depth, nodes, tablebase_hits, .. } = *iteration;
        let (elapsed, hashfull) = (self.start.elapsed(), iteration.hash_fullness());
        let nps = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
        for (index, line) in iteration.lines.iter().enumerate() {
            let separator = if index == 0 { "" } else { "\n" };
            write!(f, "{separator}info depth {depth} seldepth {selective_depth}")?;
            write!(f, " multipv {} score {}{bound}", index + 1, uci_score(line.score))?;
            if self.show_wdl {
                let (win, loss) = (win_permille(line.score), win_permille(-line.score));
                write!(f, " wdl {win} {} {loss}", 1000 - win - loss)?;
            }
            write!(f, " nodes {nodes} nps {nps} hashfull {hashfull} tbhits {tablebase_hits}")?;
            write!(f, " time {} pv", elapsed.as_millis())?;
            line.moves.iter().try_for_each(|mv| write!(f, " {}", mv.uci(self.chess960)))?;
        }
        Ok(())
    }

    pub fn best_move(&self, line: &[Move]) {
        let (held, uci) = (&self.held, |mv: &Move| mv.uci(self.chess960));
        match line {
            [] => say("bestmove (none)"),
            [best] => say(format_args!("{held}bestmove {}", uci(best))),
            [best, reply, ..] => {
                say(format_args!("{held}bestmove {} ponder {}", uci(best), uci(reply)));
            }
        }
    }
}

fn uci_score(score: i32) -> impl Display {
    fmt::from_fn(move |f| match score::mate_in(score) {
        Some(moves) => write!(f, "mate {moves}"),
        None if score::is_decisive(score) => {
            let plies = score::TABLEBASE_WIN - score.abs();
            write!(f, "cp {}", score.signum() * (TABLEBASE_CENTIPAWNS - plies))
        }
        None => write!(f, "cp {score}"),
    })
}

fn win_permille(score: i32) -> i32 {
    (1000.0 / (1.0 + ((WIN_MIDPOINT - f64::from(score)) / WIN_SPREAD).exp())).round() as i32
}
