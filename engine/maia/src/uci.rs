//! The part of Lc0's UCI that Maia needs. Every `go` is one node, whatever its limits.

use std::{
    io::{self, BufRead, BufWriter, Write},
    path::Path,
    process::ExitCode,
    time::Instant,
};

use shakmaty::{CastlingMode, Move, uci::UciMove};

use crate::{history::PositionHistory, network::MaiaNetwork};

/// Lc0's default, and so the one behind most published Maia figures.
const DEFAULT_TEMPERATURE: f32 = 1.359;

/// Speaks UCI on standard input and output until `quit` or the end of input.
pub fn run_uci(weights: &Path) -> ExitCode {
    match speak_uci(weights, io::stdin().lock(), BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}

/// Answers each command of `input` on `output`. As with Lc0, weights that do not load are an
/// `error` line in answer to `go`.
pub fn speak_uci(weights: &Path, input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut session = MaiaSession {
        network: MaiaNetwork::load(weights)
            .map_err(|error| format!("{}: {error}", weights.display())),
        history: Some(PositionHistory::default()),
        temperature: DEFAULT_TEMPERATURE,
        verbose: false,
        castling: CastlingMode::Standard,
    };
    for line in input.split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let answer = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["quit"] => break,
            ref words => session.answer(words),
        };
        output.write_all(answer.unwrap_or_else(|error| format!("error {error}\n")).as_bytes())?;
        output.flush()?;
    }
    Ok(())
}

struct MaiaSession {
    network: Result<MaiaNetwork, String>,
    /// None after a bad `position`: Lc0 would answer for the one before.
    history: Option<PositionHistory>,
    temperature: f32,
    verbose: bool,
    castling: CastlingMode,
}

impl MaiaSession {
    fn answer(&mut self, command: &[&str]) -> Result<String, String> {
        match command {
            ["uci"] => return Ok(greeting()),
            ["isready"] => return Ok("readyok\n".to_owned()),
            ["go", limits @ ..] => return self.go(limits),
            ["setoption", "name", name, "value", value] => self.set_option(name, value)?,
            ["position", words @ ..] => {
                self.history = None;
                self.history =
                    Some(PositionHistory::parse(words).map_err(|error| error.to_string())?);
            }
            _ => {}
        }
        Ok(String::new())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name.to_lowercase().as_str() {
            "verbosemovestats" => self.verbose = value == "true",
            "uci_chess960" => self.castling = CastlingMode::from_chess960(value == "true"),
            "policytemperature" => {
                let temperature = value.parse().ok().filter(|t| (0.1..=10.0).contains(t));
                self.temperature = temperature.ok_or("PolicyTemperature must be from 0.1 to 10")?;
            }
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, limits: &[&str]) -> Result<String, String> {
        let began = Instant::now();
        let network = self.network.as_mut().map_err(|error| error.clone())?;
        let history = self.history.as_ref().ok_or("the last position was refused")?;
        let prediction = network.predict(history, self.temperature);

        let listed = limits.iter().skip_while(|&&word| word != "searchmoves").skip(1);
        let allowed: Vec<Move> = listed
            .filter_map(|word| word.parse::<UciMove>().ok()?.to_move(history.current()).ok())
            .collect();
        let mut moves = prediction.moves.iter().map(|&(m, _)| m);
        let Some(best) = moves.rfind(|m| allowed.is_empty() || allowed.contains(m)) else {
            return Ok("bestmove (none)\n".to_owned());
        };
        let best = best.to_uci(self.castling);
        let (time, cp) = (began.elapsed().as_millis(), prediction.odds.centipawns());
        let mut answer =
            format!("info depth 1 seldepth 1 time {time} nodes 1 score cp {cp} pv {best}\n");
        for (m, p) in prediction.moves.iter().filter(|_| self.verbose) {
            let uci = m.to_uci(CastlingMode::Chess960);
            answer += &format!("info string {uci} (P: {:5.2}%)\n", p * 100.0);
        }
        Ok(answer + &format!("bestmove {best}\n"))
    }
}

fn greeting() -> String {
    format!(
        "id name Outpost Maia {}\n\
         option name VerboseMoveStats type check default false\n\
         option name PolicyTemperature type string default {DEFAULT_TEMPERATURE}\n\
         option name UCI_Chess960 type check default false\n\
         uciok\n",
        env!("CARGO_PKG_VERSION")
    )
}
