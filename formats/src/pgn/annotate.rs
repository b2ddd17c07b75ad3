//! Writes a game back with its review added and nothing taken away.

use std::fmt::Write;

use outpost_protocol::{
    Score,
    review::{Label, Review, ReviewedMove},
    shakmaty::{Chess, Position, fen::Fen, san::SanPlus},
};

use super::{Annotation, PgnGame, own_notes};
use crate::notation;

const LINE_WIDTH: usize = 79;

impl PgnGame {
    /// The game as PGN. What an earlier, equal review added is not added twice.
    pub fn annotated(&self, review: &Review, annotator: &str) -> String {
        let mut text = MovetextWriter { text: self.tag_section(annotator), column: 0 };
        self.notes[0].iter().for_each(|note| text.note(note));
        let mut position = self.game.start().clone();
        let mut interrupted = true;
        for (index, &m) in self.game.moves().iter().enumerate() {
            let given = &self.notes[index + 1];
            let notes = match review.moves.get(index) {
                Some(reviewed) => merged(given, reviewed, &position),
                None => given.clone(),
            };
            let number = (interrupted || position.turn().is_white())
                .then(|| notation::move_number(&position) + " ");
            let san = SanPlus::from_move_and_play_unchecked(&mut position, m);
            text.word(&format!("{}{san}", number.unwrap_or_default()));
            notes.iter().for_each(|note| text.note(note));
            interrupted = !notes.is_empty();
        }
        text.word(self.result());
        text.text + "\n\n"
    }

    fn tag_section(&self, annotator: &str) -> String {
        let mut tags = self.tags.clone();
        // Other readers are stricter, so they get the position as it was understood.
        for (_, fen) in tags.iter_mut().filter(|(name, fen)| name == "FEN" && self.was_mended(fen))
        {
            *fen = self.game.start_fen();
        }
        let has_fen = self.tag("FEN").is_some();
        let wanted = [
            Some(("Result", self.result())),
            has_fen.then_some(("SetUp", "1")),
            self.game.is_chess960().then_some(("Variant", "Chess960")),
            Some(("Annotator", annotator)),
        ];
        let missing = wanted.into_iter().flatten().filter(|(name, _)| self.tag(name).is_none());
        tags.extend(missing.map(|(name, value)| (name.to_owned(), value.to_owned())));
        let mut text = String::new();
        for (name, value) in tags {
            let _ =
                writeln!(text, "[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\""));
        }
        text + "\n"
    }

    fn was_mended(&self, fen: &str) -> bool {
        let mode = self.game.start().castles().mode();
        let strict = fen.parse::<Fen>().ok();
        fen.split(' ').count() != 6
            || strict.is_none_or(|f| f.into_position::<Chess>(mode).is_err())
    }
}

/// Our glyph and comment go first and our side line last, around the notes that were given.
fn merged(given: &[Annotation], reviewed: &ReviewedMove, before: &Chess) -> Vec<Annotation> {
    let is_judged = own_notes(given).any(|note| matches!(note, Annotation::Nag(1..=6)));
    let glyph = reviewed.label.and_then(glyph).filter(|_| !is_judged).map(Annotation::Nag);
    let comment = comment(reviewed).map(Annotation::Comment).filter(|ours| !given.contains(ours));
    let side_line = Some(side_line(reviewed, before))
        .filter(|ours| ours.len() > 2 && !given.windows(ours.len()).any(|notes| notes == ours));
    let (glyphs, rest) =
        given.split_at(given.iter().take_while(|n| matches!(n, Annotation::Nag(_))).count());
    let notes = glyph.iter().chain(glyphs).chain(&comment).chain(rest);
    notes.chain(side_line.iter().flatten()).cloned().collect()
}

fn glyph(label: Label) -> Option<u8> {
    match label {
        Label::Inaccuracy => Some(6),
        Label::Mistake => Some(2),
        Label::Blunder => Some(4),
        _ => None,
    }
}

fn comment(reviewed: &ReviewedMove) -> Option<String> {
    let score = reviewed.score.filter(|&score| score != Score::Mate(0));
    let eval = score.map(|score| format!("[%eval {}]", score.to_string().trim_start_matches('+')));
    let verdict = reviewed.label.filter(|label| label.is_error()).map(|label| {
        let mut label = label.to_string();
        label[..1].make_ascii_uppercase();
        label + if reviewed.time_trouble { " in time trouble." } else { "." }
    });
    let best = reviewed.better.as_ref().and_then(|line| line.san.first());
    let parts = [eval, verdict, best.map(|san| format!("{san} was best."))];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}

fn side_line(reviewed: &ReviewedMove, before: &Chess) -> Vec<Annotation> {
    let sans = reviewed.better.as_ref().map_or(&[][..], |line| &line.san);
    let line = notation::numbered_sans(before, sans);
    let words = line.split_whitespace().map(|word| Annotation::Word(word.to_owned()));
    [Annotation::Open].into_iter().chain(words).chain([Annotation::Close]).collect()
}

struct MovetextWriter {
    text: String,
    column: usize,
}

impl MovetextWriter {
    fn note(&mut self, note: &Annotation) {
        match note {
            // A comment stays on one line: a break could put `%` or `[` in the first column.
            Annotation::Comment(text) => self.word(&format!("{{ {} }}", text.replace('}', ")"))),
            Annotation::Nag(nag) => self.word(&format!("${nag}")),
            Annotation::Open => self.word("("),
            Annotation::Word(word) if word.starts_with("0-0") => self.word(&word.replace('0', "O")),
            Annotation::Word(word) => self.word(word),
            Annotation::Close => self.word(")"),
        }
    }

    fn word(&mut self, word: &str) {
        let width = word.chars().count();
        if self.column > 0 {
            let fits = self.column + 1 + width <= LINE_WIDTH || word.starts_with(['%', '[']);
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.push_str(word);
        self.column += width;
    }
}
