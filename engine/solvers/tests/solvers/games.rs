use std::time::Duration;

use outpost_solvers::{
    connect4,
    tic_tac_toe::{self, Value},
};
use rand::{rngs::StdRng, seq::IndexedRandom};

use crate::{seeds, text_of};

/// A game of lining up marks, played out with no short cuts.
#[derive(Clone)]
struct Game {
    cells: Vec<char>,
    width: usize,
    line: isize,
    turn: char,
    is_won: bool,
}

impl Game {
    fn moves(&self) -> Vec<usize> {
        let rests = |cell: usize| self.line == 3 || self.cells.get(cell + self.width) != Some(&'.');
        (0..self.cells.len())
            .filter(|&cell| !self.is_won && self.cells[cell] == '.' && rests(cell))
            .collect()
    }

    fn after(&self, cell: usize) -> Self {
        let (mut cells, width) = (self.cells.clone(), self.width as isize);
        cells[cell] = self.turn;
        let run = |down: isize, right: isize| {
            let own = |far: &isize| {
                let (row, column) =
                    (cell as isize / width + far * down, cell as isize % width + far * right);
                row >= 0
                    && (0..width).contains(&column)
                    && cells.get((row * width + column) as usize) == Some(&self.turn)
            };
            (1..).take_while(own).count() as isize
        };
        let is_won = [(0, 1), (1, 0), (1, 1), (1, -1)]
            .iter()
            .any(|&(a, b)| run(a, b) + run(-a, -b) + 1 >= self.line);
        Self { cells, turn: if self.turn == 'X' { 'O' } else { 'X' }, is_won, ..*self }
    }

    fn value_of(&self, cell: usize) -> Value {
        [Value::Win, Value::Draw, Value::Loss][self.after(cell).value() as usize]
    }

    fn value(&self) -> Value {
        let over = if self.is_won { Value::Loss } else { Value::Draw };
        self.moves().into_iter().map(|cell| self.value_of(cell)).max().unwrap_or(over)
    }

    /// After `plies` random moves that do not win, if there are so many.
    fn random(
        width: usize,
        height: usize,
        line: isize,
        plies: usize,
        random: &mut StdRng,
    ) -> Option<Self> {
        let start =
            Self { cells: vec!['.'; width * height], width, line, turn: 'X', is_won: false };
        (0..plies).try_fold(start, |game, _| {
            let next = Vec::from_iter(
                game.moves().into_iter().map(|cell| game.after(cell)).filter(|it| !it.is_won),
            );
            next.choose(random).cloned()
        })
    }
}

#[test]
fn every_move_of_tic_tac_toe_has_its_value() {
    let games = seeds(120)
        .enumerate()
        .filter_map(|(n, mut random)| Game::random(3, 3, 3, 2 + n % 8, &mut random));
    for game in games {
        let answer = tic_tac_toe::solve(&text_of(&game.cells, 3)).unwrap();
        assert_eq!(
            (answer.turn, answer.value, answer.moves.len()),
            (game.turn, game.value(), game.moves().len())
        );
        for it in answer.moves {
            let cell = it.cell.row * 3 + it.cell.column - 4;
            assert_eq!(it.value, game.value_of(cell));
            assert!(it.plies == 1 || !game.after(cell).is_won);
        }
    }
    assert!(
        tic_tac_toe::solve(".........")
            .unwrap()
            .moves
            .iter()
            .all(|it| (it.value, it.plies) == (Value::Draw, 9))
    );
}

#[test]
fn connect_four_is_exact_near_the_end() {
    let mut counts = [0; 3];
    for game in seeds(600)
        .enumerate()
        .filter_map(|(n, mut random)| Game::random(7, 6, 4, 32 + n % 10, &mut random))
    {
        let answer = connect4::solve(&text_of(&game.cells, 7), Duration::MAX).unwrap();
        let chosen =
            game.moves().into_iter().find(|cell| Some(cell % 7 + 1) == answer.column).unwrap();
        assert_eq!(
            [answer.value, Some(game.value_of(chosen))],
            [Some(game.value()); 2],
            "{:?}",
            game.cells
        );
        counts[game.value() as usize] += 1;
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn connect_four_out_of_time_claims_nothing() {
    let opening = connect4::solve("4", Duration::ZERO).unwrap();
    assert!(opening.column.is_some() && !opening.exact && opening.value.is_none());
    let trap = connect4::solve("4 4 3 3", Duration::ZERO).unwrap();
    assert!(matches!((trap.column, trap.value), (Some(2 | 5), Some(Value::Win))), "{trap:?}");
}
