//! `train`: fits a network to the data, from random weights.

mod model;

use std::{fs, path::PathBuf, thread};

use anyhow::{Context, Result};
use clap::value_parser;
use outpost_engine::nnue::{Network, SCORE_SCALE};
use outpost_engine::random::Random;
use outpost_engine::simd::InstructionSet;

use self::model::Matrix;
use crate::data::{LabelledPosition, Labelling};
use crate::dataset::Dataset;
use crate::optimiser::{Adam, Fit, fraction, loss_and_slope};
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `datagen`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where to write the network, after every epoch
    #[arg(long, short, env = "LAB_OUTPUT")]
    output: PathBuf,
    /// Passes over the data
    #[arg(long, env = "LAB_EPOCHS", default_value_t = 24, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    #[command(flatten)]
    labelling: Labelling,
    /// The highest learning rate
    #[arg(long, env = "LAB_RATE", default_value_t = 0.004, value_parser = fraction)]
    rate: f32,
    /// Weight decay
    #[arg(long, env = "LAB_DECAY", default_value_t = 0.15, value_parser = fraction)]
    decay: f32,
    /// Positions for each step
    #[arg(long, env = "LAB_BATCH", default_value_t = 4096, value_parser = value_parser!(u32).range(1..=1 << 24))]
    batch: u32,
    /// Threads that share each batch
    #[arg(long, env = "LAB_THREADS", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Chooses the first weights and the order of the data
    #[arg(long, env = "LAB_SEED", default_value_t = 1)]
    seed: u64,
}

struct Trainer<'a> {
    args: &'a Args,
    instructions: InstructionSet,
    parameters: Matrix,
    /// The parameters with their shared rows added in.
    network: Matrix,
    gradient: Matrix,
    /// One for each further thread.
    helper_gradients: Vec<Matrix>,
    adam: Adam,
}

impl<'a> Trainer<'a> {
    fn new(args: &'a Args, steps: usize, random: &mut Random) -> Self {
        let (parameters, mut network) = (Matrix::random(random), Matrix::zeros());
        network.merge(&parameters);
        Self {
            args,
            instructions: InstructionSet::best(),
            parameters,
            network,
            gradient: Matrix::zeros(),
            helper_gradients: (1..args.threads).map(|_| Matrix::zeros()).collect(),
            adam: Adam::new(Matrix::LEN, args.rate, steps),
        }
    }

    /// Gives the summed loss of the batch.
    fn step(&mut self, batch: &[LabelledPosition]) -> f64 {
        let (instructions, network) = (self.instructions, &self.network);
        let study = &|samples: &[LabelledPosition], gradient: &mut Matrix| {
            instructions.enter(
                #[inline(always)]
                || {
                    let mut loss = 0.0;
                    for sample in samples {
                        loss += f64::from(network.study(sample, gradient));
                    }
                    loss
                },
            )
        };
        let mut parts = batch.chunks(batch.len().div_ceil(self.args.threads.into()));
        let own_part = parts.next().unwrap_or_default();
        let loss = thread::scope(|scope| {
            let work = parts.zip(&mut self.helper_gradients);
            let helpers: Vec<_> =
                work.map(|(part, gradient)| scope.spawn(move || study(part, gradient))).collect();
            let own = study(own_part, &mut self.gradient);
            own + helpers.into_iter().filter_map(|helper| helper.join().ok()).sum::<f64>()
        });
        instructions.enter(
            #[inline(always)]
            || self.descend(),
        );
        loss
    }

    #[inline(always)]
    fn descend(&mut self) {
        for other in &mut self.helper_gradients {
            self.gradient.absorb(other);
        }
        self.gradient.share();
        self.adam.step(self.parameters.numbers_mut(), self.gradient.numbers_mut(), self.args.decay);
        self.parameters.clip();
        self.network.merge(&self.parameters);
    }
}

/// Measured with the engine's own integer code, so that it also checks the quantisation.
fn loss(network: &Network, samples: &[LabelledPosition]) -> Result<f64> {
    let mut total = 0.0;
    for LabelledPosition { sample, target } in samples {
        let position = sample.position().context("the data holds an impossible position")?;
        let output = network.evaluate(&position) as f32 / SCORE_SCALE as f32;
        total += f64::from(loss_and_slope(sample.turn.pick(output, -output), *target).0);
    }
    Ok(total / samples.len() as f64)
}

pub fn run(args: &Args) -> Result<Fit> {
    let mut data = Dataset::open(&args.data, args.labelling)?;
    let (epochs, batch, positions) =
        (usize::from(args.epochs), args.batch as usize, data.positions());
    let mut random = Random::new(args.seed);
    let mut trainer = Trainer::new(args, epochs * positions.div_ceil(batch), &mut random);
    let loss_before = loss(&trainer.network.quantise(), &data.validation)?;
    let (bar, mut loss_after) =
        (progress::bar((epochs * positions) as u64, "positions"), loss_before);
    for epoch in 1..=epochs {
        let mut training_loss = 0.0;
        data.epoch(batch, &mut random, |batch| {
            training_loss += trainer.step(batch) / positions as f64;
            bar.inc(batch.len() as u64);
            Ok(())
        })?;
        let (network, path) = (trainer.network.quantise(), &args.output);
        loss_after = loss(&network, &data.validation)?;
        fs::write(path, network.to_bytes())
            .with_context(|| format!("cannot write {}", path.display()))?;
        progress::note(
            &bar,
            &format!("epoch {epoch}: training {training_loss:.6}, validation {loss_after:.6}"),
        );
    }
    bar.finish_and_clear();
    Ok(Fit { positions, loss_before, loss_after })
}
