//! Options.

use std::collections::BTreeSet;

use outpost_engine::nnue::Network;

use crate::support::{EngineUnderTest, KIWIPETE};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn a_bad_option_is_named_and_changes_nothing() {
    let mut engine = EngineUnderTest::start();
    let before = engine.search(KIWIPETE, "depth 6").trace;
    for (name, value, cause) in [
        ("Hashh", "1", "there is no option 'Hashh'"),
        ("multipv", "0", "MultiPV takes 1 to 256, not '0'"),
        ("UseNNUE", "maybe", "UseNNUE takes true or false"),
        ("EvalFile", "Cargo.toml", "EvalFile: it is not an Outpost network"),
        ("BookFile", "src/search/node.rs", "BookFile: it is not a Polyglot book"),
        ("SyzygyPath", "no such folder", "SyzygyPath: cannot read no such folder"),
    ] {
        let said = engine.set(name, value).sync();
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(engine.search(KIWIPETE, "depth 6").trace, before);
}

#[test]
fn eval_file_loads_another_network_and_empty_restores_the_embedded_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, blind) = (folder.path().join("two  spaces.nnue"), Network::zeroed());
    assert_ne!(blind.fingerprint(), Network::embedded().fingerprint());
    let mut engine = EngineUnderTest::start();
    let embedded = engine.search(KIWIPETE, "depth 4").trace;

    std::fs::write(&path, &blind.to_bytes()[..1000]).unwrap();
    assert!(engine.set("EvalFile", path.display()).sync().contains("cut short"));
    std::fs::write(&path, blind.to_bytes()).unwrap();
    assert_eq!(
        engine.set("EvalFile", path.display()).search(KIWIPETE, "depth 4").last().score,
        "cp 0"
    );
    assert_eq!(engine.set("EvalFile", "<empty>").search(KIWIPETE, "depth 4").trace, embedded);
}

#[test]
fn wdl_sums_to_a_thousand_and_follows_the_score() {
    let mut engine = EngineUnderTest::start();
    let mut wdl = |fen| {
        let answer = engine.set("UCI_ShowWDL", true).search(fen, "depth 1");
        let numbers = answer.lines[0].split(" wdl ").nth(1).unwrap().split(' ').take(3);
        numbers.map(|number| number.parse().unwrap()).collect::<Vec<u32>>()
    };
    assert_eq!(wdl(START).iter().sum::<u32>(), 1000);
    assert_eq!(wdl("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), [1000, 0, 0]);
    assert!(wdl("6k1/5ppp/8/8/1q6/7P/5PP1/6KN w - -")[2] > 900);
}

#[test]
fn a_weakened_engine_varies_with_the_seed_and_only_with_it() {
    let mut engine = EngineUnderTest::start();
    engine.set("UCI_LimitStrength", true).set("UCI_Elo", 1200).set("Threads", 2);
    let mut openings = |seeds: [u64; 12]| {
        seeds.map(|seed| {
            let answer = engine.set("Seed", seed).search(START, "movetime 600000");
            assert_eq!(answer.best, answer.last().pv[0]);
            answer.best
        })
    };
    let seeds = std::array::from_fn(|index| u64::MAX - index as u64);
    let first = openings(seeds);
    assert_eq!(openings(seeds), first);
    assert!(BTreeSet::from(first).len() >= 4);
    assert!(BTreeSet::from(openings([0; 12])).len() >= 2, "seed 0 is new in each game");
}

#[test]
fn a_polyglot_book_is_played_by_weight() {
    // The keys are those that the format's specification gives for these two positions.
    let (start, after_e4) = (0x463b_9618_1691_fc9c_u64, 0x823c_9b50_fd11_4196);
    let records = [
        (1, 0o1434, 1),
        (start, 0o1434, 3),
        (start, 0o0625, 1),
        (start, 0o1727, 0),
        (start, 0o0077, 9),
        (after_e4, 0o6050, 1),
    ];
    let bytes = records.map(|(key, code, weight): (u64, u128, u128)| {
        (u128::from(key) << 64 | code << 48 | weight << 32).to_be_bytes()
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes.as_flattened()).unwrap();

    let mut engine = EngineUnderTest::start();
    engine.set("OwnBook", true).set("BookFile", file.path().display());
    let moves: Vec<_> =
        (1..=100).map(|seed| engine.set("Seed", seed).search(START, "depth 1").best).collect();
    let count = |text| moves.iter().filter(|&mv| mv == text).count();
    assert!((60..90).contains(&count("e2e4")) && count("e2e4") + count("g1f3") == 100, "{moves:?}");
    assert_eq!(engine.search(&format!("{START} moves e2e4"), "depth 1").best, "a7a6");
    assert_eq!(engine.search(KIWIPETE, "depth 2").last().depth, 2, "out of book");
    assert_eq!(engine.set("OwnBook", false).search(START, "depth 2").last().depth, 2);
}
