use outpost_protocol::{
    Score,
    review::{Evaluation, Review},
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn read(text: impl AsRef<[u8]>) -> Vec<Result<PgnGame, RejectedGame>> {
    PgnReader::new(text.as_ref(), ReadOptions::default()).unwrap().map(Result::unwrap).collect()
}

fn one(text: impl AsRef<[u8]>) -> PgnGame {
    let [game] = &read(text)[..] else { panic!("not one game") };
    game.clone().unwrap()
}

/// Each game's main line, or its fault.
fn lines(text: impl AsRef<[u8]>) -> Vec<String> {
    let line = |pgn: PgnGame| {
        let sans = pgn.game.truncated(0).san(&pgn.game.uci_moves());
        sans.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    read(text).into_iter().map(|game| game.map_or_else(|e| e.to_string(), line)).collect()
}

fn unreviewed(pgn: &PgnGame) -> String {
    pgn.annotated(&Review::new(&pgn.game, &[], None), "test")
}

#[test]
fn byte_order_marks_and_latin_1_are_read() {
    let game = b"\xef\xbb\xbf[Event \"x\"]\r\n\r\n1. e4 e5 *\r\n";
    assert_eq!(lines(game.repeat(2)), ["e4 e5", "e4 e5"]);
    assert_eq!(one(b"1. Nf3 {R\xe9ti} *").notes[1], [Annotation::Comment("Réti".into())]);
}

#[test]
fn castling_may_be_written_with_zeros() {
    let text = "1. e4 {[%emt 0:0:4]} e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0 1-0";
    assert_eq!(lines(text), ["e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O"]);
    assert_eq!(one(text).result(), "1-0");
    assert_eq!(one(text).clocks().unwrap().moves[0].spent_ms, Some(4000));
}

#[test]
fn games_are_found_among_prose_with_or_without_tags_and_results() {
    let text = "My games (2024)\n1. Introduction\n[see below]\n\n[Event \"a\"]\n\n[White \"w\"]\n\n\
                1.e4 e5\n\n2.Nf3\n\nGame two\n\n1. d4 d5 1/2-1/2 1 c4 1… e5 ½–½\nThe end.\n\
                [Event \"empty\"]\n\n[Event \"b\"] [Site \"c\"] g1f3 g8f6";
    assert_eq!(lines(text), ["e4 e5 Nf3", "d4 d5", "c4 e5", "", "Nf3 Nf6"]);
}

#[test]
fn loose_tags_are_read() {
    let pgn = one(
        "[A \"x \\\"]\n[B \"the \"King\"\"]\n[ C  “curly” ]\n[D bare]\n[E \"open\n[F \"a\\\\ \\\"]\\\"\"]",
    );
    let values: Vec<_> = pgn.tags.iter().map(|(_, value)| value.as_str()).collect();
    assert_eq!(values, ["x \\", "the \"King\"", "curly", "bare", "open", "a\\ \"]\""]);
    assert_eq!(one(unreviewed(&pgn)).tags[..6], pgn.tags);
}

#[test]
fn marks_around_moves_are_not_moves() {
    let text =
        "1. e4!? N a6 $2 2. e5 +/- d5 3. exd6 e.p. c5 4. a4 c4 5. b4 cxb3e.p. ; rest\n% x\n*";
    assert_eq!(lines(text), ["e4 a6 e5 d5 exd6 c5 a4 c4 b4 cxb3"]);
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_read() {
    let deep = format!("1. e4 {}", "(".repeat(100_000));
    let long = format!("1. e4 {{{}}}", "comment\n".repeat(200_000));
    let endless = "Nf3 Nf6 Ng1 Ng8 ".repeat(251);
    for (bad, reason) in [
        ("1. e4 e5\n2. Ke3 *", "line 3: 2. Ke3 is not a legal move"),
        ("1. e4 e5 2. Sf3 Sc6 *", "line 2: 2. Sf3 is not a move in English notation"),
        ("1. e4 e5 2.\n\nSf3 d6 *", "line 4: 2. Sf3 is not a move in English notation"),
        ("1. e4 -- *", "line 2: 1... -- is a null move, which only a side line may have"),
        ("1. e4 {oh\ne5 *", "line 2: a comment that opens here is never closed"),
        ("1. e4 (1. d4\ne5 *", "line 2: a side line that opens here is never closed"),
        ("[FEN \"4k3/8/8/8/8/8/8/8 w\"]", "line 2: in the FEN tag, the white king is missing"),
        (&deep, "line 2: side lines may nest at most 128 deep"),
        (&long, "line 131071: a game may be at most 1048576 bytes"),
        (&endless, "line 2: a game may have at most 1000 plies"),
    ] {
        let text = format!("[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\n1. d4 {{fine}} *");
        assert_eq!(lines(text), [format!("game 1, {reason}"), "d4".to_owned()]);
    }
}

#[test]
fn the_tail_of_a_game_is_not_taken_for_a_game() {
    let reason = "game 1, line 2: it has no tags and does not begin at move 1";
    assert_eq!(lines("The rest:\n2. d4 d5 *"), [reason]);
}

#[test]
fn clocks_survive_line_breaks_and_ignore_side_lines() {
    let text = "[TimeControl \"40/7200:900+0.5\"]\n1. e4 {[%clk\n1:59:58.5]} e5 (1... c5 {[%clk 0:01]}) \
                2. d4 {[%timestamp 23]}";
    assert_eq!(
        serde_json::json!(one(text).clocks()),
        serde_json::json!({
            "periods": [
                {"moves": 40, "ms": 7_200_000, "incrementMs": 0},
                {"ms": 900_000, "incrementMs": 500},
            ],
            "moves": [{"leftMs": 7_198_500}, {}, {"spentMs": 2300}],
        })
    );
}

#[test]
fn annotating_keeps_what_was_given_and_adds_nothing_twice() {
    let pgn = one("[White \"w\"]\n{Hi} 1. f3 $14 {[%clk 0:01:00]} (1. e4 -- 2. d4) e5 0-1");
    let evaluation =
        |cp, uci: &str| Evaluation::new(Some(Score::Cp(cp)), vec![uci.parse().unwrap()]);
    let evaluations = [evaluation(30, "d2d4"), evaluation(90, "e7e5"), evaluation(-85, "e2e4")];
    let review = Review::new(&pgn.game, &evaluations, None);
    let text = pgn.annotated(&review, "Toy");
    assert_eq!(
        text,
        "[White \"w\"]\n[Result \"0-1\"]\n[Annotator \"Outpost with Toy\"]\n\n\
         { Hi } 1. f3 $2 $14 { [%eval -0.90] Mistake. d4 was best. } { [%clk 0:01:00] }\n\
         ( 1. e4 -- 2. d4 ) ( 1. d4 ) 1... e5 { [%eval -0.85] } 0-1\n\n"
    );
    assert_eq!(one(&text).annotated(&review, "Toy"), text);
}

#[test]
fn an_explanation_is_written_once() {
    let pgn = one("1. f3 e5 2. g4 *");
    let evaluations = [(Score::Cp(-90), "b1c3"), (Score::Mate(1), "d8h4")]
        .map(|(score, uci)| Evaluation::new(Some(score), vec![uci.parse().unwrap()]));
    let evaluations = [vec![Evaluation::default(); 2], evaluations.to_vec()].concat();
    let review = Review::new(&pgn.game, &evaluations, None);
    let text = pgn.annotated(&review, "Toy");
    assert!(text.contains("Blunder. It allows mate with Qh4#. Nc3 was best. }"), "{text}");
    assert_eq!(one(&text).annotated(&review, "Toy"), text);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_read_is_written_so_that_it_reads_again(pieces in prop::collection::vec(
        prop::sample::select(vec![
            "1.", "e4 ", "e5 ", "Nf3", "(", ")", "{", "}", ";", "\n", "\n\n", " ", "[A \"", "\"]", "[",
            "\\", "é", "♘", "e.p", "$", "3", "!", "1-0 ", "%", "…", "--", "]", "0-0 ", "±", "N", "Black ",
        ]),
        0..30,
    )) {
        for pgn in read(pieces.concat()).into_iter().flatten() {
            prop_assert_eq!(one(unreviewed(&pgn)).game, pgn.game);
        }
    }
}
