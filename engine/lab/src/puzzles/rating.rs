//! Estimates a mate's rating from its features. `puzzle-ratings` fits the weights to Lichess's.

use std::{fmt, fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use shakmaty::{Chess, Position, Role};

use super::themes::MatingLine;

const FEATURES: usize = 13;
type Features = [f64; FEATURES];

/// From `puzzle-ratings`, in the order of [`features`].
const WEIGHTS: Features =
    [386.7, 94.7, 409.9, -16.6, 114.8, 336.6, 68.9, 96.7, 267.4, 133.7, -212.8, -10.0, 45.8];
/// About the error that it reports on puzzles that were not fitted.
pub const DEVIATION: u16 = 300;
/// Lichess has few mates outside it.
const RANGE: (f64, f64) = (400.0, 2600.0);
const FITTING_ROUNDS: usize = 2000;

fn features(line: &MatingLine) -> Features {
    let (start, key) = (line.start(), line.plies[0].1);
    let flag = |holds: bool| f64::from(u8::from(holds));
    let log = |count: usize| (count as f64).ln_1p();
    let gives_check = |&mv: &_| start.clone().play(mv).is_ok_and(|next: Chess| next.is_check());
    let rank = |square: shakmaty::Square| start.turn().relative_rank(square.rank());
    let defences = line.attacks().map(|(_, next)| next.legal_moves().len().saturating_sub(1));
    let king_moves = line.plies.iter().skip(1).step_by(2).filter(|(_, mv)| mv.role() == Role::King);
    [
        1.0,
        (line.plies.len() / 2) as f64,
        flag(!gives_check(&key)),
        flag(key.is_capture()),
        flag(key.from().is_some_and(|from| rank(from) > rank(key.to()))),
        log(start.legal_moves().into_iter().filter(gives_check).count()),
        log(start.board().occupied().count()),
        log(defences.sum()),
        log(king_moves.count()),
        flag(line.investment() >= 2),
        flag(line.is_back_rank_mate()),
        flag(line.attacks().all(|(mv, _)| mv.role() == Role::Queen)),
        flag(line.attacks().any(|(mv, _)| matches!(mv.role(), Role::Pawn | Role::King))),
    ]
}

fn weigh(features: &Features, weights: &Features) -> f64 {
    features.iter().zip(weights).map(|(feature, weight)| feature * weight).sum()
}

/// To the nearest ten.
pub(super) fn estimate(line: &MatingLine) -> u16 {
    (weigh(&features(line), &WEIGHTS).clamp(RANGE.0, RANGE.1) / 10.0).round() as u16 * 10
}

#[derive(clap::Args)]
pub struct Args {
    /// Rows of Lichess's puzzle database, uncompressed and as published
    puzzles: PathBuf,
}

/// Weights fitted to three quarters of the mates, and root mean square errors on the rest.
#[derive(Serialize)]
pub struct RatingFit {
    mates: usize,
    weights: Features,
    error: f64,
    error_of_the_mean: f64,
}

impl fmt::Display for RatingFit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { mates, weights, error, error_of_the_mean } = self;
        writeln!(f, "{weights:.1?}")?;
        write!(f, "{mates} mates: off by {error:.0}, and their mean by {error_of_the_mean:.0}")
    }
}

fn sample(row: &str) -> Option<(Features, f64)> {
    let [_, fen, moves, rating, ..] = row.split(',').collect::<Vec<_>>()[..] else { return None };
    let mut line = MatingLine::play(fen, moves.split(' ')).filter(|line| line.plies.len() > 1)?;
    line.plies.remove(0);
    Some((features(&line), rating.parse().ok()?))
}

pub fn fit(args: &Args) -> Result<RatingFit> {
    let path = args.puzzles.display();
    let text = fs::read_to_string(&args.puzzles).with_context(|| format!("cannot read {path}"))?;
    let mut samples: Vec<_> = text.lines().filter_map(sample).collect();
    ensure!(samples.len() >= 100, "{path} has {} mates; a fit needs 100", samples.len());
    outpost_engine::random::Random::new(1).shuffle(&mut samples);
    let (held_out, fitted) = samples.split_at(samples.len() / 4);

    // Least squares, one weight at a time. The first step alone gives the mean.
    let improve = |weights: &mut Features, index: usize| {
        let slope: f64 = fitted.iter().map(|(x, y)| x[index] * (y - weigh(x, weights))).sum();
        weights[index] +=
            slope / fitted.iter().map(|(x, _)| x[index].powi(2)).sum::<f64>().max(1.0);
    };
    let error = |weights: &Features| {
        let squares: f64 = held_out.iter().map(|(x, y)| (y - weigh(x, weights)).powi(2)).sum();
        (squares / held_out.len() as f64).sqrt()
    };
    let mut weights = [0.0; FEATURES];
    improve(&mut weights, 0);
    let error_of_the_mean = error(&weights);
    (0..FITTING_ROUNDS * FEATURES).for_each(|step| improve(&mut weights, step % FEATURES));
    Ok(RatingFit { mates: samples.len(), weights, error: error(&weights), error_of_the_mean })
}
