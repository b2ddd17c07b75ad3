//! Writes a game back with a review in place of any earlier one. What people wrote stays.

use std::fmt::Write;

use outpost_protocol::{
    Score,
    review::{Label, Review, ReviewedMove},
    shakmaty::{Chess, Position, fen::Fen, san::SanPlus},
};

use super::{Annotation, PgnGame, earlier, lexer, own_notes, variant_name};
use crate::notation;

const LINE_WIDTH: usize = 79;
/// How our part of an `Annotator` tag begins.
const ANNOTATOR: &str = "Outpost with ";
/// The names for Chess960 that other readers know.
const CHESS960_NAMES: [&str; 3] = ["chess960", "fischerandom", "fischerrandom"];

impl PgnGame {
    /// The game as PGN, with one score and at most one verdict a move.
    pub fn annotated(&self, review: &Review, engine: &str) -> String {
        self.write(&review.moves, Some(self.annotator(engine)))
    }

    /// The game as standard PGN, with its own comments and side lines.
    pub fn to_pgn(&self) -> String {
        self.write(&[], None)
    }

    fn write(&self, reviewed: &[ReviewedMove], annotator: Option<String>) -> String {
        let mut text = MovetextWriter { text: self.tag_section(annotator), column: 0 };
        self.notes[0].iter().for_each(|note| text.note(note));
        let mut position = self.game.start().clone();
        let mut interrupted = true;
        for (index, &m) in self.game.moves().iter().enumerate() {
            let given = &self.notes[index + 1];
            let notes = match reviewed.get(index) {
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
        // Other readers would take `0-0` for castling.
        text.word(if self.is_double_forfeit() { "*" } else { self.result() });
        text.text + "\n\n"
    }

    fn tag_section(&self, annotator: Option<String>) -> String {
        let mut tags = self.tags.clone();
        // Other readers are stricter, so they get the game as it was understood.
        for (name, value) in &mut tags {
            match name.to_ascii_lowercase().as_str() {
                "fen" if self.was_mended(value) => *value = self.game.start_fen(),
                "variant"
                    if self.game.is_chess960()
                        && !CHESS960_NAMES.contains(&&*variant_name(value)) =>
                {
                    "Chess960".clone_into(value);
                }
                "annotator" => *value = annotator.as_ref().unwrap_or(value).clone(),
                _ => {}
            }
        }
        let has_fen = self.tag("FEN").is_some();
        let wanted = [
            Some(("Result", self.result())),
            has_fen.then_some(("SetUp", "1")),
            self.game.is_chess960().then_some(("Variant", "Chess960")),
            annotator.as_deref().map(|annotator| ("Annotator", annotator)),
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

    /// Whoever annotated the game before, then this engine in place of an earlier one.
    fn annotator(&self, engine: &str) -> String {
        let given = self.tag("Annotator").unwrap_or_default();
        match given.split(ANNOTATOR).next().unwrap_or_default().trim_end_matches([',', ' ']) {
            "" | "?" => format!("{ANNOTATOR}{engine}"),
            people => format!("{people}, {ANNOTATOR}{engine}"),
        }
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
    let (mut glyphs, mut rest, mut earlier) = (Vec::new(), Vec::new(), None);
    let is_scored = own_notes(given)
        .any(|note| matches!(note, Annotation::Comment(text) if earlier::has_score(text)));
    let mut depth = 0;
    for note in given {
        depth += i32::from(*note == Annotation::Open) - i32::from(*note == Annotation::Close);
        match note {
            Annotation::Nag(nag) if depth == 0 => glyphs.push(*nag),
            Annotation::Comment(text) if depth == 0 => {
                let (text, verdict) = earlier::strip(text, is_scored);
                earlier = verdict.or(earlier);
                rest.extend((!text.is_empty()).then_some(Annotation::Comment(text)));
            }
            note => rest.push(note.clone()),
        }
    }
    glyphs.retain(|nag| earlier.is_none() || !matches!(nag, 2 | 4 | 6));
    if let Some(ours) = reviewed.label.and_then(glyph) {
        // Glyphs 1 to 6 judge the move, and it can have only one.
        let judgements = glyphs.extract_if(.., |nag| matches!(nag, 1..=6));
        let theirs = judgements.filter(|&nag| nag != ours).filter_map(lexer::sign);
        rest.splice(..0, theirs.map(|sign| Annotation::Comment(format!("Was marked {sign}"))));
        glyphs.insert(0, ours);
    }
    let best = reviewed.better.as_ref().and_then(|line| line.san.first());
    let was_shown = rest.contains(&Annotation::Open)
        && earlier.is_some_and(|earlier| earlier.best.as_ref() == best);
    let side_line = Some(side_line(reviewed, before)).filter(|ours| {
        ours.len() > 2 && !was_shown && !rest.windows(ours.len()).any(|notes| notes == ours)
    });
    let notes = glyphs.into_iter().map(Annotation::Nag);
    let notes = notes.chain(comment(reviewed).map(Annotation::Comment)).chain(rest);
    notes.chain(side_line.into_iter().flatten()).collect()
}

/// The number of the glyph that marks an error.
pub fn glyph(label: Label) -> Option<u8> {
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
    // Between the verdict and the best move, a later review can tell it from a person's words.
    let explanation = reviewed.explanation.clone();
    let parts = [eval, verdict, explanation, best.map(|san| format!("{san} was best."))];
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
            Annotation::Comment(text) => {
                self.word(&format!("{{ {} }}", text.replace('{', "(").replace('}', ")")))
            }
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
