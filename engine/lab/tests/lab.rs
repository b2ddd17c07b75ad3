//! The lab's commands, as a user runs them.
#![allow(clippy::unwrap_used)]

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

const LAB: &str = env!("CARGO_BIN_EXE_outpost-lab");
const BOOK: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -\n\
                    rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2\n";

struct Lab(TempDir);

impl Lab {
    fn new() -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        fs::write(lab.0.path().join("book.epd"), BOOK).unwrap();
        lab
    }

    /// `ENGINE` in the command stands for the native engine.
    fn try_run(&self, command: &str) -> Result<Value, String> {
        let arguments =
            command.split(' ').map(|word| word.replace("ENGINE", &format!("{LAB},arg=engine")));
        let mut lab = Command::new(LAB);
        let output = lab
            .current_dir(&self.0)
            .env("LAB_BOOK", "book.epd")
            .arg("--json")
            .args(arguments)
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout)
            .map_err(|_| String::from_utf8(output.stderr).unwrap())
    }

    fn run(&self, command: &str) -> Value {
        self.try_run(command).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn the_recipe_makes_a_network_that_plays() {
    let lab = Lab::new();
    let first = lab.run("datagen games.bin --positions 3000 --nodes 50");
    let start = lab.read("games.bin");
    let resumed = lab.run("datagen games.bin --positions 20000 --nodes 50 --threads 2");
    assert_eq!(
        number(&resumed["positions"]),
        number(&first["positions"]) + number(&resumed["added"])
    );
    assert!(lab.read("games.bin").starts_with(&start));

    let fit = lab.run("train games.bin -o a.nnue --epochs 6 --batch 128 --foresight 0");
    assert!(number(&fit["loss_after"]) < number(&fit["loss_before"]) / 2.0, "{fit}");
    lab.run("train games.bin -o b.nnue --epochs 1 --threads 2");
    lab.run("train games.bin -o c.nnue --epochs 1 --threads 2");
    assert!(lab.read("b.nnue") == lab.read("c.nnue"), "training repeats exactly");

    let result =
        lab.run("match ENGINE,EvalFile=a.nnue ENGINE,EvalFile=b.nnue --nodes 300 --games 4");
    assert!(number(&result["elo"]) > 0.0, "{result}");
    lab.run("datagen next.bin --positions 100 --nodes 50 --network a.nnue");
}

#[test]
fn tuning_fits_the_data_and_writes_source() {
    let lab = Lab::new();
    fs::write(lab.0.path().join("blind.nnue"), outpost_engine::nnue::Network::zeroed().to_bytes())
        .unwrap();
    // Its scores are nearly all zero, far from what the committed weights say.
    lab.run("datagen games.bin --positions 5000 --nodes 1 --network blind.nnue");
    let fit = lab.run("tune games.bin -o weights.rs --epochs 300");
    assert!(number(&fit["loss_after"]) < 0.8 * number(&fit["loss_before"]), "{fit}");
    let source = String::from_utf8(lab.read("weights.rs")).unwrap();
    assert_eq!(
        source.split("= [").nth(1).unwrap().matches('(').count(),
        outpost_engine::eval::WEIGHT_COUNT
    );
}

#[test]
fn a_match_plays_both_colours_and_records_the_games() {
    let lab = Lab::new();
    let result = lab.run("match ENGINE,name=A\"1 ENGINE,name=B --nodes 300 --games 3 --pgn games.pgn --concurrency 2");
    assert_eq!(result["pairs"], json!([0, 0, 2, 0, 0]), "twins mirror each other");
    let pgn = String::from_utf8(lab.read("games.pgn")).unwrap();
    assert_eq!(
        (pgn.matches("[White \"A\\\"1\"]").count(), pgn.matches("[White \"B\"]").count()),
        (2, 2)
    );
    assert_eq!((pgn.matches("\n\n1. ").count(), pgn.matches("\n\n2... ").count()), (2, 2));
}

#[test]
fn the_sequential_test_stops_early() {
    let result = Lab::new().run("match ENGINE,nodes=2000 ENGINE,nodes=1 --games 1000 --sprt 0,20");
    assert_eq!((&result["sprt"]["passed"], &result["wins"]), (&json!(true), &json!(32)));
}

#[test]
fn a_rating_takes_every_opponent_into_account() {
    let result = Lab::new().run("rating ENGINE 2000:ENGINE 2400:ENGINE --nodes 100 --games 2");
    assert!((number(&result["rating"]["elo"]) - 2200.0).abs() < 1.0, "{result}");
}

#[test]
#[cfg(unix)]
fn a_faulty_engine_forfeits_and_is_replaced() {
    let lab = Lab::new();
    for (on_go, count) in
        [("exit", "crashes"), ("echo bestmove a1a1", "illegal_moves"), (":", "time_losses")]
    {
        let script = format!(
            "while read -r word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done"
        );
        fs::write(lab.0.path().join("stub.sh"), script).unwrap();
        let clock = if count == "time_losses" { 0.05 } else { 600.0 };
        let result =
            lab.run(&format!("match sh,arg=stub.sh ENGINE,nodes=1 --games 4 --clock {clock}"));
        assert_eq!(
            (&result["losses"], &result["forfeits"][0][count]),
            (&json!(4), &json!(4)),
            "{result}"
        );
    }
}

#[test]
fn puzzles_of_each_length_are_mined_from_games() {
    let lab = Lab::new();
    let summary = lab.run("puzzles mined.csv --games 80 --fortnights 1 --per-ending 0");
    let csv = fs::read_to_string(lab.0.path().join("mined.csv")).unwrap();
    assert_eq!(summary["puzzles"], csv.lines().count() - 1);
    let mates_in = |moves| csv.matches(&format!("mateIn{moves}")).count();
    assert_eq!([1, 2, 3, 4].map(mates_in), [2, 10, 4, 1]);
}

#[test]
fn mistakes_are_named() {
    let lab = Lab::new();
    for (command, cause) in [
        ("match ENGINE ./missing", "cannot start ./missing"),
        ("match ENGINE ENGINE,Hsah=1", "it has no option 'Hsah'"),
        ("match ENGINE ENGINE,EvalFile=book.epd", "it is not an Outpost network"),
        ("match ENGINE ENGINE --book missing.epd", "cannot read the book missing.epd"),
        ("match ENGINE ENGINE --clock 3,5", "such as 3+0.03"),
        ("rating ENGINE glaurung", "start with a rating"),
        ("train book.epd -o a.nnue", "not a file of `outpost-lab datagen`"),
    ] {
        let error = lab.try_run(command).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
