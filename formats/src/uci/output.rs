//! One line of an engine's output. Unknown words are skipped, as UCI asks.

use outpost_protocol::{Score, Uci};

/// The largest count that the protocols carry.
const MAX_COUNT: u64 = (1 << 53) - 1;

/// One line from an engine.
#[derive(Debug, PartialEq)]
pub enum EngineOutput<'a> {
    /// The text of an `id name`.
    Name(&'a str),
    /// What follows `option`, for [`DeclaredOptions::declare`](super::DeclaredOptions::declare).
    Option(&'a str),
    /// The end of the handshake.
    UciOk,
    /// The answer to `isready`.
    ReadyOk,
    /// The progress of a search.
    Info(SearchInfo),
    /// The text of an `info string`.
    Note(&'a str),
    /// The move and the expected reply, where they are moves at all.
    BestMove(Vec<Uci>),
    /// Lc0's way of saying that no `bestmove` will come.
    Error(&'a str),
    /// Anything else.
    Other,
}

/// The fields of an `info` line, within the protocols' bounds. Its moves may be illegal.
#[derive(Debug, Default, PartialEq)]
pub struct SearchInfo {
    /// The iteration.
    pub depth: Option<u32>,
    /// The deepest ply reached.
    pub seldepth: Option<u32>,
    /// The line's rank, from 1.
    pub multipv: Option<u32>,
    /// For the side to move.
    pub score: Option<Score>,
    /// The score is only an upper or a lower bound.
    pub bound: bool,
    /// Nodes searched so far.
    pub nodes: Option<u64>,
    /// Nodes per second.
    pub nps: Option<u64>,
    /// Milliseconds spent so far.
    pub time: Option<u64>,
    /// The chances of a win, a draw and a loss, in thousandths.
    pub wdl: Option<[u16; 3]>,
    /// Positions found in tablebases.
    pub tbhits: Option<u64>,
    /// How full the hash table is, in thousandths.
    pub hashfull: Option<u16>,
    /// The line, up to the first word that is not a move.
    pub pv: Vec<Uci>,
}

impl<'a> EngineOutput<'a> {
    /// Reads a line, with or without its ending.
    pub fn parse(line: &'a str) -> Self {
        match first_word(line) {
            ("id", rest) if let ("name", name) = first_word(rest) => Self::Name(name),
            ("option", declaration) => Self::Option(declaration),
            ("uciok", _) => Self::UciOk,
            ("readyok", _) => Self::ReadyOk,
            ("info", rest) => match first_word(rest) {
                ("string", text) => Self::Note(text),
                _ => Self::Info(SearchInfo::parse(rest)),
            },
            ("bestmove", rest) => {
                let words = rest.split_ascii_whitespace().filter(|&word| word != "ponder");
                Self::BestMove(words.map_while(|word| word.parse().ok()).take(2).collect())
            }
            ("error", text) => Self::Error(text),
            _ => Self::Other,
        }
    }
}

/// The build that an `id name` stands for. The same search as WebAssembly is the same build.
pub fn build_name(id_name: &str) -> &str {
    id_name.trim_end_matches(" WASM")
}

/// The first word and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii();
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
    (&text[..end], text[end..].trim_ascii_start())
}

impl SearchInfo {
    fn parse(text: &str) -> Self {
        let mut info = Self::default();
        let mut words = text.split_ascii_whitespace().peekable();
        while let Some(word) = words.next() {
            let number = words.peek().and_then(|next| next.parse::<i64>().ok());
            let small = number.and_then(|n| u32::try_from(n).ok());
            let count = number.and_then(|n| u64::try_from(n).ok()).map(|n| n.min(MAX_COUNT));
            let signed = number.map(|n| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
            match word {
                "depth" => info.depth = small,
                "seldepth" => info.seldepth = small.map(|plies| plies.min(1000)),
                "multipv" => info.multipv = small,
                "cp" => info.score = signed.map(|cp| Score::Cp(cp).clamped()),
                "mate" => info.score = signed.map(|moves| Score::Mate(moves).clamped()),
                "lowerbound" | "upperbound" => info.bound = true,
                "nodes" => info.nodes = count,
                "nps" => info.nps = count,
                "time" => info.time = count,
                "tbhits" => info.tbhits = count,
                "hashfull" => info.hashfull = words.peek().copied().and_then(thousandths),
                "wdl" => {
                    let mut ahead = words.clone();
                    let mut chance = || ahead.next().and_then(thousandths);
                    info.wdl = chance().and_then(|win| Some([win, chance()?, chance()?]));
                }
                "pv" => {
                    while let Some(uci) = words.peek().and_then(|next| next.parse().ok()) {
                        info.pv.push(uci);
                        words.next();
                    }
                }
                "string" => break,
                _ => {}
            }
        }
        info
    }
}

fn thousandths(word: &str) -> Option<u16> {
    word.parse().ok().filter(|&n| n <= 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn info(line: &str) -> SearchInfo {
        match EngineOutput::parse(line) {
            EngineOutput::Info(info) => info,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_lines_of_a_handshake_are_told_apart() {
        let cases = [
            ("id  name Toga II 3.0\r\n", EngineOutput::Name("Toga II 3.0")),
            ("id author Somebody", EngineOutput::Other),
            ("option name Ponder type check", EngineOutput::Option("name Ponder type check")),
            (" uciok\r", EngineOutput::UciOk),
            ("", EngineOutput::Other),
        ];
        for (line, expected) in cases {
            assert_eq!(EngineOutput::parse(line), expected);
        }
    }

    #[test]
    fn unknown_fields_are_skipped() {
        let info = info("info depth 3 score cp 20 wdl 100 880 20 movesleft 60 pv e2e4 nodes 9\r");
        let expected = SearchInfo {
            depth: Some(3),
            score: Some(Score::Cp(20)),
            nodes: Some(9),
            wdl: Some([100, 880, 20]),
            pv: vec!["e2e4".parse().unwrap()],
            ..SearchInfo::default()
        };
        assert_eq!(info, expected);
    }

    #[test]
    fn numbers_stay_within_bounds() {
        let info = info("info depth -1 seldepth 5000 score cp -99999999999 nodes 9007199254740999");
        assert_eq!((info.depth, info.seldepth), (None, Some(1000)));
        assert_eq!((info.score, info.nodes), (Some(Score::Cp(-100_000)), Some(MAX_COUNT)));
    }

    #[test]
    fn a_broken_statistic_is_left_out_and_costs_no_other_field() {
        let good = info("info hashfull 12 tbhits 7 wdl 1000 0 0");
        assert_eq!((good.hashfull, good.tbhits, good.wdl), (Some(12), Some(7), Some([1000, 0, 0])));
        let bad = info("info hashfull 1001 tbhits -1 wdl 5 995 depth 3");
        assert_eq!(bad, SearchInfo { depth: Some(3), ..SearchInfo::default() });
    }

    #[test]
    fn free_text_names_no_depth() {
        assert_eq!(EngineOutput::parse("info  string depth 9"), EngineOutput::Note("depth 9"));
        assert_eq!(info("info nodes 5 string depth 9").depth, None);
    }

    #[test]
    fn a_best_move_may_be_no_move() {
        for line in ["bestmove (none)", "bestmove 0000 ponder e7e5", "bestmove"] {
            assert_eq!(EngineOutput::parse(line), EngineOutput::BestMove(Vec::new()));
        }
    }
}
