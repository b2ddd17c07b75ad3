use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use outpost_solvers::{Cell, crossword, maze, minesweeper, sliding, sudoku, word_search};
use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{seeds, text_of};

const SOLVED: &str =
    "693784512487512936125963874932651487568247391741398625319475268856129743274836159";

fn index(cell: Cell, width: usize) -> usize {
    (cell.row - 1) * width + cell.column - 1
}

fn all_sudoku_solutions(cells: &mut Vec<char>, found: &mut Vec<String>) {
    let Some(at) = cells.iter().position(|&sign| sign == '.') else {
        return found.push(cells.iter().collect());
    };
    let sees = |other: usize| {
        other / 9 == at / 9
            || other % 9 == at % 9
            || (other / 27, other % 9 / 3) == (at / 27, at % 9 / 3)
    };
    for digit in '1'..='9' {
        if !(0..81).any(|other| cells[other] == digit && sees(other)) {
            cells[at] = digit;
            all_sudoku_solutions(cells, found);
            cells[at] = '.';
        }
    }
}

#[test]
fn a_sudokus_solution_and_hint_agree_with_all_its_solutions() {
    let mut counts = [0; 3];
    for mut random in seeds(150) {
        let mut cells = Vec::from_iter(
            SOLVED.chars().map(|digit| if random.random_bool(0.55) { '.' } else { digit }),
        );
        if random.random_bool(0.5) {
            cells[random.random_range(0..81)] = char::from(random.random_range(b'1'..=b'9'));
        }
        let Ok(answer) = sudoku::solve(&text_of(&cells, 9)) else { continue };
        let mut all = Vec::new();
        all_sudoku_solutions(&mut cells, &mut all);
        counts[all.len().min(2)] += 1;
        assert_eq!((answer.unique, answer.solution.is_some()), (all.len() == 1, !all.is_empty()));
        assert!(answer.solution.is_none_or(|solution| all.contains(&solution)));
        let is_forced = |at: usize| {
            !all.is_empty()
                && cells[at] == '.'
                && all.iter().all(|it| it[at..=at] == all[0][at..=at])
        };
        assert_eq!(answer.hint.is_some(), (0..81).any(is_forced));
        if let Some(hint) = answer.hint {
            let at = index(hint.cell, 9);
            assert!(is_forced(at) && all[0][at..=at] == hint.digit.to_string());
        }
    }
    assert!(counts.iter().all(|&count| count > 2), "{counts:?}");
}

#[test]
fn minesweepers_chances_are_those_of_all_placements() {
    let touches = |a: usize, b: usize| (a / 5).abs_diff(b / 5) <= 1 && (a % 5).abs_diff(b % 5) <= 1;
    let around = |mines: &[usize], cell| mines.iter().filter(|&&mine| touches(mine, cell)).count();
    for mut random in seeds(120) {
        let mines = Vec::from_iter((0..20).filter(|_| random.random_bool(0.25)));
        let cells = Vec::from_iter((0..20).map(|cell| {
            match (mines.contains(&cell), random.random_range(0..10)) {
                (true, 0..2) => 'F',
                (false, 0..6) => char::from(b'0' + around(&mines, cell) as u8),
                _ => '?',
            }
        }));
        let of = |sign| Vec::from_iter((0..20).filter(|&cell| cells[cell] == sign));
        let (covered, flags) = (of('?'), of('F'));
        let left = mines.len() - flags.len();
        let placements = (0_u32..1 << covered.len())
            .filter(|set| set.count_ones() as usize == left)
            .map(|set| {
                let chosen = covered.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
                Vec::from_iter(chosen.map(|(_, &cell)| cell).chain(flags.clone()))
            });
        let fits = |mines: &Vec<usize>| {
            (0..20).all(|cell| {
                cells[cell].to_digit(9).is_none_or(|it| it as usize == around(mines, cell))
            })
        };
        let placements = Vec::from_iter(placements.filter(fits));

        let answer = minesweeper::solve(&format!("mines {left}\n{}", text_of(&cells, 5))).unwrap();
        let sure =
            answer.safe.iter().map(|&it| (it, 0.0)).chain(answer.mines.iter().map(|&it| (it, 1.0)));
        let chances =
            Vec::from_iter(sure.chain(answer.uncertain.iter().map(|it| (it.cell, it.probability))));
        assert_eq!(chances.len(), covered.len());
        assert!(answer.uncertain.iter().all(|it| 0.0 < it.probability && it.probability < 1.0));
        for (cell, chance) in chances {
            let mined = placements.iter().filter(|mines| mines.contains(&index(cell, 5))).count();
            assert!((chance - mined as f64 / placements.len() as f64).abs() < 1e-12, "{cells:?}");
        }
    }
}

