use std::collections::{HashMap, HashSet};

use outpost_engine::random::scramble;
use outpost_formats::pgn::{PgnReader, ReadOptions};
use outpost_protocol::{Line, STANDARD_FEN, Score};
use shakmaty::Chess;

use super::*;
use crate::position_key;

/// Each king has few squares, so lines soon repeat.
const LOCKED: &str = "k7/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/K7 w - - 0 1";

fn uci_line(text: &str) -> Vec<Uci> {
    text.split_whitespace().map(|uci| uci.parse().unwrap()).collect()
}

fn options(fen: &str, positions: u64) -> TreeOptions {
    let options = TreeOptions::builder().fen(fen.to_owned()).moves(Vec::new()).chess960(false);
    options.positions(positions).standing(false).build()
}

/// An engine whose scores are drawn by lot.
fn evaluate(seed: u64, search: &PlannedSearch) -> Evaluated {
    let game = &search.game;
    let lot = |n: u64| scramble(scramble(seed) ^ position_key(game.position()) ^ n);
    let mut moves: Vec<_> = (1..).zip(game.position().legal_moves()).collect();
    moves.sort_by_key(|&(n, _)| lot(n));
    let best = (lot(0) % 41) as i32 - 20;
    let moves = (0..).zip(moves).map(|(rank, (_, m))| (best - 12 * rank, game.spell(m)));
    let moves = moves.filter(|(_, uci)| search.among.is_empty() || search.among.contains(uci));
    let line = |(cp, uci)| Line::builder().depth(1).score(Score::Cp(cp)).pv(vec![uci]).build();
    let lines = moves.take(search.lines as usize).map(line).collect();
    Evaluated { lines, verification: Verification::Trusted }
}

type Log = Vec<(PlannedSearch, Evaluated)>;

fn grow(options: TreeOptions, engine: impl Fn(&PlannedSearch) -> Evaluated) -> (Tree, Log) {
    let (mut tree, mut log) = (Tree::new(options, Arc::default()).unwrap(), Log::new());
    while let searches @ [_, ..] = &tree.next(4)[..] {
        searches.iter().for_each(|search| tree.begin(search));
        for search in searches {
            tree.finish(search, engine(search));
            log.push((search.clone(), engine(search)));
        }
    }
    (tree, log)
}

/// The textbook way: every path is walked, and a position that is already on it is a draw.
struct PlainMinimax {
    moves: HashMap<u64, Vec<(Uci, i32)>>,
    path: Vec<u64>,
    cycles: usize,
}

impl PlainMinimax {
    fn new(log: &[(PlannedSearch, Evaluated)]) -> Self {
        let mut moves: HashMap<_, Vec<_>> = HashMap::new();
        for (search, found) in log {
            for line in &found.lines {
                let Score::Cp(cp) = line.score else { unreachable!() };
                moves
                    .entry(position_key(search.game.position()))
                    .or_default()
                    .push((line.pv[0], cp));
            }
        }
        Self { moves, path: Vec::new(), cycles: 0 }
    }

    fn scores(&mut self, position: &Chess) -> Vec<(Uci, i32)> {
        self.path.push(position_key(position));
        let moves = self.moves.get(&position_key(position)).cloned().unwrap_or_default();
        let scores = moves.into_iter().map(|(uci, guess)| {
            let next = position.clone().play(uci.to_move(position).unwrap()).unwrap();
            if let Some(at) = self.path.iter().position(|&key| key == position_key(&next)) {
                self.cycles += usize::from(at > 0);
                return (uci, 0);
            }
            (uci, self.scores(&next).into_iter().map(|(_, cp)| -cp).min().unwrap_or(guess))
        });
        let scores = scores.collect();
        self.path.pop();
        scores
    }
}

fn assert_is_minimax(tree: &Tree, log: &[(PlannedSearch, Evaluated)]) -> usize {
    let mut plain = PlainMinimax::new(log);
    let mut position = tree.graph.root.position().clone();
    let mut line = Vec::new();
    for _ in 0..3 {
        let expected = plain.scores(&position).into_iter().map(|(uci, cp)| (uci, Score::Cp(cp)));
        let moves = tree.moves(&line);
        let found: HashSet<_> = moves.iter().map(|m| (m.uci, m.score)).collect();
        assert_eq!(found, expected.collect(), "after {line:?}");
        let Some(best) = moves.first() else { break };
        plain.path.push(position_key(&position));
        position.play_unchecked(best.uci.to_move(&position).unwrap());
        line.push(best.uci);
    }
    plain.cycles
}

