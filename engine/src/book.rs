//! Polyglot opening books: records of key, move and weight, sorted by key.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use shakmaty::{EnPassantMode, Position as _, zobrist::Zobrist64};

use crate::board::{Move, PieceRole, Position, Square};
use crate::random::Random;

const RECORD_SIZE: u64 = 16;
/// More than any position has moves.
const MAX_RECORDS_PER_KEY: usize = 256;
/// How many records are looked at to tell a book from another file.
const ORDER_SAMPLES: u64 = 64;

/// A book of any size: it is searched on disk.
pub struct Book {
    file: File,
    records: u64,
}

struct BookEntry {
    key: u64,
    code: u16,
    weight: u16,
}

impl BookEntry {
    /// Polyglot writes castling as the king taking its rook, as [`Move`] does.
    fn describes(&self, mv: Move) -> bool {
        let code = usize::from(self.code);
        (mv.from(), mv.to()) == (Square::new(code >> 6), Square::new(code))
            && mv.promotion().map_or(0, PieceRole::index) == code >> 12
    }
}

impl Book {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        let book = Self { file, records: size / RECORD_SIZE };
        if size == 0 || size % RECORD_SIZE != 0 || !book.looks_sorted()? {
            return Err(io::Error::other("it is not a Polyglot book of sorted 16-byte records"));
        }
        Ok(book)
    }

    fn looks_sorted(&self) -> io::Result<bool> {
        let key = |sample| Ok(self.record(sample * self.records / ORDER_SAMPLES)?.key);
        Ok((0..ORDER_SAMPLES).map(key).collect::<io::Result<Vec<_>>>()?.is_sorted())
    }

    fn record(&self, index: u64) -> io::Result<BookEntry> {
        let (mut file, mut bytes) = (&self.file, [0; RECORD_SIZE as usize]);
        file.seek(SeekFrom::Start(index * RECORD_SIZE))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(BookEntry {
            key: (bits >> 64) as u64,
            code: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }

    /// One of the book's legal moves, with a chance in proportion to its weight.
    pub fn pick(&self, position: &Position, seed: u64) -> Option<Move> {
        let Zobrist64(key) = position.to_shakmaty()?.zobrist_hash(EnPassantMode::PseudoLegal);
        let legal = position.legal_moves();
        let records = (self.first_at_least(key).ok()?..self.records).take(MAX_RECORDS_PER_KEY);
        let choices: Vec<(Move, usize)> = records
            .map_while(|index| self.record(index).ok().filter(|record| record.key == key))
            .filter_map(|record| {
                Some((*legal.iter().find(|&&mv| record.describes(mv))?, record.weight.into()))
            })
            .collect();
        let mut ticket = Random::new(seed ^ key).below(choices.iter().map(|choice| choice.1).sum());
        for (mv, weight) in choices {
            match ticket.checked_sub(weight) {
                Some(rest) => ticket = rest,
                None => return Some(mv),
            }
        }
        None
    }

    fn first_at_least(&self, key: u64) -> io::Result<u64> {
        let (mut low, mut high) = (0, self.records);
        while low < high {
            let middle = low.midpoint(high);
            if self.record(middle)?.key < key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Ok(low)
    }
}