#[test]
fn a_mazes_path_is_walkable_and_as_short_as_any() {
    let is_beside = |a: usize, b: usize| (a / 7).abs_diff(b / 7) + (a % 7).abs_diff(b % 7) == 1;
    let mut counts = [0; 2];
    for mut random in seeds(200) {
        let mut cells =
            Vec::from_iter((0..42).map(|_| if random.random_bool(0.35) { '#' } else { '.' }));
        let (start, end) = (random.random_range(0..21), random.random_range(21..42));
        (cells[start], cells[end]) = ('S', 'E');
        let reach =
            |near: &Vec<usize>| {
                Some(Vec::from_iter((0..42).filter(|&it| {
                    cells[it] != '#' && near.iter().any(|&other| is_beside(it, other))
                })))
            };
        let fewest = std::iter::successors(Some(vec![start]), reach)
            .take(42)
            .position(|near| near.contains(&end));

        let answer = maze::solve(&text_of(&cells, 7)).unwrap();
        assert_eq!(answer.length, fewest);
        counts[usize::from(fewest.is_some())] += 1;
        let path = Vec::from_iter(answer.path.iter().map(|&cell| index(cell, 7)));
        assert!(path.windows(2).all(|step| is_beside(step[0], step[1]) && cells[step[1]] != '#'));
        assert_eq!(path.first().zip(path.last()), fewest.map(|_| (&start, &end)));
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

/// None if the tile is not beside the gap.
fn slid(tiles: &[u8], tile: u8) -> Option<Vec<u8>> {
    let side = tiles.len().isqrt();
    let [from, gap] = [tile, 0].map(|wanted| tiles.iter().position(|&it| it == wanted).unwrap());
    ((from / side).abs_diff(gap / side) + (from % side).abs_diff(gap % side) == 1).then(|| {
        let mut next = tiles.to_vec();
        next.swap(from, gap);
        next
    })
}

fn goal(cells: u8) -> Vec<u8> {
    (1..cells).chain([0]).collect()
}

/// The distance of every position within `most` moves of the goal.
fn distances(cells: u8, most: usize) -> HashMap<Vec<u8>, usize> {
    let (mut known, mut queue) =
        (HashMap::from([(goal(cells), 0)]), VecDeque::from([(goal(cells), 0)]));
    while let Some((tiles, far)) = queue.pop_front().filter(|(_, far)| *far < most) {
        for next in (1..cells).filter_map(|tile| slid(&tiles, tile)) {
            known.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, far + 1));
                far + 1
            });
        }
    }
    known
}

fn replayed(tiles: &[u8], time: Duration) -> sliding::Slides {
    let answer = sliding::solve(&format!("{tiles:?}"), time).unwrap();
    let end = answer.moves.iter().try_fold(tiles.to_vec(), |tiles, &tile| slid(&tiles, tile));
    assert_eq!(end == Some(goal(tiles.len() as u8)), answer.solvable, "{tiles:?}");
    answer
}

#[test]
fn sliding_solutions_are_as_short_as_breadth_first_search_finds() {
    let (eights, fifteens) = (distances(9, 99), distances(16, 13));
    for mut random in seeds(100) {
        let mut tiles = goal(9);
        tiles.shuffle(&mut random);
        let answer = replayed(&tiles, Duration::ZERO);
        assert_eq!(answer.shortest.then_some(answer.moves.len()), eights.get(&tiles).copied());
    }
    for (tiles, &far) in fifteens.iter().filter(|(tiles, _)| tiles[0] != 1) {
        let answer = replayed(tiles, Duration::MAX);
        assert_eq!((answer.shortest, answer.moves.len()), (true, far));
    }
}

#[test]
fn a_fifteen_puzzle_out_of_time_says_so_and_exactly_one_of_two_swaps_is_solvable() {
    let mut unproved = 0;
    for mut random in seeds(10) {
        let mut tiles = goal(16);
        tiles.shuffle(&mut random);
        let swapped = Vec::from_iter(
            tiles.iter().map(|&tile| if (1..=2).contains(&tile) { 3 - tile } else { tile }),
        );
        let answers = [tiles, swapped].map(|tiles| replayed(&tiles, Duration::ZERO));
        let [solved] = &Vec::from_iter(answers.iter().filter(|it| it.solvable))[..] else {
            panic!("{answers:?}")
        };
        assert!((solved.at_least..=80).contains(&solved.moves.len()), "{solved:?}");
        assert_eq!(solved.shortest, solved.moves.len() == solved.at_least, "{solved:?}");
        unproved += usize::from(!solved.shortest);
    }
    assert!(unproved > 5, "with no time, few can be proved shortest");
}

#[test]
fn a_word_is_found_between_exactly_the_cells_that_spell_it() {
    for mut random in seeds(100) {
        let mut letters = |count| {
            Vec::from_iter((0..count).map(|_| *['a', 'B', 'é'].choose(&mut random).unwrap()))
        };
        let (cells, word) = (letters(30), String::from_iter(letters(3)));
        let spells = |&(from, to): &(usize, usize)| {
            let steps = [(from / 6).abs_diff(to / 6), (from % 6).abs_diff(to % 6)];
            from != to
                && steps.iter().all(|step| [0, 2].contains(step))
                && String::from_iter([from, (from + to) / 2, to].map(|it| cells[it])) == word
        };
        let expected = Vec::from_iter((0..900).map(|pair| (pair / 30, pair % 30)).filter(spells));
        let answer =
            word_search::solve(&format!("{}\n\n{}", text_of(&cells, 6), word.to_uppercase()))
                .unwrap();
        let mut found = Vec::from_iter(
            answer.words[0].places.iter().map(|it| (index(it.start, 6), index(it.end, 6))),
        );
        found.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn a_pattern_gives_the_words_that_become_it_when_letters_are_hidden() {
    let all = Vec::from_iter(crossword::WORDS.lines());
    for mut random in seeds(20) {
        let word = all.choose(&mut random).unwrap();
        let hidden = Vec::from_iter(word.chars().map(|_| random.random_bool(0.4)));
        let hide = |word: &str| {
            String::from_iter(
                word.chars().zip(&hidden).map(|(it, &hidden)| if hidden { '_' } else { it }),
            )
        };
        let expected = Vec::from_iter(
            all.iter().copied().filter(|it| it.len() == word.len() && hide(it) == hide(word)),
        );
        let answer = crossword::solve(&hide(word)).unwrap();
        assert!(answer.total == expected.len() && expected.starts_with(&answer.words));
    }
    let words = crossword::solve("_ O U S E").unwrap().words;
    assert!(words[0] == "house" && words.contains(&"souse"), "{words:?}");
}
