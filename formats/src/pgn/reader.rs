//! Finds where games begin and end, and plays their main lines.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use outpost_protocol::{Game, STANDARD_FEN, display_text};

use super::{
    Annotation, PgnGame, find_tag,
    lexer::{self, PgnToken},
};
use crate::{notation, text::TextLines};

const MAX_LINE_BYTES: usize = 1 << 20;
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
    /// It cannot be read.
    #[error("{0}")]
    Broken(String),
}

/// The games of a text, in order. An I/O error or an overlong line ends the text.
pub struct PgnReader<R> {
    lines: Option<TextLines<R>>,
    current: PartialGame,
    ready: VecDeque<Result<PgnGame, RejectedGame>>,
    failure: Option<io::Error>,
    line: usize,
    after_blank: bool,
    /// A comment that has not been closed yet, and its first line.
    comment: Option<(String, usize)>,
}

impl<R: Read> PgnReader<R> {
    /// Fails if the start of `input` cannot be read.
    pub fn new(input: R) -> io::Result<Self> {
        Ok(Self {
            lines: Some(TextLines::new(input, MAX_LINE_BYTES)?),
            current: PartialGame::new(1),
            ready: VecDeque::new(),
            failure: None,
            line: 0,
            after_blank: true,
            comment: None,
        })
    }

    fn read_line(&mut self, line: &str) {
        self.line += 1;
        let Some(mut rest) = self.continue_comment(line) else { return };
        if rest.starts_with('%') && rest.len() == line.len() {
            return;
        }
        let mut starts_line = rest.len() == line.len();
        loop {
            let before = rest;
            let Some(token) = lexer::next(&mut rest) else { break };
            // Prose may stand between games, and after a blank line in a game that lacks a result.
            let between = !self.current.has_begun() || self.current.result.is_some();
            let paragraph = starts_line && self.after_blank && self.current.nesting.is_empty();
            if (between || paragraph) && is_prose(&token, rest, between) {
                break;
            }
            if self.starts_game(&token, paragraph) {
                self.end_game();
            }
            self.current.count(before.len() - rest.len(), self.line);
            match token {
                PgnToken::OpenComment(text) => self.comment = Some((text.to_owned(), self.line)),
                token => self.current.add(token, self.line),
            }
            (starts_line, self.after_blank) = (false, false);
        }
        self.after_blank |= line.chars().all(lexer::is_space);
    }

    /// What is left of the line after any comment that is open.
    fn continue_comment<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        if line.starts_with("[Event \"") && self.comment.is_some() {
            self.end_game();
        }
        let Some((mut comment, first_line)) = self.comment.take() else { return Some(line) };
        let (text, rest) = line.split_once('}').map_or((line, None), |(a, b)| (a, Some(b)));
        self.current.count(text.len() + 1, self.line);
        if self.current.rejected.is_none() {
            comment.extend([" ", text]);
        }
        match rest {
            Some(_) => self.current.add(PgnToken::Comment(&comment), self.line),
            None => self.comment = Some((comment, first_line)),
        }
        rest
    }

    fn starts_game(&self, token: &PgnToken, paragraph: bool) -> bool {
        let current = &self.current;
        match token {
            PgnToken::Tag(name, _) => {
                current.in_movetext || (self.after_blank && find_tag(&current.tags, name).is_some())
            }
            PgnToken::Number("1" | "1.") if paragraph && current.words >= 2 => true,
            PgnToken::Number(_) | PgnToken::Word(_) => current.result.is_some(),
            _ => false,
        }
    }

    fn end_game(&mut self) {
        if let Some((_, line)) = self.comment.take() {
            self.current.reject(line, "a comment that opens here is never closed");
        }
        if self.current.has_begun() {
            let next = PartialGame::new(self.current.number + 1);
            self.ready.push_back(std::mem::replace(&mut self.current, next).finish());
        } else {
            self.current = PartialGame::new(self.current.number);
        }
    }
}

/// Whether a line that goes on with `rest` after `first` is ordinary text.
fn is_prose(first: &PgnToken, mut rest: &str, between_games: bool) -> bool {
    match first {
        PgnToken::Tag(..) | PgnToken::Comment(_) | PgnToken::OpenComment(_) => false,
        PgnToken::Word(word) if notation::is_move(word) || notation::is_null_move(word) => false,
        // A line of a game that begins with a mistyped move must not be passed over.
        PgnToken::Word(_) => {
            let is_movetext = |token| match token {
                PgnToken::Word(word) => notation::is_move(word),
                token => matches!(token, PgnToken::Result(_)),
            };
            between_games || !std::iter::from_fn(|| lexer::next(&mut rest)).any(is_movetext)
        }
        PgnToken::Number(_) if between_games => {
            !matches!(lexer::next(&mut rest), Some(PgnToken::Word(word)) if notation::is_move(word))
        }
        _ => between_games,
    }
}

