//! Plays one game's tokens.

use outpost_protocol::{Game, STANDARD_FEN, display_text, shakmaty::Position};

use super::{
    Annotation, PgnGame, find_tag,
    lexer::{self, DOUBLE_FORFEIT, PgnToken},
    variant_name,
};
use crate::{
    epd,
    language::Language,
    notation::{self, MoveError},
};

const MAX_GAME_BYTES: usize = 1 << 20;
const MAX_TAGS: usize = 256;
const MAX_NESTING: usize = 128;

/// A game that cannot be reviewed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("game {number}, line {line}: {reason}")]
pub struct RejectedGame {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Where the trouble is, from 1.
    pub line: usize,
    /// What the trouble is.
    pub reason: RejectReason,
}

/// Why a game cannot be reviewed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RejectReason {
    /// Nothing is wrong with it, but it is not chess.
    #[error("it is {0}, and only chess and Chess960 can be reviewed")]
    Variant(String),
    /// A move of its main line cannot be played.
    #[error("{0}")]
    Move(MoveError),
    /// It cannot be read for another cause.
    #[error("{0}")]
    Broken(String),
}

/// A game that is being read.
#[derive(Default)]
pub struct PartialGame {
    number: usize,
    language: Language,
    tags: Vec<(String, String)>,
    game: Game,
    notes: Vec<Vec<Annotation>>,
    result: Option<&'static str>,
    in_movetext: bool,
    /// Words in the main line, counted even after a fault.
    words: usize,
    /// The move number that was written since the last move.
    written_number: Option<i64>,
    /// How far the written numbers are from those of the FEN, which often has a stock `1`.
    number_offset: Option<i64>,
    /// The last move was a `0-0` that is the result if nothing follows it.
    may_end_in_forfeit: bool,
    /// The line of each side line that is open.
    nesting: Vec<usize>,
    /// The line of the tag that sets up the position.
    setup_line: usize,
    bytes: usize,
    rejected: Option<(usize, RejectReason)>,
}

impl PartialGame {
    pub fn new(number: usize, language: Language) -> Self {
        Self { number, language, notes: vec![Vec::new()], ..Self::default() }
    }

    /// The game that follows this one in its file.
    pub fn successor(&self) -> Self {
        Self::new(self.number + usize::from(self.has_begun()), self.language)
    }

    pub fn has_result(&self) -> bool {
        self.result.is_some()
    }

    pub fn is_rejected(&self) -> bool {
        self.rejected.is_some()
    }

    pub fn in_side_line(&self) -> bool {
        !self.nesting.is_empty()
    }

