//! Training data: a signature, then one record of 28 bytes for each position, game by game.

use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::{ops::Range, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use outpost_engine::board::{Bitboard, Color, Piece, Position, PositionError, Square};
use outpost_engine::nnue::SCORE_SCALE;

use crate::optimiser::{fraction, sigmoid};

const SIGNATURE: &[u8; 8] = b"OUTDATA1";
const RECORD_SIZE: usize = 28;
/// Records read past the end of a range, since a label depends on the rest of its game.
const LOOKAHEAD: usize = 256;

/// A quiet position, with what the search and the game made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrainingSample {
    occupied: [u8; 8],
    /// Four bits for each occupied square.
    pieces: [u8; 16],
    /// For White.
    pub score: i16,
    /// White's half points: 0, 1 or 2.
    pub result: u8,
    pub turn: Color,
}

impl TrainingSample {
    /// A sample of a drawn game. `score` is for the side to move.
    pub fn new(position: &Position, score: i16) -> Self {
        let mut pieces = [0; 16];
        for (index, (piece, _)) in position.placement().enumerate() {
            pieces[index / 2] |= (piece.index() as u8) << (index % 2 * 4);
        }
        let (occupied, turn) = (position.occupied().0.to_le_bytes(), position.turn());
        Self { occupied, pieces, score: turn.pick(score, -score), result: 1, turn }
    }

    #[inline(always)]
    pub fn placement(&self) -> impl Iterator<Item = (Piece, Square)> {
        let mut codes = u128::from_le_bytes(self.pieces);
        Bitboard(u64::from_le_bytes(self.occupied)).into_iter().map(move |square| {
            let piece = Piece::ALL[(codes as usize & 15).min(11)];
            codes >>= 4;
            (piece, square)
        })
    }

    pub fn position(&self) -> Result<Position, PositionError> {
        Position::from_pieces(self.placement(), self.turn)
    }

    fn piece_count(&self) -> u32 {
        u64::from_le_bytes(self.occupied).count_ones()
    }

    /// Files do not mark where a game ends, but a new one shows in more pieces or another result.
    fn leads_to(&self, next: &Self) -> bool {
        self.result == next.result && self.piece_count() >= next.piece_count()
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.occupied.iter().chain(&self.pieces).chain(&self.score.to_le_bytes()));
        bytes.extend([self.result, self.turn.index() as u8]);
    }

    fn read(record: &[u8; RECORD_SIZE]) -> Option<Self> {
        let (&occupied, rest) = record.split_first_chunk()?;
        let (&pieces, &[low, high, result @ 0..=2, turn]) = rest.split_first_chunk()? else {
            return None;
        };
        let (score, turn) = (i16::from_le_bytes([low, high]), *Color::ALL.get(usize::from(turn))?);
        let sample = Self { occupied, pieces, score, result, turn };
        (2..=32).contains(&sample.piece_count()).then_some(sample)
    }
}

/// Checks the signature and counts whole records. A killed writer may have left part of one more.
fn count_records(file: &mut File) -> Result<u64> {
    let mut signature = [0; SIGNATURE.len()];
    let is_ours = file.read_exact(&mut signature).is_ok() && &signature == SIGNATURE;
    ensure!(is_ours, "it is not a file of `outpost-lab datagen`");
    Ok((file.metadata()?.len() - SIGNATURE.len() as u64) / RECORD_SIZE as u64)
}

/// Appends games to a file, which no other writer can open meanwhile.
pub struct SampleWriter {
    file: File,
    pub samples: u64,
}

impl SampleWriter {
    pub fn open(path: &Path) -> Result<Self> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let mut file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().map_err(|_| anyhow!("another generator is writing to it"))?;
        if file.metadata()?.len() == 0 {
            file.write_all(SIGNATURE)?;
            file.rewind()?;
        }
        let samples = count_records(&mut file)?;
        file.seek(SeekFrom::Current((samples * RECORD_SIZE as u64).try_into()?))?;
        Ok(Self { file, samples })
    }

    pub fn append(&mut self, game: &[TrainingSample]) -> Result<()> {
        let mut bytes = Vec::with_capacity(game.len() * RECORD_SIZE);
        game.iter().for_each(|sample| sample.write(&mut bytes));
        self.file.write_all(&bytes)?;
        self.samples += game.len() as u64;
        Ok(())
    }
}

