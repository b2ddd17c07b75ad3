//! `tune`: Texel tuning. The hand-written evaluation is linear in its weights, so each has an exact
//! gradient.

use std::{fmt::Write, fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::value_parser;
use outpost_engine::board::Color;
use outpost_engine::eval::{self, FULL_SCALE, OPENING_PHASE, TERMS, WEIGHTS};
use outpost_engine::nnue::SCORE_SCALE;
use outpost_engine::random::Random;

use crate::data::{LabelledPosition, Labelling};
use crate::dataset::Dataset;
use crate::optimiser::{Adam, Fit, loss_and_slope};
use crate::progress;

const BATCH: usize = 4096;
const LEARNING_RATE: f32 = 0.3;
const WEIGHTS_PER_LINE: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `datagen`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where to write the weights, as a replacement for engine/src/eval/weights.rs
    #[arg(long, short, env = "LAB_OUTPUT")]
    output: PathBuf,
    /// Passes over the data
    #[arg(long, env = "LAB_EPOCHS", default_value_t = 6, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    #[command(flatten)]
    labelling: Labelling,
}

/// Middlegame and endgame weights, and scratch space for one position's terms.
struct Model {
    weights: Vec<[f32; 2]>,
    gradients: Vec<[f32; 2]>,
    terms: Vec<(usize, f32)>,
}

impl Model {
    /// Adds the sample's gradient and gives its loss.
    fn study(&mut self, LabelledPosition { sample, target }: &LabelledPosition) -> Result<f64> {
        let position = sample.position().context("the data holds an impossible position")?;
        self.terms.clear();
        eval::count_terms(&position, |index, times| {
            if times != 0 {
                self.terms.push((index, times as f32));
            }
        });
        let sum = |half: usize| {
            self.terms.iter().map(|&(at, times)| self.weights[at][half] * times).sum()
        };
        let (middle, end): (f32, f32) = (sum(0), sum(1));
        let scale =
            eval::endgame_scale(&position, if end > 0.0 { Color::White } else { Color::Black });
        let middle_share = eval::phase(&position) as f32 / OPENING_PHASE as f32;
        let end_share = (1.0 - middle_share) * scale as f32 / FULL_SCALE as f32;
        let output = (middle * middle_share + end * end_share) / SCORE_SCALE as f32;
        let (loss, slope) = loss_and_slope(output, *target);
        for &(index, times) in &self.terms {
            self.gradients[index][0] += slope * times * middle_share;
            self.gradients[index][1] += slope * times * end_share;
        }
        Ok(loss.into())
    }

    fn loss(&mut self, samples: &[LabelledPosition]) -> Result<f64> {
        let total = samples.iter().map(|sample| self.study(sample)).sum::<Result<f64>>()?;
        self.gradients.fill([0.0; 2]);
        Ok(total / samples.len() as f64)
    }

    fn source(&self) -> Result<String> {
        let mut source = String::from(
            "//! Written by `outpost-lab tune`.\n\n\
             /// Middlegame and endgame values, in the order of [`TERMS`](super::TERMS).\n\
             pub static WEIGHTS: [(i16, i16); super::WEIGHT_COUNT] = [\n",
        );
        for term in TERMS {
            writeln!(source, "    // {}", term.name)?;
            for line in self.weights[term.start..][..term.len].chunks(WEIGHTS_PER_LINE) {
                let pair = |pair: &[f32; 2]| {
                    format!(" {:?},", <(_, _)>::from(pair.map(|x| x.round() as i16)))
                };
                writeln!(source, "   {}", line.iter().map(pair).collect::<String>())?;
            }
        }
        Ok(source + "];\n")
    }
}

pub fn run(args: &Args) -> Result<Fit> {
    let mut data = Dataset::open(&args.data, args.labelling)?;
    let mut model = Model {
        weights: WEIGHTS.iter().map(|&(middle, end)| [middle.into(), end.into()]).collect(),
        gradients: vec![[0.0; 2]; WEIGHTS.len()],
        terms: Vec::new(),
    };
    let loss_before = model.loss(&data.validation)?;
    let epochs = usize::from(args.epochs);
    let mut adam =
        Adam::new(2 * WEIGHTS.len(), LEARNING_RATE, epochs * data.positions().div_ceil(BATCH));
    let (bar, mut random) =
        (progress::bar((epochs * data.positions()) as u64, "positions"), Random::new(1));
    for _ in 0..epochs {
        data.epoch(BATCH, &mut random, |batch| {
            batch.iter().try_for_each(|sample| model.study(sample).map(drop))?;
            adam.step(model.weights.as_flattened_mut(), model.gradients.as_flattened_mut(), 0.0);
            bar.inc(batch.len() as u64);
            Ok(())
        })?;
    }
    bar.finish_and_clear();
    let path = &args.output;
    fs::write(path, model.source()?).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Fit { positions: data.positions(), loss_before, loss_after: model.loss(&data.validation)? })
}
