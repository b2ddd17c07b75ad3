//! Finds where games and comments begin and end.

use std::{
    collections::VecDeque,
    io::{self, Read},
    iter,
};

use super::{
    PgnGame,
    builder::{PartialGame, RejectedGame},
    lexer::{self, PgnToken},
    prose::is_prose,
};
use crate::{
    language::Language,
    text::{Encoding, TextLines},
};

const MAX_LINE_BYTES: usize = 1 << 20;
/// How far to look for the end of a comment that has braces inside it.
const MAX_NESTED_CHARS: usize = 2000;

/// What a text does not say about itself.
#[derive(Debug, Clone, Copy, Default)]
pub struct ReadOptions {
    /// It is guessed if there is none.
    pub encoding: Option<&'static Encoding>,
    /// That of the pieces' letters.
    pub language: Language,
}

/// The games of a text, in order. An I/O error or an overlong line ends the text.
pub struct PgnReader<R> {
    lines: TextLines<R>,
    /// Lines that were looked at for the end of a comment.
    ahead: VecDeque<io::Result<String>>,
    has_ended: bool,
    language: Language,
    current: PartialGame,
    ready: VecDeque<Result<PgnGame, RejectedGame>>,
    failure: Option<io::Error>,
    line: usize,
    after_blank: bool,
    comment: Option<OpenComment>,
}

#[derive(Default)]
struct OpenComment {
    text: String,
    first_line: usize,
    /// Whether the braces inside it come in pairs; unknown until there is one.
    nests: Option<bool>,
    depth: usize,
}

impl<R: Read> PgnReader<R> {
    /// Fails if the start of `input` cannot be read.
    pub fn new(input: R, options: ReadOptions) -> io::Result<Self> {
        Ok(Self {
            lines: TextLines::new(input, options.encoding, MAX_LINE_BYTES)?,
            ahead: VecDeque::new(),
            has_ended: false,
            language: options.language,
            current: PartialGame::new(1, options.language),
            ready: VecDeque::new(),
            failure: None,
            line: 0,
            after_blank: true,
            comment: None,
        })
    }

    /// The encoding that was last guessed, if any had to be.
    pub fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.lines.guessed()
    }

    fn read_line(&mut self, line: &str) {
        self.line += 1;
        if self.comment.is_some() && starts_game(line) {
            self.end_game();
        }
        if self.comment.is_none() && line.starts_with('%') {
            return;
        }
        let (mut rest, mut starts_line) = (line, self.comment.is_none());
        self.after_blank |= starts_line && line.chars().all(lexer::is_space);
        while let Some(before) = self.finish_comment(rest) {
            rest = before;
            let Some(token) = lexer::next(&mut rest, self.language) else { break };
            // Prose may stand between games, and after a blank line in a game that lacks a result.
            let between = !self.current.has_begun() || self.current.has_result();
            let paragraph = starts_line && self.after_blank && !self.current.in_side_line();
            if (between || paragraph) && is_prose(&token, rest, between, self.language) {
                break;
            }
            if self.current.ends_before(&token, starts_line, self.after_blank) {
                self.end_game();
            }
            self.current.count(before.len() - rest.len(), self.line);
            if token == PgnToken::Brace {
                self.comment = Some(OpenComment { first_line: self.line, ..Default::default() });
            } else {
                self.current.add(token, self.line);
            }
            (starts_line, self.after_blank) = (false, false);
        }
    }

    /// What is left of the line after any comment that is open.
    fn finish_comment<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let Some(mut comment) = self.comment.take() else { return Some(line) };
        let end = line.match_indices(['{', '}']).find(|&(at, brace)| {
            if brace == "{" {
                let nests = comment.nests.get_or_insert_with(|| self.closes_twice(&line[at + 1..]));
                comment.depth += usize::from(*nests);
                return false;
            }
            comment.depth.checked_sub(1).map(|depth| comment.depth = depth).is_none()
        });
        let text = end.map_or(line, |(at, _)| &line[..at]);
        self.current.count(text.len() + 1, self.line);
        if !self.current.is_rejected() {
            comment.text.extend([" ", text]);
        }
        match end {
            Some(_) => self.current.add(PgnToken::Comment(&comment.text), self.line),
            None => self.comment = Some(comment),
        }
        end.map(|(at, _)| &line[at + 1..])
    }

    /// PGN lets a comment hold a lone `{`, so braces nest only where they pair up.
    fn closes_twice(&mut self, rest: &str) -> bool {
        let length =
            |line: &io::Result<String>| line.as_ref().map_or(MAX_NESTED_CHARS, |l| l.len() + 1);
        let mut held: usize = self.ahead.iter().map(length).sum();
        while held < MAX_NESTED_CHARS
            && let Some(line) = self.lines.next()
        {
            held += length(&line);
            self.ahead.push_back(line);
        }
        let later = self.ahead.iter().flatten().map(String::as_str);
        let lines = iter::once(rest).chain(later.take_while(|line| !starts_game(line)));
        let mut depth = 2;
        lines.flat_map(str::chars).take(MAX_NESTED_CHARS).any(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        })
    }

    fn end_game(&mut self) {
        if let Some(comment) = self.comment.take() {
            self.current.reject_open_comment(comment.first_line);
        }
        let next = self.current.successor();
        let game = std::mem::replace(&mut self.current, next);
        if game.has_begun() {
            self.ready.push_back(game.finish());
        }
    }
}

fn starts_game(line: &str) -> bool {
    line.starts_with("[Event \"")
}

impl<R: Read> Iterator for PgnReader<R> {
    type Item = io::Result<Result<PgnGame, RejectedGame>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            match self.ahead.pop_front().or_else(|| self.lines.next()) {
                Some(Ok(line)) => self.read_line(&line),
                end => {
                    self.has_ended = true;
                    self.failure = end.and_then(Result::err);
                    if self.failure.is_none() || self.current.has_result() {
                        self.end_game();
                    }
                }
            }
        }
        self.ready.pop_front().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}
