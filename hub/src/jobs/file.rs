//! Reads a job's file as games or positions, in constant memory.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek},
};

use outpost_formats::{
    epd,
    pgn::{PgnGame, PgnReader, ReadOptions, RejectReason},
    text::TextLines,
    unpack::unpack,
};
use outpost_prepare::{
    Plan,
    repertoire::{RepertoireCheck, RepertoireLines},
};
use outpost_protocol::{
    display_text,
    explorer::EXPLORED_PLIES,
    jobs::{JobKind, JobProblem},
};

use super::item::searches_of;
use crate::{
    library::Indexer,
    store::{FileSurvey, JobOptions, NewItem},
};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const MAX_POSITION_BYTES: usize = 4096;
/// Games or positions, counting those that cannot be read.
const MAX_ITEMS: u64 = 100_000;
pub(super) const MAX_PROBLEMS: usize = 100;
const MAX_CAUSE_CHARS: usize = 300;

/// About what the store keeps of an item beside its text, and of a search with its part of a review.
const ITEM_BYTES: u64 = 500;
const SEARCH_BYTES: u64 = 600;
/// The same of a move in the explorer, and of a search of a tree or a repertoire.
const EXPLORER_BYTES: u64 = 100;
pub const PLANNED_BYTES: u64 = 2500;
/// A repertoire is read whole for each look at its findings.
const MAX_REPERTOIRE_BYTES: u64 = 8 << 20;

/// A file that has been received whole.
#[derive(Debug)]
pub struct JobFile {
    pub file: File,
    pub kind: JobKind,
    pub options: ReadOptions,
    pub plan: JobOptions,
}

struct FileEntry {
    number: u64,
    text: String,
    searches: u64,
    game: Option<PgnGame>,
}

type Entries<'a> = Box<dyn Iterator<Item = io::Result<Result<FileEntry, JobProblem>>> + 'a>;

impl JobFile {
    /// Counts what it holds. Fails if it is over a limit, or cannot be read to its end.
    pub(super) fn survey(&self) -> io::Result<FileSurvey> {
        let mut survey = FileSurvey::default();
        if let Some(tree) = &self.plan.tree {
            return Ok(planned(survey, tree.positions));
        }
        let mut lines = self.plan.repertoire.as_ref().map(|it| RepertoireLines::new(it.side));
        for entry in self.entries()? {
            match (entry?, &mut lines) {
                (Ok(FileEntry { number, text, game: Some(chapter), .. }), Some(lines)) => {
                    survey.bytes += text.len() as u64;
                    if survey.bytes > MAX_REPERTOIRE_BYTES {
                        return Err(too_large(format!(
                            "a repertoire may have {} MiB",
                            MAX_REPERTOIRE_BYTES >> 20
                        )));
                    }
                    let faults = lines.add(&chapter).map_err(io::Error::other)?;
                    faults
                        .iter()
                        .for_each(|cause| reject(&mut survey, problem(number, None, cause)));
                }
                (Ok(FileEntry { text, searches, game, .. }), _) => {
                    let searches = if self.kind == JobKind::Import { 0 } else { searches };
                    survey.items += 1;
                    survey.positions += searches;
                    survey.bytes += item_bytes(&text, searches, game.as_ref());
                }
                (Err(problem), _) => reject(&mut survey, problem),
            }
            if survey.items + survey.rejected > MAX_ITEMS {
                return Err(too_large(format!("it has over {MAX_ITEMS} games or positions")));
            }
        }
        Ok(match lines.zip(self.plan.repertoire.as_ref()) {
            Some((lines, options)) => {
                planned(survey, RepertoireCheck::new(lines, options).expected())
            }
            None => survey,
        })
    }

    /// The games or positions that can be read.
    pub(super) fn items(
        &self,
        indexer: Indexer,
    ) -> io::Result<impl Iterator<Item = io::Result<NewItem>>> {
        let item = move |FileEntry { number, text, game, .. }| NewItem {
            number,
            input: text,
            game: game.map(|game| indexer.index(&game)),
        };
        Ok(self.entries()?.filter_map(move |entry| entry.map(|it| it.ok().map(&item)).transpose()))
    }

