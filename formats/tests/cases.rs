//! The table in `cases.json`, which `portal/board/test/cases.test.ts` runs on the board's readers.
//!
//! A file is `pgn`, or bytes in `hex`. An `error` is a part of the message, in either case.

#![cfg(test)]

use std::{fs, io};

use outpost_formats::{
    epd,
    pgn::{PgnGame, PgnReader, ReadOptions, RejectReason, RejectedGame},
    text::encoding_named,
    unpack::unpack,
};
use outpost_protocol::{
    Score,
    review::{Evaluation, Review},
};
use serde_json::{Value, json};

fn cases(section: &str) -> Vec<Value> {
    let table: Value = serde_json::from_slice(&fs::read("tests/cases.json").unwrap()).unwrap();
    table[section].as_array().unwrap().clone()
}

fn read(case: &Value) -> io::Result<Vec<Result<PgnGame, RejectedGame>>> {
    let byte = |hex: &str, at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let bytes: Vec<u8> = match case["hex"].as_str() {
        Some(hex) => (0..hex.len()).step_by(2).map(|at| byte(hex, at)).collect(),
        None => case["pgn"].as_str().unwrap().into(),
    };
    let options = ReadOptions {
        encoding: case["encoding"].as_str().map(|name| encoding_named(name).unwrap()),
        language: case["notation"].as_str().unwrap_or("en").parse().unwrap(),
    };
    PgnReader::new(unpack(&bytes[..], &["pgn"])?, options)?.collect()
}

fn only_game(pgn: &str) -> PgnGame {
    let [game] = &read(&json!({ "pgn": pgn })).unwrap()[..] else { panic!("not one game: {pgn}") };
    game.clone().unwrap()
}

fn assert_names(error: impl ToString, wanted: &Value, name: &Value) {
    let error = error.to_string().to_lowercase();
    let is_named = wanted["error"].as_str().is_some_and(|it| error.contains(&it.to_lowercase()));
    assert!(is_named, "{name}: {error}");
}

/// On one line, with neighbouring comments joined as the board joins them.
fn flat(pgn: &str) -> String {
    pgn.split_whitespace().collect::<Vec<_>>().join(" ").replace(" } {", "")
}

fn assert_game(pgn: &PgnGame, wanted: &Value, name: &Value) {
    let sans = pgn.game.truncated(0).san(&pgn.game.uci_moves());
    let review = Review::new(&pgn.game, &[], pgn.clocks().as_ref());
    let written = pgn.annotated(&review, "Toy");
    for (field, value) in wanted.as_object().unwrap() {
        let found = match field.as_str() {
            "moves" => json!(sans.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")),
            "result" => json!(pgn.result()),
            "chess960" => json!(pgn.game.is_chess960()),
            "spentSeconds" => review.moves.iter().map(|m| m.spent_ms.map(|ms| ms / 1000)).collect(),
            "tags" => value.as_object().unwrap().keys().map(|tag| (tag, pgn.tag(tag))).collect(),
            "written" if flat(&written).contains(value.as_str().unwrap()) => continue,
            _ => json!(written),
        };
        assert_eq!(&found, value, "{name}: {field}");
    }
    let again = only_game(&written);
    assert_eq!((&again.game, again.result()), (&pgn.game, pgn.result()), "{name}: {written}");
}

#[test]
fn files_are_read_as_their_authors_meant_or_refused_with_the_cause() {
    for case in cases("files") {
        let name = &case["name"];
        let games = match read(&case) {
            Ok(games) => games,
            Err(error) => {
                assert_names(error, &case, name);
                continue;
            }
        };
        let wanted = case["games"].as_array().unwrap_or_else(|| panic!("{name}: {games:?}"));
        assert_eq!(games.len(), wanted.len(), "{name}: {games:?}");
        for (game, wanted) in games.iter().zip(wanted) {
            match game {
                Ok(pgn) => assert_game(pgn, wanted, name),
                Err(rejected) => assert_names(rejected, wanted, name),
            }
            if let Some(languages) = wanted.get("legalIn") {
                let Err(RejectedGame { reason: RejectReason::Move(error), .. }) = game else {
                    panic!("{name}: {game:?}");
                };
                let codes: Value = error.legal_in.iter().map(|it| it.code()).collect();
                assert_eq!(&codes, languages, "{name}");
            }
        }
    }
}

#[test]
fn positions_are_read_from_fen_and_epd() {
    for case in cases("positions") {
        let name = &case["text"];
        match epd::read_position(name.as_str().unwrap(), false) {
            Ok(game) => {
                assert_eq!(game.fen(), case["fen"], "{name}");
                assert_eq!(game.is_chess960(), case["chess960"] == true, "{name}");
            }
            Err(error) => assert_names(error, &case, name),
        }
    }
}

#[test]
fn a_review_replaces_an_earlier_one_and_keeps_what_people_wrote() {
    for case in cases("reviews") {
        let scores: Vec<(i32, String)> =
            serde_json::from_value(case["whiteScores"].clone()).unwrap();
        let evaluation = |((cp, best), sign): (&(i32, String), i32)| {
            Evaluation::new(Some(Score::Cp(cp * sign)), vec![best.parse().unwrap()])
        };
        let evaluations: Vec<_> =
            scores.iter().zip([1, -1].into_iter().cycle()).map(evaluation).collect();
        let mut text = case["pgn"].as_str().unwrap().to_owned();
        for round in 0..case["rounds"].as_u64().unwrap_or(2) {
            let pgn = only_game(&text);
            text = pgn.annotated(&Review::new(&pgn.game, &evaluations, None), "Toy");
            let found = json!([
                flat(text.split_once("\n\n").unwrap().1),
                only_game(&text).tag("Annotator")
            ]);
            assert_eq!(
                found,
                json!([case["movetext"], case["annotator"]]),
                "{} {round}",
                case["name"]
            );
        }
    }
}
