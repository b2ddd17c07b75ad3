//! Times 17-clue Sudokus and random 15-puzzles.

use std::time::{Duration, Instant};

use outpost_solvers::{sliding, sudoku};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

const SEVENTEEN_CLUES: &str =
    ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...";

/// The same puzzle with other digits, and its bands, stacks, rows and columns in another order.
fn disguised(random: &mut StdRng) -> String {
    let mut order = || {
        let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        groups.shuffle(random);
        groups.iter_mut().for_each(|group| group.shuffle(random));
        groups.concat()
    };
    let (rows, columns, digits) = (order(), order(), order());
    let sign =
        |cell: usize| match SEVENTEEN_CLUES.as_bytes()[rows[cell / 9] * 9 + columns[cell % 9]] {
            b'.' => '.',
            digit => char::from(b'1' + digits[usize::from(digit - b'1')] as u8),
        };
    (0..81).map(sign).collect()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "{what}: median {:.2?}, slowest {:.2?} of {}",
        times[times.len() / 2],
        times[times.len() - 1],
        times.len()
    );
}

fn main() -> outpost_solvers::Result<()> {
    let (random, mut times) = (&mut StdRng::seed_from_u64(1), Vec::new());
    for _ in 0..1000 {
        let (puzzle, start) = (disguised(random), Instant::now());
        assert!(sudoku::solve(&puzzle)?.unique);
        times.push(start.elapsed());
    }
    report("17-clue Sudoku", std::mem::take(&mut times));

    let (mut shortest, mut moves) = (0, 0);
    while times.len() < 100 {
        let mut tiles = Vec::from_iter((0..16).map(|tile| tile.to_string()));
        tiles.shuffle(random);
        let start = Instant::now();
        let answer = sliding::solve(&tiles.join(" "), sliding::TIME)?;
        times.extend(answer.solvable.then(|| start.elapsed()));
        (shortest, moves) = (shortest + usize::from(answer.shortest), moves + answer.moves.len());
    }
    report("15-puzzle", times);
    println!("{shortest} were proved shortest; the mean has {:.1} moves", moves as f64 / 100.0);
    Ok(())
}