    fn entries(&self) -> io::Result<Entries<'_>> {
        if self.kind == JobKind::Tree {
            return Ok(Box::new(std::iter::empty()));
        }
        (&self.file).rewind()?;
        let is_positions = self.kind == JobKind::Positions;
        let extensions: &[_] = if is_positions { &["epd", "fen", "txt"] } else { &["pgn"] };
        let input =
            Bounded(unpack(BufReader::new(&self.file), extensions)?.take(MAX_UNPACKED_BYTES));
        if is_positions { positions(input, self.options) } else { games(input, self.options) }
    }
}

/// About what an item will take in the store.
pub(super) fn item_bytes(text: &str, searches: u64, game: Option<&PgnGame>) -> u64 {
    let explored = game.map_or(0, |it| it.game.moves().len().min(EXPLORED_PLIES)) as u64;
    text.len() as u64 + ITEM_BYTES + searches * SEARCH_BYTES + explored * EXPLORER_BYTES
}

fn planned(survey: FileSurvey, searches: u64) -> FileSurvey {
    let bytes = survey.bytes + searches * PLANNED_BYTES;
    FileSurvey { items: searches, positions: searches, bytes, ..survey }
}

fn reject(survey: &mut FileSurvey, problem: JobProblem) {
    survey.rejected += 1;
    survey.problems.extend((survey.problems.len() < MAX_PROBLEMS).then_some(problem));
}

fn too_large(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, cause + ": split it")
}

fn games<'a>(input: impl Read + 'a, options: ReadOptions) -> io::Result<Entries<'a>> {
    Ok(Box::new(PgnReader::new(input, options)?.map(|read| {
        Ok(match read? {
            Ok(game) => Ok(FileEntry {
                number: game.number as u64,
                text: game.to_pgn(),
                searches: searches_of(&game.game) as u64,
                game: Some(game),
            }),
            Err(rejected) => {
                let advice = match &rejected.reason {
                    RejectReason::Move(error) => error.legal_in.first(),
                    _ => None,
                };
                let advice = advice.map(|it| format!("; set notation to {}", it.code()));
                let cause = format!("{}{}", rejected.reason, advice.unwrap_or_default());
                Err(problem(rejected.number as u64, Some(rejected.line as u64), &cause))
            }
        })
    })))
}

/// A position goes by its line. Blank lines and those that begin with `#` are skipped.
fn positions<'a>(input: impl Read + 'a, options: ReadOptions) -> io::Result<Entries<'a>> {
    let lines = (1..).zip(TextLines::new(input, options.encoding, MAX_POSITION_BYTES)?);
    Ok(Box::new(lines.filter_map(|(number, line)| {
        let rejected = |cause: String| Err(problem(number, Some(number), &cause));
        Some(match line {
            Ok(text) if text.trim().is_empty() || text.trim_start().starts_with('#') => {
                return None;
            }
            Ok(text) => Ok(match epd::read_position(&text, false) {
                Ok(game) => {
                    Ok(FileEntry { number, text, searches: searches_of(&game) as u64, game: None })
                }
                Err(error) => rejected(error.to_string()),
            }),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Ok(rejected(error.to_string()))
            }
            Err(error) => Err(error),
        })
    })))
}

pub(super) fn problem(number: u64, line: Option<u64>, cause: &str) -> JobProblem {
    let cause = display_text(cause, MAX_CAUSE_CHARS);
    JobProblem::builder().number(number).maybe_line(line).cause(cause).build()
}

/// Fails at its limit, where [`io::Take`] would pass for the end of the file.
struct Bounded<R>(io::Take<R>);

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            let limit = MAX_UNPACKED_BYTES >> 20;
            return Err(io::Error::other(format!("it unpacks to over {limit} MiB: split it")));
        }
        self.0.read(buffer)
    }
}
