//! The conversation.

use outpost_engine::random::Random;

use crate::support::{EngineUnderTest, KIWIPETE, play, referee};

#[test]
fn the_greeting_names_the_build_and_its_options() {
    let greeting = EngineUnderTest::start().send("uci").until("uciok");
    assert_eq!(greeting[0], format!("id name {}", outpost_engine::name()));
    for option in
        ["Hash", "Threads", "MultiPV", "UCI_Chess960", "UCI_LimitStrength", "UCI_Elo", "Seed"]
    {
        assert!(
            greeting.iter().any(|line| line.starts_with(&format!("option name {option} type")))
        );
    }
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    let mut engine = EngineUnderTest::start();
    engine
        .send("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -\ngo infinite")
        .until("info depth 120 seldepth");
    assert_eq!(engine.sync(), "readyok");
    assert_eq!(engine.send("stop\nstop").answer().best, "a1a8");
    assert_eq!(engine.send("stop").sync(), "readyok");
}

#[test]
fn each_go_gets_one_bestmove_however_early_it_is_stopped() {
    let mut engine = EngineUnderTest::start();
    engine.send(&"go infinite\nstop\n".repeat(50));
    for _ in 0..50 {
        assert_eq!(engine.answer().trace[0].depth, 1);
    }
    assert_eq!(engine.sync(), "readyok");
    assert_eq!(
        engine.send("stop\ngo depth 6").answer().last().depth,
        6,
        "an idle stop is forgotten"
    );
}

#[test]
fn pondering_holds_its_move_until_ponderhit_or_stop() {
    let mut engine = EngineUnderTest::start();
    for release in ["ponderhit", "stop"] {
        engine.send("position startpos\ngo ponder wtime 1 btime 1").until("info depth 9");
        assert!(!engine.sync().contains("bestmove"));
        assert!(engine.send(release).answer().mentions(" ponder "));
    }
}

#[test]
fn closing_the_input_ends_a_search_and_the_process() {
    let mut engine = EngineUnderTest::start();
    engine.set("Threads", 2).send("go infinite").until("info depth 5");
    drop(engine.child.stdin.take());
    engine.answer();
    assert!(engine.child.wait().unwrap().success());
}

#[test]
fn input_may_be_split_anywhere_and_spaced_anyhow() {
    let mut engine = EngineUnderTest::start();
    let commands = "\u{feff}joho  position\tstartpos moves f2f3 E7E5 g2g4\r\n\r\n go  depth 2 \r\n";
    commands.bytes().for_each(|byte| engine.write(&[byte]));
    assert_eq!(engine.answer().best, "d8h4");
}

#[test]
fn a_refused_position_is_not_replaced_by_the_one_before() {
    let mut engine = EngineUnderTest::start();
    for (position, cause) in [
        ("fen 4k3/8/8/8/8/8/8/8 w - - 0 1", "White has no king"),
        ("startpos moves e2e4 e2e4", "'e2e4' is not a legal move"),
        ("", "needs 'startpos' or 'fen'"),
    ] {
        let answer =
            engine.send(&format!("position startpos\nposition {position}\ngo depth 1")).answer();
        assert!(answer.mentions(cause) && answer.best == "(none)", "{answer:?}");
    }
    assert!(engine.search(KIWIPETE, "depth x").mentions("depth needs a whole number, not 'x'"));
}

#[test]
fn a_finished_game_has_no_move() {
    let mut engine = EngineUnderTest::start();
    let mated = engine.search("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "depth 5");
    assert_eq!(mated.lines, ["info depth 0 score mate 0", "bestmove (none)"]);
    let stalemated = engine.search("k7/2Q5/8/8/8/8/8/4K3 b - -", "depth 5");
    assert_eq!(stalemated.lines, ["info depth 0 score cp 0", "bestmove (none)"]);
}

#[test]
fn any_clock_gives_a_legal_move() {
    let mut engine = EngineUnderTest::start();
    for limits in [
        "wtime -5 btime 0",
        "wtime 30 btime 99999999 movestogo 1",
        "wtime 20 winc 99999999999999999999 movestogo 0",
        "wtime 99999999999999999999 depth 3",
        "movetime 0",
        "depth 0",
        "nodes 0",
    ] {
        play(referee(KIWIPETE), &[engine.search(KIWIPETE, limits).best]);
    }
}

#[test]
fn nonsense_does_no_harm() {
    let words = [
        "position",
        "fen",
        "startpos",
        "moves",
        "e2e4",
        "é",
        "a1",
        "setoption",
        "name",
        "value",
        "MultiPV",
        "-1",
        "3",
        "k7/8/8/8/8/8/8/K7",
        "w",
        "KQkq",
        "go",
        "depth",
        "searchmoves",
        "ponder",
        "mate",
        "\n",
        "\n",
        "\0",
    ];
    let (mut engine, mut random) = (EngineUnderTest::start(), Random::new(3));
    for _ in 0..400 {
        let text: Vec<_> = (0..12).map(|_| words[random.below(words.len())]).collect();
        engine.send(&text.join(" ")).send("stop\nuci").until("uciok");
    }
    engine.write(&[0xff; 3 << 20]);
    assert!(engine.send("").sync().contains("ignored a line of more than 1048576 bytes"));
    assert_eq!(engine.search(KIWIPETE, "depth 3").last().depth, 3);
}