#[test]
fn scores_equal_a_plain_minimax_with_cycles_and_with_any_answer_withdrawn() {
    let mut with_cycles = 0;
    for seed in 0..60 {
        let options = options(if seed % 6 == 0 { STANDARD_FEN } else { LOCKED }, 15 + seed % 20);
        let (tree, mut log) = grow(options.clone(), |search| evaluate(seed, search));
        assert_eq!(log.len() as u64, options.positions);
        with_cycles += usize::from(assert_is_minimax(&tree, &log) > 0);

        let (withdrawn, _) = log.remove(scramble(seed) as usize % log.len());
        let mut rest = Tree::new(options, Arc::default()).unwrap();
        rest.begin(&withdrawn);
        for (search, found) in &log {
            rest.begin(search);
            rest.finish(search, found.clone());
        }
        assert_is_minimax(&rest, &log);
    }
    assert!(with_cycles >= 20, "only {with_cycles} trees had a cycle below the root");
}

#[test]
fn no_position_is_searched_twice_and_none_with_the_history_of_one_path() {
    let (_, log) = grow(options(LOCKED, 150), |search| evaluate(1, search));
    let different: HashSet<_> =
        log.iter().map(|(it, _)| (position_key(it.game.position()), &it.among)).collect();
    assert_eq!(different.len(), 150);
    assert!(
        log.iter().all(|(it, _)| it.game.moves().is_empty() && it.game.position().halfmoves() == 0)
    );
    assert!(log.iter().any(|(it, _)| !it.among.is_empty()), "nothing was widened");
}

#[test]
fn the_fifty_move_rule_counts_from_the_root() {
    let (tree, log) = grow(options(&LOCKED.replace(" 0 1", " 97 80"), 500), |it| evaluate(1, it));
    assert!(log.len() < 100, "the tree ends where the game does");
    assert!(tree.moves(&[]).iter().all(|m| m.score == Score::Cp(0)));
}

#[test]
fn mates_and_table_positions_are_exact_leaves() {
    let (tree, _) = grow(options("8/8/8/8/8/2k5/1R6/K7 w - - 0 1", 50), |it| {
        evaluate(1, &PlannedSearch { lines: 50, ..it.clone() })
    });
    let moves = tree.moves(&[]);
    assert_eq!((moves[0].score, moves[0].positions), (Score::Mate(16), 0));
    assert_eq!(moves.last().unwrap().score, Score::Cp(0));
}

#[test]
fn it_grows_where_it_is_steered() {
    let count = |tree: &Tree, line: &[Uci]| {
        let (last, before) = line.split_last().unwrap();
        tree.moves(before).iter().find(|m| m.uci == *last).map(|m| m.positions)
    };
    let (plain, _) = grow(options(STANDARD_FEN, 200), |search| evaluate(3, search));
    let (best, odd) = (vec![plain.moves(&[])[0].uci], uci_line("a2a3 a7a5"));
    assert_ne!(best[0], odd[0]);
    assert!(count(&plain, &best).unwrap() > 20 && count(&plain, &odd).unwrap_or(0) < 20);
    let mut steered = options(STANDARD_FEN, 200);
    (steered.more, steered.none) = (vec![odd.clone()], vec![best.clone()]);
    let (tree, _) = grow(steered, |search| evaluate(3, search));
    assert_eq!(count(&tree, &best).unwrap_or(0), 0);
    assert!(count(&tree, &odd).unwrap() > 100, "{:?}", count(&tree, &odd));
}

#[test]
fn a_lie_that_decides_the_best_line_is_replaced_by_a_second_opinion() {
    let lying = |search: &PlannedSearch| {
        let mut found = evaluate(5, search);
        if search.purpose == Purpose::Score {
            found.verification = Verification::Unchecked;
            if search.game.position().turn().is_black() {
                found.lines.iter_mut().for_each(|line| line.score = Score::Cp(-900));
            }
        }
        found
    };
    let (tree, log) = grow(options(STANDARD_FEN, 4), lying);
    let best = &tree.moves(&[])[0];
    assert!(matches!(best.score, Score::Cp(-100..=100)), "{}", best.score);
    assert_eq!(best.verification, Verification::Trusted);
    assert_eq!(log.len(), 8);
}

#[test]
fn its_pgn_has_every_searched_move() {
    let (tree, log) = grow(options(STANDARD_FEN, 80), |search| evaluate(2, search));
    let text = tree.to_pgn("A \"tree\"");
    let pgn = PgnReader::new(text.as_bytes(), ReadOptions::default()).unwrap().next();
    let (pgn, mut games) = (pgn.unwrap().unwrap().unwrap(), 0);
    assert_eq!(pgn.play_all_lines(|_| games += 1), [""; 0]);
    assert_eq!(games - 1, log.iter().map(|(_, found)| found.lines.len()).sum::<usize>());
    assert_eq!(pgn.game.uci_moves()[0], tree.moves(&[])[0].uci);
}