/// How a position's target is made from its game.
#[derive(Clone, Copy, clap::Args)]
pub struct Labelling {
    /// How much the rest of the game counts against each position's own score, from 0 to 1; this
    /// is the λ of temporal-difference learning
    #[arg(long, env = "LAB_FORESIGHT", default_value_t = 0.5, value_parser = fraction)]
    pub foresight: f32,
    /// How much the game's result counts on top of that, from 0 to 1
    #[arg(long, env = "LAB_RESULT_WEIGHT", default_value_t = 0.0, value_parser = fraction)]
    pub result_weight: f32,
}

/// A sample and the share of the point that White should be expected to take from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelledPosition {
    pub sample: TrainingSample,
    pub target: f32,
}

impl Labelling {
    /// Later scores see further than a short search can, with far less noise than the result.
    fn label(self, game: &mut [LabelledPosition]) {
        let mut future = None;
        for LabelledPosition { sample, target } in game.iter_mut().rev() {
            let result = f32::from(sample.result) / 2.0;
            let own = sigmoid(f32::from(sample.score) / SCORE_SCALE as f32);
            let outlook = own + self.foresight * (future.unwrap_or(result) - own);
            (future, *target) = (Some(outlook), outlook + self.result_weight * (result - outlook));
        }
    }
}

/// A file whose signature has been checked.
pub struct SampleReader {
    file: File,
    pub samples: usize,
}

impl SampleReader {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        Ok(Self { samples: count_records(&mut file)?.try_into()?, file })
    }

    /// Some of its records, labelled.
    pub fn read(
        &self,
        records: Range<usize>,
        labelling: Labelling,
    ) -> Result<Vec<LabelledPosition>> {
        let end = self.samples.min(records.end + LOOKAHEAD);
        let (mut file, mut bytes) = (&self.file, vec![0; (end - records.start) * RECORD_SIZE]);
        file.seek(SeekFrom::Start((SIGNATURE.len() + records.start * RECORD_SIZE) as u64))?;
        file.read_exact(&mut bytes)?;
        let mut examples = Vec::with_capacity(end - records.start);
        for (index, record) in (records.start..).zip(bytes.as_chunks().0) {
            let sample = TrainingSample::read(record)
                .with_context(|| format!("record {index} is damaged"))?;
            examples.push(LabelledPosition { sample, target: 0.5 });
        }
        let games = examples.chunk_by_mut(|a, b| a.sample.leads_to(&b.sample));
        games.for_each(|game| labelling.label(game));
        examples.truncate(records.len());
        Ok(examples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LABELLING: Labelling = Labelling { foresight: 0.5, result_weight: 0.0 };

    fn sample() -> TrainingSample {
        TrainingSample::new(&"r3k3/1p6/8/3n4/8/2B5/5PP1/Q3K2R b - -".parse().unwrap(), -250)
    }

    #[test]
    fn a_sample_keeps_its_position_and_whites_score() {
        assert_eq!(
            sample().position().unwrap().to_string(),
            "r3k3/1p6/8/3n4/8/2B5/5PP1/Q3K2R b - - 0 1"
        );
        assert_eq!(sample().score, 250);
    }

    #[test]
    fn a_result_fades_towards_the_start_of_the_game() {
        let mut game = [LabelledPosition {
            sample: TrainingSample { score: 0, result: 2, ..sample() },
            target: 0.0,
        }; 3];
        LABELLING.label(&mut game);
        assert_eq!(game.map(|example| example.target), [0.5625, 0.625, 0.75]);
    }

    #[test]
    fn writing_resumes_after_a_torn_record() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.bin");
        let mut writer = SampleWriter::open(&path).unwrap();
        writer.append(&[sample(); 60]).unwrap();
        writer.file.write_all(&[0xff; 11]).unwrap();
        assert!(SampleWriter::open(&path).is_err(), "two writers at once");
        drop(writer);

        SampleWriter::open(&path).unwrap().append(&[sample(); 4]).unwrap();
        let reader = SampleReader::open(&path).unwrap();
        assert_eq!(reader.samples, 64);
        let examples = reader.read(0..64, LABELLING).unwrap();
        assert!(examples.iter().all(|example| example.sample == sample()));
        assert_eq!(reader.read(10..20, LABELLING).unwrap(), examples[10..20]);
    }

    #[test]
    fn another_file_is_neither_read_nor_overwritten() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "1. e4 e5 2. Nf3").unwrap();
        assert!(SampleWriter::open(file.path()).is_err());
        let error = SampleReader::open(file.path()).err().unwrap();
        assert!(format!("{error:#}").contains("not a file of `outpost-lab datagen`"));
        assert_eq!(std::fs::read(&file).unwrap(), b"1. e4 e5 2. Nf3");
    }
}