impl<R: Read> Iterator for PgnReader<R> {
    type Item = io::Result<Result<PgnGame, RejectedGame>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty()
            && let Some(lines) = &mut self.lines
        {
            match lines.next().map(|line| line.and_then(|line| only_text(line, self.line + 1))) {
                Some(Ok(line)) => self.read_line(&line),
                end => {
                    self.lines = None;
                    self.failure = end.and_then(Result::err);
                    if self.failure.is_none() || self.current.result.is_some() {
                        self.end_game();
                    }
                }
            }
        }
        self.ready.pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}

fn only_text(line: String, number: usize) -> io::Result<String> {
    if line.trim_end_matches('\0').contains('\0') {
        let cause = format!("line {number} is not text: unpack an archive or export PGN first");
        return Err(io::Error::other(cause));
    }
    Ok(line)
}

/// A game that is being read.
#[derive(Default)]
struct PartialGame {
    number: usize,
    tags: Vec<(String, String)>,
    game: Game,
    notes: Vec<Vec<Annotation>>,
    result: Option<&'static str>,
    in_movetext: bool,
    /// Words in the main line, counted even after a fault.
    words: usize,
    /// The line of each side line that is open.
    nesting: Vec<usize>,
    /// The line of the tag that sets up the position.
    setup_line: usize,
    bytes: usize,
    rejected: Option<(usize, RejectReason)>,
}

impl PartialGame {
    fn new(number: usize) -> Self {
        Self { number, notes: vec![Vec::new()], ..Self::default() }
    }

    fn has_begun(&self) -> bool {
        self.in_movetext || !self.tags.is_empty()
    }

    /// Only the first fault is reported: the others may follow from it.
    fn reject(&mut self, line: usize, cause: impl ToString) {
        self.rejected.get_or_insert_with(|| (line, RejectReason::Broken(cause.to_string())));
    }

    fn count(&mut self, bytes: usize, line: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_GAME_BYTES && self.rejected.is_none() {
            self.reject(line, format!("a game may be at most {MAX_GAME_BYTES} bytes"));
        }
    }

    fn add(&mut self, token: PgnToken, line: usize) {
        if !matches!(token, PgnToken::Tag(..) | PgnToken::Comment(_) | PgnToken::HtmlBreak) {
            self.begin_movetext();
        }
        let in_side_line = !self.nesting.is_empty();
        match token {
            PgnToken::Tag(name, value) => self.add_tag(name, value, line),
            PgnToken::Comment(text) | PgnToken::OpenComment(text) => {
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
                self.note(Annotation::Word(notation::plain(word).replace('…', "...")));
            }
            PgnToken::Word(word) => self.play(word, line),
            PgnToken::Number(number) if self.tags.is_empty() && self.words == 0 => {
                if number.trim_end_matches('.') != "1" {
                    self.reject(line, "it has no tags and does not begin at move 1");
                }
            }
            PgnToken::Result(result) if !in_side_line => self.result = Some(result),
            PgnToken::HtmlBreak => {
                self.reject(line, "it is HTML: replace each <br> with a line break")
            }
            PgnToken::Number(_) | PgnToken::Result(_) | PgnToken::Close => {}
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
        match is_chess960(variant).map(|chess960| Game::new(fen, &[], chess960)) {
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
        if self.rejected.is_none() {
            let position = self.game.position();
            match notation::read_move(position, word).map(|m| self.game.play(self.game.spell(m))) {
                Ok(Ok(())) => self.notes.push(Vec::new()),
                Ok(Err(error)) => self.reject(line, error),
                Err(error) => self.reject(line, error),
            }
        }
    }

    fn finish(mut self) -> Result<PgnGame, RejectedGame> {
        self.begin_movetext();
        if let Some(&line) = self.nesting.first() {
            self.reject(line, "a side line that opens here is never closed");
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
    let mut name = variant.to_ascii_lowercase();
    name.retain(|c| c.is_alphanumeric());
    match name.as_str() {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "oddschess" => {
            Some(false)
        }
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "freestyle" => Some(true),
        _ => None,
    }
}
