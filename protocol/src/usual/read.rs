//! Each reader gives what serde would, or none.

use super::whole_number;
use crate::{
    Game, Line, Score, SearchId, Uci,
    client::{Analyze, EndReason},
    link::{Done, Job, JobId, Report, Tuning},
};

/// Room for most lines.
const USUAL_MOVES: usize = 24;

/// An `analyze` that begins with its type and ids. Clients differ in the order of the rest.
pub(crate) fn analyze(text: &str) -> Option<Analyze> {
    let mut reader = Reader::after(text, r#"{"type":"analyze""#)?;
    let mut it = Analyze::builder()
        .session_id(reader.text(r#","sessionId":"#)?.parse().ok()?)
        .search_id(SearchId::try_from(reader.number::<u64>(r#","searchId":"#)?).ok()?)
        .engine(reader.text(r#","engine":"#)?.parse().ok()?)
        .fen(reader.text(r#","fen":"#)?)
        .build();
    while let Some(name) = reader.text(",") {
        match name {
            "multipv" => it.multipv = Some(reader.number(":")?),
            "depth" => it.depth = Some(reader.number(":")?),
            "movetime" => it.movetime = Some(reader.number(":")?),
            "nodes" => it.nodes = Some(reader.number(":")?),
            "threads" => it.threads = Some(reader.number(":")?),
            "hash" => it.hash = Some(reader.number(":")?),
            "moves" => it.moves = reader.moves(":")?,
            _ => return None,
        }
    }
    reader.end(it)
}

/// A `start` of standard chess at full strength, over all moves.
pub(crate) fn start(text: &str) -> Option<Job> {
    let mut reader = Reader::after(text, r#"{"type":"start""#)?;
    let job = Job {
        id: JobId(reader.number(r#","id":"#)?),
        engine: reader.text(r#","engine":"#)?.parse().ok()?,
        game: reader.game()?,
        multipv: reader.number(r#","multipv":"#)?,
        searchmoves: Vec::new(),
        depth: reader.number(r#","depth":"#),
        nodes: reader.number(r#","nodes":"#),
        movetime: reader.number(r#","movetime":"#),
        tuning: if reader.skip(r#","tuning":"#) { Some(reader.tuning()?) } else { None },
        pool: reader.skip(r#","pool":true"#),
        fresh: false,
    };
    reader.end(job)
}

/// A `report` with no policy.
pub(crate) fn report(text: &str) -> Option<Report> {
    let mut reader = Reader::after(text, r#"{"type":"report""#)?;
    let job = JobId(reader.number(r#","job":"#)?);
    let lines = reader.list(r#","lines":"#, 1, Reader::line)?;
    reader.end(Report { job, lines })
}

/// The `done` of a completed job whose last report has its best move.
pub(crate) fn done(text: &str) -> Option<Done> {
    let mut reader = Reader::after(text, r#"{"type":"done""#)?;
    let job = JobId(reader.number(r#","job":"#)?);
    reader.expect(r#","reason":"completed""#)?;
    reader.end(Done { job, reason: EndReason::Completed, best: None })
}

/// What is left of a frame. A method with a `before` reads that text first.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    #[inline(always)]
    fn after(text: &'a str, before: &str) -> Option<Self> {
        text.as_bytes().strip_prefix(before.as_bytes()).map(Self)
    }

    fn game(&mut self) -> Option<Game> {
        let fen = self.text(r#","game":{"fen":"#)?;
        let moves = if self.skip(r#","moves""#) { self.moves(":")? } else { Vec::new() };
        self.expect("}")?;
        Game::new(fen, &moves, false).ok()
    }

    fn tuning(&mut self) -> Option<Tuning> {
        let tuning = Tuning {
            affinity: self.number(r#"{"affinity":"#)?,
            threads: self.number(r#","threads":"#)?,
            hash_mb: self.number(r#","hashMb":"#)?,
            strength: None,
        };
        self.skip("}").then_some(tuning)
    }

    fn line(&mut self) -> Option<Line> {
        let line = Line {
            depth: self.number(r#"{"depth":"#)?,
            seldepth: self.number(r#","seldepth":"#),
            multipv: self.number(r#","multipv":"#)?,
            score: self.score()?,
            pv: self.moves(r#","pv":"#)?,
            nps: self.number(r#","nps":"#),
            nodes: self.number(r#","nodes":"#),
            time: self.number(r#","time":"#),
            policy: None,
        };
        self.skip("}").then_some(line)
    }

    fn score(&mut self) -> Option<Score> {
        self.expect(r#","score":{"#)?;
        let cp = self.number(r#""cp":"#).map(Score::Cp);
        cp.or_else(|| self.number(r#""mate":"#).map(Score::Mate)).filter(|_| self.skip("}"))
    }

    #[inline(always)]
    fn moves(&mut self, before: &str) -> Option<Vec<Uci>> {
        self.list(before, USUAL_MOVES, |reader| {
            reader.expect("\"")?;
            let length = if *reader.0.get(4)? == b'"' { 4 } else { 5 };
            let (uci, rest) = reader.0.split_at_checked(length)?;
            reader.0 = rest.strip_prefix(b"\"")?;
            Uci::from_ascii(uci)
        })
    }

    /// At least one item.
    #[inline(always)]
    fn list<T>(
        &mut self,
        before: &str,
        usual: usize,
        item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        self.expect(before)?;
        self.expect("[")?;
        let mut items = Vec::with_capacity(usual);
        loop {
            items.push(item(self)?);
            if !self.skip(",") {
                return self.skip("]").then_some(items);
            }
        }
    }

    /// A string with no escapes. Nothing is consumed unless it is there.
    #[inline(always)]
    fn text(&mut self, before: &str) -> Option<&'a str> {
        let (text, rest) = string(self.0.strip_prefix(before.as_bytes())?)?;
        self.0 = rest;
        Some(text)
    }

    /// An integer. Nothing is consumed unless it is there.
    #[inline(always)]
    fn number<T: TryFrom<i64>>(&mut self, before: &str) -> Option<T> {
        let (number, rest) = integer(self.0.strip_prefix(before.as_bytes())?)?;
        let number = number.try_into().ok()?;
        self.0 = rest;
        Some(number)
    }

    /// Whether `text` came next.
    #[inline(always)]
    fn skip(&mut self, text: &str) -> bool {
        self.expect(text).is_some()
    }

    #[inline(always)]
    fn expect(&mut self, text: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(text.as_bytes())?;
        Some(())
    }

    fn end<T>(self, frame: T) -> Option<T> {
        (self.0 == b"}").then_some(frame)
    }
}

#[inline(never)]
fn string(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let bytes = bytes.strip_prefix(b"\"")?;
    let length = bytes.iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
    let (text, rest) = bytes.split_at(length);
    Some((str::from_utf8(text).ok()?, rest.strip_prefix(b"\"")?))
}

#[inline(never)]
fn integer(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let Some(digits) = bytes.strip_prefix(b"-") else { return whole_number(bytes) };
    // To serde, -0 is a fraction.
    whole_number(digits).filter(|&(size, _)| size > 0).map(|(size, rest)| (-size, rest))
}