    /// Whether a token belongs to the next game.
    pub fn ends_before(&self, token: &PgnToken, starts_line: bool, after_blank: bool) -> bool {
        match token {
            PgnToken::Tag(name, _) => {
                self.in_movetext || (after_blank && find_tag(&self.tags, name).is_some())
            }
            PgnToken::Number("1" | "1.")
                if starts_line && !self.in_side_line() && self.words >= 2 =>
            {
                true
            }
            PgnToken::Number(_) | PgnToken::Word(_) | PgnToken::Remark(_) => self.has_result(),
            _ => false,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.in_movetext || !self.tags.is_empty()
    }

    /// A comment that runs to the end may have swallowed a game, so it counts as one.
    pub fn reject_open_comment(&mut self, line: usize) {
        self.reject(line, "a comment that opens here is never closed");
        self.begin_movetext();
    }

    /// Only the first fault is reported: the others may follow from it.
    fn reject(&mut self, line: usize, cause: impl ToString) {
        self.rejected.get_or_insert_with(|| (line, RejectReason::Broken(cause.to_string())));
    }

    pub fn count(&mut self, bytes: usize, line: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_GAME_BYTES && self.rejected.is_none() {
            self.reject(line, format!("a game may be at most {MAX_GAME_BYTES} bytes"));
        }
    }

    pub fn add(&mut self, token: PgnToken, line: usize) {
        if !matches!(token, PgnToken::Tag(..) | PgnToken::Comment(_) | PgnToken::HtmlBreak) {
            self.begin_movetext();
        }
        let in_side_line = self.in_side_line();
        match token {
            PgnToken::Tag(name, value) => self.add_tag(name, value, line),
            PgnToken::Comment(text) | PgnToken::Remark(text) => {
                let words: Vec<&str> = text.split_whitespace().collect();
                self.note(Annotation::Comment(words.join(" ")));
            }
            PgnToken::Nag(nag) => self.note(Annotation::Nag(nag)),
            PgnToken::Open => self.open(line),
            PgnToken::Close if in_side_line => {
                self.nesting.pop();
                self.note(Annotation::Close);
            }
            PgnToken::Number(word) | PgnToken::Word(word) if in_side_line => {
                self.note(Annotation::Word(
                    notation::in_english(word, self.language).replace('…', "..."),
                ));
            }
            PgnToken::Word(word) => self.play(word, line),
            PgnToken::Number(number) => {
                self.written_number = number.trim_end_matches(['.', '…']).parse().ok();
                if self.tags.is_empty() && self.words == 0 && self.written_number != Some(1) {
                    self.reject(line, "it has no tags and does not begin at move 1");
                }
            }
            PgnToken::Result(result) if !in_side_line => self.result = Some(result),
            PgnToken::HtmlBreak => {
                self.reject(line, "it is HTML: replace each <br> with a line break")
            }
            PgnToken::Result(_) | PgnToken::Close | PgnToken::Brace => {}
        }
    }

    fn add_tag(&mut self, name: &str, value: String, line: usize) {
        if self.tags.len() == MAX_TAGS {
            return self.reject(line, format!("a game may have at most {MAX_TAGS} tags"));
        }
        if name.eq_ignore_ascii_case("FEN") || name.eq_ignore_ascii_case("Variant") {
            self.setup_line = line;
        }
        self.tags.push((name.to_owned(), value));
    }

    fn begin_movetext(&mut self) {
        if std::mem::replace(&mut self.in_movetext, true) {
            return;
        }
        let variant = find_tag(&self.tags, "Variant").unwrap_or_default();
        let fen = find_tag(&self.tags, "FEN").filter(|fen| !fen.is_empty()).unwrap_or(STANDARD_FEN);
        self.number_offset = (fen == STANDARD_FEN).then_some(0);
        match is_chess960(variant).map(|chess960| epd::read_position(fen, chess960)) {
            Some(Ok(game)) => self.game = game,
            Some(Err(error)) => self.reject(self.setup_line, format!("in the FEN tag, {error}")),
            None => {
                self.rejected =
                    Some((self.setup_line, RejectReason::Variant(display_text(variant, 40))))
            }
        }
    }

    fn note(&mut self, note: Annotation) {
        if let (None, Some(notes)) = (&self.rejected, self.notes.last_mut()) {
            notes.push(note);
        }
    }

    fn open(&mut self, line: usize) {
        if self.nesting.len() == MAX_NESTING {
            return self.reject(line, format!("side lines may nest at most {MAX_NESTING} deep"));
        }
        if self.words == 0 {
            self.reject(line, "a side line comes before the first move");
        }
        self.nesting.push(line);
        self.note(Annotation::Open);
    }

    fn play(&mut self, word: &str, line: usize) {
        self.words += 1;
        let written_number = self.written_number.take();
        if self.rejected.is_some() {
            return;
        }
        let tagged = find_tag(&self.tags, "Result").and_then(lexer::tag_result);
        let may_be_forfeit = notation::plain(word) == DOUBLE_FORFEIT
            && written_number.is_none()
            && (tagged == Some(DOUBLE_FORFEIT) || self.words == 1);
        let m = match notation::read_move(self.game.position(), word, self.language) {
            Ok(m) => m,
            Err(_) if may_be_forfeit => return self.result = Some(DOUBLE_FORFEIT),
            Err(error) => return self.rejected = Some((line, RejectReason::Move(error))),
        };
        if let Some(written) = written_number {
            self.check_number(written, line);
        }
        match self.game.play(self.game.spell(m)) {
            Ok(()) => self.notes.push(Vec::new()),
            Err(error) => return self.reject(line, error),
        }
        self.may_end_in_forfeit = may_be_forfeit && tagged == Some(DOUBLE_FORFEIT);
    }

    /// Moves that are left out or given twice may leave a game that is legal but was not played.
    fn check_number(&mut self, written: i64, line: usize) {
        let counted = i64::from(self.game.position().fullmoves().get());
        let expected = counted.saturating_add(*self.number_offset.get_or_insert(written - counted));
        if written != expected {
            self.reject(line, format!("move {written} stands where move {expected} should be"));
        }
    }

    pub fn finish(mut self) -> Result<PgnGame, RejectedGame> {
        self.begin_movetext();
        if let Some(&line) = self.nesting.first() {
            self.reject(line, "a side line that opens here is never closed");
        }
        if self.may_end_in_forfeit && self.result.is_none() {
            self.game = self.game.truncated(self.game.moves().len() - 1);
            self.notes.pop().into_iter().flatten().for_each(|note| self.note(note));
        }
        let Self { number, tags, game, notes, result, .. } = self;
        match self.rejected {
            Some((line, reason)) => Err(RejectedGame { number, line, reason }),
            None => Ok(PgnGame { number, game, tags, notes, result }),
        }
    }
}

/// None for a variant with other rules.
fn is_chess960(variant: &str) -> Option<bool> {
    match variant_name(variant).replace("chess", "").as_str() {
        "" | "standard" | "normal" | "classical" | "fromposition" | "odds" => Some(false),
        "960"
        | "9lx"
        | "frc"
        | "dfrc"
        | "fischer"
        | "fischerandom"
        | "fischerrandom"
        | "fischerrandom960"
        | "doublefischerrandom"
        | "freestyle"
        | "freestyle960" => Some(true),
        _ => None,
    }
}
