//! The two frames that are nearly all of a hub's traffic, read and written without serde, which
//! takes five times as long over them.
//!
//! Serde stays the definition. The writer gives the same bytes. The reader knows only what serde
//! writes, and leaves any other spelling, and every error, to serde.

use crate::{
    Line, Score, Uci,
    client::Info,
    link::{JobId, Report},
};

/// Room for most lines.
const USUAL_MOVES: usize = 24;
const USUAL_BYTES: usize = 512;

/// A `report` frame with no policy, as our nodes write it.
pub(crate) fn read_report(text: &str) -> Option<Report> {
    let mut reader = Reader(text.as_bytes());
    let job = JobId(reader.field(r#"{"type":"report","job":"#)?);
    reader.skip(r#","lines":"#)?;
    let lines = reader.list(1, Reader::line)?;
    (reader.0 == b"}").then_some(Report { job, lines })
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn line(&mut self) -> Option<Line> {
        let line = Line {
            depth: self.field(r#"{"depth":"#)?,
            seldepth: self.field(r#","seldepth":"#),
            multipv: self.field(r#","multipv":"#)?,
            score: self.score()?,
            pv: self.skip(r#"},"pv":"#).and_then(|()| self.list(USUAL_MOVES, Self::uci))?,
            nps: self.field(r#","nps":"#),
            nodes: self.field(r#","nodes":"#),
            time: self.field(r#","time":"#),
            policy: None,
        };
        self.skip("}").map(|()| line)
    }

    fn score(&mut self) -> Option<Score> {
        self.skip(r#","score":{"#)?;
        let cp = self.field(r#""cp":"#).map(Score::Cp);
        cp.or_else(|| self.field(r#""mate":"#).map(Score::Mate))
    }

    fn uci(&mut self) -> Option<Uci> {
        self.skip("\"")?;
        let length = if *self.0.get(4)? == b'"' { 4 } else { 5 };
        let (uci, rest) = self.0.split_at_checked(length)?;
        self.0 = rest.strip_prefix(b"\"")?;
        Uci::from_ascii(uci)
    }

    /// At least one item.
    fn list<T>(&mut self, usual: usize, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.skip("[")?;
        let mut items = Vec::with_capacity(usual);
        loop {
            items.push(item(self)?);
            if self.skip(",").is_none() {
                return self.skip("]").map(|()| items);
            }
        }
    }

    /// `before` and then an integer. Nothing is consumed unless both are there.
    #[inline(always)]
    fn field<T: TryFrom<i64>>(&mut self, before: &str) -> Option<T> {
        let (number, rest) = integer(self.0.strip_prefix(before.as_bytes())?)?;
        let number = number.try_into().ok()?;
        self.0 = rest;
        Some(number)
    }

    #[inline(always)]
    fn skip(&mut self, text: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(text.as_bytes())?;
        Some(())
    }
}

fn integer(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, bytes) = bytes.strip_prefix(b"-").map_or((1, bytes), |rest| (-1, rest));
    let (digits, rest) = bytes.split_at(bytes.iter().position(|byte| !byte.is_ascii_digit())?);
    let is_plain = match digits {
        b"0" => sign > 0,
        [] | [b'0', ..] => false,
        _ => digits.len() <= 18,
    };
    let size = || digits.iter().fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
    is_plain.then(|| (sign * size(), rest))
}

/// An `info` frame, unless it has a policy.
pub(crate) fn write_info(Info { session_id, search_id, info }: &Info) -> Option<String> {
    let Line { depth, seldepth, multipv, score, pv, nps, nodes, time, policy: None } = info else {
        return None;
    };
    let mut writer = Writer(Vec::with_capacity(USUAL_BYTES));
    writer.put(r#"{"type":"info","sessionId":""#);
    // An id has no character that JSON escapes.
    writer.put(session_id.as_str());
    writer.field(r#"","searchId":"#, search_id.get());
    writer.field(r#","info":{"depth":"#, u64::from(*depth));
    writer.field(r#","seldepth":"#, seldepth.map(u64::from));
    writer.field(r#","multipv":"#, u64::from(*multipv));
    let (before, score) = match *score {
        Score::Cp(cp) => (r#","score":{"cp":"#, cp),
        Score::Mate(moves) => (r#","score":{"mate":"#, moves),
    };
    writer.put(before);
    writer.field(if score < 0 { "-" } else { "" }, u64::from(score.unsigned_abs()));
    writer.put(r#"},"pv":["#);
    for uci in pv {
        writer.put("\"");
        uci.append_to(&mut writer.0);
        writer.put("\",");
    }
    writer.0.pop_if(|last| *last == b',');
    writer.put("]");
    writer.field(r#","nps":"#, *nps);
    writer.field(r#","nodes":"#, *nodes);
    writer.field(r#","time":"#, *time);
    writer.put("}}");
    String::from_utf8(writer.0).ok()
}

struct Writer(Vec<u8>);

impl Writer {
    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    /// `before` and then the number, if there is one.
    #[inline(always)]
    fn field(&mut self, before: &str, number: impl Into<Option<u64>>) {
        if let Some(number) = number.into() {
            self.put(before);
            self.digits(number);
        }
    }

    fn digits(&mut self, number: u64) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.0.push(b'0' + (number % 10) as u8);
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, option, prelude::*, sample::Index, test_runner::RngSeed};

    use super::*;
    use crate::{SearchId, client::ServerMessage, link::NodeMessage, wire::MAX_SAFE_INTEGER};

    fn line() -> impl Strategy<Value = Line> {
        let count = || option::of(prop_oneof![0..12u64, 0..=MAX_SAFE_INTEGER]);
        let score = prop_oneof![any::<i32>().prop_map(Score::Cp), (-3..3).prop_map(Score::Mate)];
        let pv = vec("([a-h][1-8]){2}[qrbn]?".prop_map(|it| it.parse().unwrap()), 1..4);
        let fields = (any::<u32>(), option::of(0..99u32), 0..9u32, score, pv);
        (fields, [count(), count(), count()]).prop_map(
            |((depth, seldepth, multipv, score, pv), [nps, nodes, time])| Line {
                depth,
                seldepth,
                multipv,
                score,
                pv,
                nps,
                nodes,
                time,
                policy: None,
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_info_is_written_as_serde_writes_it(info in line()) {
            let info = Info { session_id: "a-_1".parse().unwrap(), search_id: SearchId::FIRST, info };
            prop_assert_eq!(write_info(&info), serde_json::to_string(&ServerMessage::Info(info)).ok());
        }

        #[test]
        fn a_report_is_read_as_serde_reads_it_or_left_to_serde(
            lines in vec(line(), 1..3),
            slips in vec((any::<Index>(), 0..2usize, r#"[-0-9.e",:\]}\\ qk]?"#), 40),
        ) {
            let report = Report { job: JobId(7), lines };
            let text = NodeMessage::Report(report.clone()).to_json();
            prop_assert_eq!(read_report(&text), Some(report));
            for (at, removed, inserted) in slips {
                let (at, mut text) = (at.index(text.len()), text.clone());
                text.replace_range(at..at + removed, &inserted);
                if let Some(report) = read_report(&text) {
                    prop_assert_eq!(Some(NodeMessage::Report(report)), serde_json::from_str(&text).ok());
                }
            }
        }
    }
}
