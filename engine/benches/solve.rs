//! Times the proof of each mate among Lichess's puzzles, and of the published problems.
//!
//! `cargo bench -p outpost-engine --bench solve`
#![allow(clippy::unwrap_used)]

#[path = "../tests/support/puzzles.rs"]
mod puzzles;

use std::time::Instant;

use outpost_engine::solve::{ChessProblem, MateProof, SolverLimits, prove_mate};
use outpost_test_support::data_text;

/// What an import allows one mate.
const LIMITS: SolverLimits = SolverLimits { nodes: 20_000_000, branches: 100_000 };

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1e3, result)
}

fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!("median {:.3} ms, slowest {:.2} ms", times[times.len() / 2], times[times.len() - 1])
}

fn time_mates(csv: &str) {
    for moves in 1..=5 {
        let mates = puzzles::mates_in(moves, csv);
        let prove = |mate: &puzzles::Mate| {
            let (time, proof) =
                milliseconds(|| prove_mate(&mate.position, &mate.line, LIMITS.nodes));
            assert_ne!(proof, MateProof::Refuted, "{}", mate.id);
            (time, proof)
        };
        let (times, proofs): (Vec<_>, Vec<_>) = mates.iter().map(prove).unzip();
        let [unique, cooked, undecided] =
            [MateProof::Unique, MateProof::Cooked, MateProof::Undecided]
                .map(|kind| proofs.iter().filter(|&&proof| proof == kind).count());
        let counts = format!("{unique} unique, {cooked} cooked, {undecided} undecided");
        println!("mateIn{moves}: {counts}; {}", spread(times));
    }
}

fn time_problems(tsv: &str) {
    let solve = |row: &str| {
        let fields: Vec<_> = row.split('\t').collect();
        milliseconds(|| ChessProblem::parse(fields[0], fields[1]).unwrap().solve(LIMITS)).0
    };
    let times: Vec<_> = tsv.lines().skip(1).map(solve).collect();
    println!("{} problems, with their trees: {}", times.len(), spread(times));
}

fn main() {
    data_text("puzzles/lichess-puzzles.csv").inspect(|csv| time_mates(csv));
    data_text("problems/problems.tsv").inspect(|tsv| time_problems(tsv));
}
