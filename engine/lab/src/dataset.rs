//! Training data as a stream, so that its size is bounded by the disk and not by memory.

use std::{ops::Range, path::PathBuf};

use anyhow::{Context, Result, ensure};
use outpost_engine::random::Random;

use crate::data::{LabelledPosition, Labelling, SampleReader};

/// One part in this many of each file is kept out of training, to measure it.
const VALIDATION_SHARE: usize = 64;
const MAX_VALIDATION_POSITIONS: usize = 1 << 18;
/// Positions that are read together: about fifty games.
const BLOCK_POSITIONS: usize = 4096;
/// Blocks whose positions are shuffled together, in 32 MB.
const MIXED_BLOCKS: usize = 256;

/// Examples to learn from, and examples of other games to measure with.
pub struct Dataset {
    pub validation: Vec<LabelledPosition>,
    files: Vec<(PathBuf, SampleReader)>,
    /// The training positions, by file.
    blocks: Vec<(usize, Range<usize>)>,
    labelling: Labelling,
}

impl Dataset {
    pub fn open(paths: &[PathBuf], labelling: Labelling) -> Result<Self> {
        let (validation, files, blocks) = Default::default();
        let mut dataset = Self { validation, files, blocks, labelling };
        for (index, path) in paths.iter().enumerate() {
            let file = SampleReader::open(path).with_context(|| unreadable(path))?;
            let total = file.samples;
            let held_out = (total / VALIDATION_SHARE).min(MAX_VALIDATION_POSITIONS);
            dataset.files.push((path.clone(), file));
            dataset.validation.extend(dataset.read(index, 0..held_out)?);
            let starts = (held_out..total).step_by(BLOCK_POSITIONS);
            dataset.blocks.extend(starts.map(|at| (index, at..total.min(at + BLOCK_POSITIONS))));
        }
        ensure!(
            !dataset.validation.is_empty(),
            "a file needs at least {VALIDATION_SHARE} positions"
        );
        Ok(dataset)
    }

    /// How many there are to learn from.
    pub fn positions(&self) -> usize {
        self.blocks.iter().map(|(_, records)| records.len()).sum()
    }

    /// Gives each training position to `study` once, in batches of `size` but for the last.
    pub fn epoch(
        &mut self,
        size: usize,
        random: &mut Random,
        mut study: impl FnMut(&[LabelledPosition]) -> Result<()>,
    ) -> Result<()> {
        random.shuffle(&mut self.blocks);
        let mut mixed = Vec::new();
        for blocks in self.blocks.chunks(MIXED_BLOCKS) {
            for (file, records) in blocks {
                mixed.extend(self.read(*file, records.clone())?);
            }
            random.shuffle(&mut mixed);
            let left_over = mixed.len() % size;
            mixed[left_over..].chunks(size).try_for_each(&mut study)?;
            mixed.truncate(left_over);
        }
        mixed.chunks(size).try_for_each(study)
    }

    fn read(&self, file: usize, records: Range<usize>) -> Result<Vec<LabelledPosition>> {
        let (path, file) = &self.files[file];
        file.read(records, self.labelling).with_context(|| unreadable(path))
    }
}

fn unreadable(path: &std::path::Path) -> String {
    format!("cannot read {}", path.display())
}

#[cfg(test)]
mod tests {
    use outpost_engine::board::Position;

    use super::*;
    use crate::data::{SampleWriter, TrainingSample};

    #[test]
    fn an_epoch_has_each_position_that_is_not_held_out_once_and_in_a_new_order() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.bin");
        let numbered = (0..12_800).map(|score| TrainingSample::new(&Position::default(), score));
        SampleWriter::open(&path).unwrap().append(&Vec::from_iter(numbered)).unwrap();
        let labelling = Labelling { foresight: 0.5, result_weight: 0.0 };
        let (mut dataset, mut random) =
            (Dataset::open(&[path], labelling).unwrap(), Random::new(1));
        let mut epoch = || {
            let mut seen = Vec::new();
            let note = |batch: &[LabelledPosition]| {
                seen.extend(batch.iter().map(|it| it.sample.score));
                Ok(())
            };
            dataset.epoch(1000, &mut random, note).unwrap();
            seen
        };
        let (mut first, second) = (epoch(), epoch());
        assert_ne!(first, second);
        first.sort();
        assert_eq!(first, Vec::from_iter(200..12_800));
    }
}
