//! The solvers against published problems, and against a naive solver on shakmaty's rules.

#[path = "../support/puzzles.rs"]
mod puzzles;

use std::{collections::BTreeSet, process::Command};

use outpost_engine::board::{Color, Piece, PieceRole, Position, Square};
use outpost_engine::endgames::{Endgame, problems};
use outpost_engine::random::Random;
use outpost_engine::solve::{
    ChessProblem, Goal, MateProof, Play, SolverLimits, SolverReport, SolverVerdict, Stipulation,
    TreeBranch, judge, prove_mate,
};
use outpost_test_support::data_text;
use serde_json::{Value, json};
use shakmaty::{CastlingMode, Chess, Position as _};

use crate::support::{OUTPOST, play, referee};

const AMPLE: SolverLimits = SolverLimits { nodes: 100_000_000, branches: 100_000 };
/// Morphy's mate in 2: 1. Ra6.
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn solve(fen: &str, stipulation: &str) -> SolverReport {
    ChessProblem::parse(fen, stipulation).unwrap().solve(AMPLE)
}

fn kinds(report: &SolverReport) -> Vec<&str> {
    report.warnings.iter().map(|warning| warning.kind).collect()
}

fn is_reached(goal: Goal, position: &Chess) -> bool {
    if goal == Goal::Mate { position.is_checkmate() } else { position.is_stalemate() }
}

fn successors(position: &Chess) -> impl Iterator<Item = (String, Chess)> {
    position.legal_moves().into_iter().map(|mv| {
        (mv.to_uci(CastlingMode::Standard).to_string(), position.clone().play(mv).unwrap())
    })
}

/// The rules of each kind of problem, written out with nothing to make them fast.
fn naive_solutions(position: &Chess, asked: Stipulation, plies: u8) -> BTreeSet<String> {
    let goal = asked.goal;
    let succeeds = |next: &Chess, plies| !naive_solutions(next, asked, plies).is_empty();
    let mut solutions = BTreeSet::new();
    for (mv, next) in successors(position).filter(|_| plies > 0) {
        let always = |holds: &dyn Fn(&Chess) -> bool| {
            !next.legal_moves().is_empty() && successors(&next).all(|(_, next)| holds(&next))
        };
        let is_solution = match asked.play {
            Play::Direct => {
                is_reached(goal, &next) || plies > 1 && always(&|next| succeeds(next, plies - 2))
            }
            Play::Own => always(&|next| is_reached(goal, next) || succeeds(next, plies - 2)),
            Play::Help => {
                let rests = naive_solutions(&next, asked, plies - 1);
                solutions.extend(rests.iter().map(|rest| format!("{mv} {rest}")));
                plies % 2 == 1 && is_reached(goal, &next)
            }
        };
        solutions.extend(is_solution.then_some(mv));
    }
    solutions
}

/// Checks that every line of a tree ends in the goal in time, and that no defence is missing.
fn check_tree(position: &Chess, branches: &[TreeBranch], asked: Stipulation, ply: u8) {
    if branches.is_empty() {
        assert!(is_reached(asked.goal, position) && ply % 2 == asked.plies() % 2);
        assert!(ply <= asked.plies());
    } else if asked.play != Play::Help && ply % 2 == 1 {
        let listed: BTreeSet<_> = branches.iter().map(|branch| branch.uci.clone()).collect();
        assert_eq!(listed, successors(position).map(|(mv, _)| mv).collect());
    }
    for TreeBranch { uci, next, .. } in branches {
        check_tree(&play(position.clone(), std::slice::from_ref(uci)), next, asked, ply + 1);
    }
}

