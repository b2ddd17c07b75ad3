//! Each writer gives what serde would, or none. No id, FEN or move has a character that JSON
//! escapes.

use crate::{
    Line, Score, SearchId, SessionId, Uci,
    client::{EndReason, Info, SearchEnd},
    link::{Done, Job, Report, Tuning},
};

/// Room for most frames.
const USUAL_BYTES: usize = 512;

/// A `start` of standard chess at full strength, over all moves.
pub(crate) fn start(job: &Job) -> Option<String> {
    let Job { id, engine, game, multipv, searchmoves, depth, nodes, movetime, tuning, pool, fresh } =
        job;
    if game.is_chess960() || !searchmoves.is_empty() || *fresh {
        return None;
    }
    let mut writer = Writer::new(r#"{"type":"start""#);
    writer.number(r#","id":"#, id.0);
    writer.text(r#","engine":"#, engine.as_str());
    writer.text(r#","game":{"fen":"#, game.start_text());
    if !game.moves().is_empty() {
        writer.moves(r#","moves":"#, &game.uci_moves());
    }
    writer.number(r#"},"multipv":"#, u64::from(*multipv));
    writer.number(r#","depth":"#, depth.map(u64::from));
    writer.number(r#","nodes":"#, *nodes);
    writer.number(r#","movetime":"#, *movetime);
    if let Some(tuning) = *tuning {
        let Tuning { affinity, threads, hash_mb, strength: None } = tuning else { return None };
        writer.number(r#","tuning":{"affinity":"#, affinity);
        writer.number(r#","threads":"#, u64::from(threads));
        writer.number(r#","hashMb":"#, u64::from(hash_mb));
        writer.put("}");
    }
    writer.put(if *pool { r#","pool":true"# } else { "" });
    writer.end()
}

/// A `report` with no policy.
pub(crate) fn report(Report { job, lines }: &Report) -> Option<String> {
    let mut writer = Writer::new(r#"{"type":"report""#);
    writer.number(r#","job":"#, job.0);
    writer.put(r#","lines":["#);
    for line in lines {
        writer.line(line)?;
        writer.put(",");
    }
    writer.end_list();
    writer.end()
}

/// The `done` of a completed job whose last report has its best move.
pub(crate) fn done(done: &Done) -> Option<String> {
    let Done { job, reason: EndReason::Completed, best: None } = done else { return None };
    let mut writer = Writer::new(r#"{"type":"done""#);
    writer.number(r#","job":"#, job.0);
    writer.put(r#","reason":"completed""#);
    writer.end()
}

/// An `info` with no policy.
pub(crate) fn info(Info { session_id, search_id, info }: &Info) -> Option<String> {
    let mut writer = Writer::new(r#"{"type":"info""#);
    writer.ids(session_id, *search_id);
    writer.put(r#","info":"#);
    writer.line(info)?;
    writer.end()
}

/// The `bestmove` of a completed search that has a move.
pub(crate) fn best_move(end: &SearchEnd) -> Option<String> {
    let SearchEnd {
        session_id,
        search_id,
        best_move: Some(best),
        reason: EndReason::Completed,
        budget,
    } = end
    else {
        return None;
    };
    let mut writer = Writer::new(r#"{"type":"bestmove""#);
    writer.ids(session_id, *search_id);
    writer.put(r#","bestMove":{"move":"#);
    writer.uci(best.uci);
    if let Some(reply) = best.ponder {
        writer.put(r#","ponder":"#);
        writer.uci(reply);
    }
    writer.put(r#"},"reason":"completed""#);
    if let Some(budget) = budget {
        writer.number(r#","budget":{"remainingMs":"#, budget.remaining_ms);
        writer.number(r#","resetsAt":"#, budget.resets_at);
        writer.put("}");
    }
    writer.end()
}

/// A frame so far. A method with a `before` writes that text first.
struct Writer(Vec<u8>);

impl Writer {
    fn new(opening: &str) -> Self {
        let mut writer = Self(Vec::with_capacity(USUAL_BYTES));
        writer.put(opening);
        writer
    }

    fn ids(&mut self, session: &SessionId, search: SearchId) {
        self.text(r#","sessionId":"#, session.as_str());
        self.number(r#","searchId":"#, search.get());
    }

    fn line(&mut self, line: &Line) -> Option<()> {
        let Line { depth, seldepth, multipv, score, pv, nps, nodes, time, policy: None } = line
        else {
            return None;
        };
        self.number(r#"{"depth":"#, u64::from(*depth));
        self.number(r#","seldepth":"#, seldepth.map(u64::from));
        self.number(r#","multipv":"#, u64::from(*multipv));
        let (before, score) = match *score {
            Score::Cp(cp) => (r#","score":{"cp":"#, cp),
            Score::Mate(moves) => (r#","score":{"mate":"#, moves),
        };
        self.put(before);
        self.number(if score < 0 { "-" } else { "" }, u64::from(score.unsigned_abs()));
        self.moves(r#"},"pv":"#, pv);
        self.number(r#","nps":"#, *nps);
        self.number(r#","nodes":"#, *nodes);
        self.number(r#","time":"#, *time);
        self.put("}");
        Some(())
    }

    fn moves(&mut self, before: &str, moves: &[Uci]) {
        self.put(before);
        self.put("[");
        for &uci in moves {
            self.uci(uci);
            self.put(",");
        }
        self.end_list();
    }

    fn end_list(&mut self) {
        self.0.pop_if(|last| *last == b',');
        self.put("]");
    }

    fn uci(&mut self, uci: Uci) {
        self.put("\"");
        uci.append_to(&mut self.0);
        self.put("\"");
    }

    fn text(&mut self, before: &str, text: &str) {
        [before, "\"", text, "\""].into_iter().for_each(|part| self.put(part));
    }

    /// Nothing at all if there is no number.
    #[inline(always)]
    fn number(&mut self, before: &str, number: impl Into<Option<u64>>) {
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

    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    fn end(mut self) -> Option<String> {
        self.put("}");
        String::from_utf8(self.0).ok()
    }
}