#[test]
fn published_problems_have_exactly_their_solutions() {
    let Some(problems) = data_text("problems/problems.tsv") else { return };
    assert!(problems.lines().count() > 40);
    for row in problems.lines().skip(1) {
        let [fen, stipulation, expected, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let report = solve(fen, stipulation);
        let found: BTreeSet<_> = report.solutions.iter().map(String::as_str).collect();
        assert_eq!(found, expected.split(';').map(str::trim).collect(), "{row}");
        assert!(report.complete && report.warnings.is_empty(), "{row}: {report}");
        check_tree(&referee(fen), &report.tree, stipulation.parse().unwrap(), 0);
    }
}

/// A few pieces around a corner, where mates and stalemates are near.
fn cramped_position(random: &mut Random) -> Option<Position> {
    let kings = Color::ALL.map(|color| Piece::new(color, PieceRole::King));
    let others: Vec<_> = (0..2 + random.below(4)).map(|_| Piece::ALL[random.below(10)]).collect();
    let turn = Color::ALL[random.below(2)];
    let place = |piece| (piece, Square::at(random.below(4), 7 - random.below(5)));
    Position::from_pieces(kings.into_iter().chain(others).map(place), turn).ok()
}

#[test]
fn every_kind_of_problem_agrees_with_a_naive_solver() {
    let mut random = Random::new(1);
    // The naive solver is slow on long problems, and self play is seldom possible.
    let cases = [("#2", 40), ("#3", 3), ("=2", 15), ("h#1.5", 20), ("h#2", 3), ("h=1.5", 10)];
    for (text, wanted) in cases.into_iter().chain([("s#1", 4), ("s#2", 3), ("s=2", 2)]) {
        let stipulation: Stipulation = text.parse().unwrap();
        let (mut proven, mut refuted) = (0, 0);
        while proven < wanted {
            let Some(position) = cramped_position(&mut random) else { continue };
            let report = ChessProblem { position, stipulation }.solve(AMPLE);
            let count = if report.solutions.is_empty() { &mut refuted } else { &mut proven };
            *count += 1;
            if *count <= wanted {
                let position = referee(&report.fen);
                let expected = naive_solutions(&position, stipulation, stipulation.plies());
                assert_eq!(BTreeSet::from_iter(report.solutions), expected, "{}", report.fen);
                if !expected.is_empty() {
                    check_tree(&position, &report.tree, stipulation, 0);
                }
            }
        }
    }
}

#[test]
fn lichess_mates_are_proved_or_cooked() {
    let Some(csv) = data_text("puzzles/lichess-puzzles.csv") else { return };
    for (moves, count) in [(2, 1322), (3, 376)] {
        let mates = puzzles::mates_in(moves, &csv);
        assert_eq!(mates.len(), count);
        for puzzles::Mate { id, position, line } in mates {
            let proof = prove_mate(&position, &line, AMPLE.nodes);
            assert!(matches!(proof, MateProof::Unique | MateProof::Cooked), "{id} is {proof:?}");
        }
    }
}

#[test]
fn a_line_is_unique_only_if_nothing_else_will_do() {
    let proof = |fen: &str, line: &str, nodes| {
        let start: Position = fen.parse().unwrap();
        let play = |position: &mut Position, text| {
            let mv = position.parse_move(text).unwrap();
            *position = position.after(mv);
            Some(mv)
        };
        prove_mate(&start, &line.split(' ').scan(start.clone(), play).collect::<Vec<_>>(), nodes)
    };
    assert_eq!(proof(MORPHY, "a1a6 b7a6 b6b7", 10_000), MateProof::Unique);
    assert_eq!(proof(MORPHY, "a1a6 b7a6 b6b7", 30), MateProof::Undecided);
    assert_eq!(proof(MORPHY, "a1a5 b8e5 a5a7", 10_000), MateProof::Refuted, "1... a6 holds");
    assert_eq!(proof(MORPHY, "a1a6", 10_000), MateProof::Refuted);
    assert_eq!(proof("7k/8/8/8/8/8/R7/1R2K3 w", "a2a7 h8g8 b1b8", 10_000), MateProof::Cooked);
    assert_eq!(proof("k7/8/1K6/8/8/8/8/7R w", "h1h2 a8b8 h2h8", 10_000), MateProof::Cooked);

    let position: Position = MORPHY.parse().unwrap();
    let judged = |text| {
        let (mv, mate) = (position.parse_move(text).unwrap(), Stipulation::mate_in(2).unwrap());
        let (verdict, line) = judge(&position, mv, mate, 10_000);
        (verdict, line.iter().map(|mv| mv.uci(false).to_string()).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(judged("a1a6"), (SolverVerdict::Proven, "b7a6 b6b7".into()));
    assert_eq!(judged("a1a7"), (SolverVerdict::Refuted, "b8a7".into()));
}

#[test]
fn flaws_and_limits_are_reported() {
    assert_eq!(kinds(&solve("7k/8/8/8/8/8/R7/1R2K3 w", "#2")), ["secondKey"]);
    let short = solve("k7/8/1K6/8/8/8/8/7R w", "#2");
    assert_eq!((kinds(&short), &*short.solutions[0]), (vec!["secondKey", "shorter"], "h1h8"));
    assert_eq!(solve(MORPHY, "#1").verdict, SolverVerdict::Refuted);

    // Whatever the limit, the solver never claims more than it has shown.
    let problem = ChessProblem::parse("7k/8/8/8/8/8/R7/1R2K3 w", "#2").unwrap();
    let mut seen = BTreeSet::new();
    for nodes in 1..problem.solve(AMPLE).nodes {
        let report = problem.solve(SolverLimits { nodes, ..AMPLE });
        assert!(!report.complete && report.verdict != SolverVerdict::Refuted);
        assert_eq!(kinds(&report).contains(&"unfinished"), report.verdict == SolverVerdict::Proven);
        seen.insert(report.solutions.len());
    }
    assert!(seen.contains(&0) && seen.contains(&1));

    let fools_mate = ChessProblem::parse(&Position::default().to_string(), "h#2").unwrap();
    let report = fools_mate.solve(AMPLE);
    assert_eq!((report.solutions.len(), kinds(&report)), (8, vec!["secondKey", "whiteBegins"]));
    // The known number of games that end in mate on White's third move.
    assert_eq!(solve(&report.fen, "h#2.5").solutions.len(), 347);
    let report = fools_mate.solve(SolverLimits { branches: 5, ..AMPLE });
    assert!(!report.complete && kinds(&report).contains(&"treeCut"));
}

#[test]
fn a_long_mate_comes_from_the_tables() {
    let Some(suite) = data_text("epd/KRvK1000.epd") else { return };
    let (fen, _) = suite.lines().find_map(|line| line.split_once(" bm #16;")).unwrap();
    // No search could do this in so few nodes.
    let verdict = |stipulation| {
        ChessProblem::parse(fen, stipulation)
            .unwrap()
            .solve(SolverLimits { nodes: 1000, branches: 10 })
            .verdict
    };
    assert_eq!([verdict("#15"), verdict("#16")], [SolverVerdict::Refuted, SolverVerdict::Proven]);
    assert_eq!(ChessProblem::parse(fen, "#20").unwrap().main_line(10_000).unwrap().len(), 31);
}

#[test]
fn a_composed_long_mate_is_proved_at_its_length_and_no_sooner() {
    let fen = problems(Endgame::Krk, 12, 1).next().unwrap().position.to_string();
    let problem = |stipulation| ChessProblem::parse(&fen, stipulation).unwrap();
    let verdict = |asked| problem(asked).solve(SolverLimits { nodes: 1000, branches: 10 }).verdict;
    assert_eq!([verdict("#11"), verdict("#12")], [SolverVerdict::Refuted, SolverVerdict::Proven]);
    assert_eq!(problem("#20").main_line(10_000).unwrap().len(), 23);
}

#[test]
fn the_command_prints_a_tree_or_json_or_the_cause() {
    let run = |args: &[&str]| Command::new(OUTPOST).arg("solve").args(args).output().unwrap();
    let json = |args| serde_json::from_slice::<Value>(&run(args).stdout).unwrap();

    let text = String::from_utf8(run(&[MORPHY, "#2"]).stdout).unwrap();
    assert!(text.starts_with("#2 is proven, with one solution"), "{text}");
    assert!(text.contains("\n1. Ra6\n") && text.contains("\n  1... bxa6 2. b7#\n"), "{text}");

    let report = json(&[MORPHY, "#2", "--json"]);
    assert_eq!((&report["verdict"], &report["solutions"]), (&json!("proven"), &json!(["a1a6"])));
    assert_eq!(json(&[MORPHY, "#2", "--json", "--nodes", "5"])["verdict"], "undecided");
    let bare_board = json(&["k7/8/1K6/8/8/8/8/7R", "h#1", "--json"]);
    assert_eq!(bare_board["solutions"], json!(["a8b8 h1h8"]));
    let unreachable = json(&["k7/7Q/6Q1/8/8/PPPPPPPP/8/K7", "#1", "--json"]);
    assert!(unreachable["tree"].to_string().contains("Qgg8#"), "{unreachable}");

    for (args, cause) in [([MORPHY, "x2"], "'x2' is not"), (["8/8/8/8/8/8/8/K7", "#2"], "no king")]
    {
        let output = run(&args);
        assert!(!output.status.success());
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    }
}
