//! The reader and the writer on real files, against python-chess and pgn-extract.

#![cfg(test)]

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use outpost_formats::{
    pgn::{PgnGame, PgnReader, ReadOptions, RejectedGame},
    text::TextLines,
};
use outpost_protocol::{
    Score,
    review::{Evaluation, Review},
    shakmaty::Position,
};
use outpost_test_support::{data, python_chess, tool};
use serde_json::{Value, json};

fn own_games() -> Vec<PathBuf> {
    vec!["tests/games.pgn".into()]
}

fn public_games() -> Option<Vec<PathBuf>> {
    let mut paths = vec![data("pgn")?];
    let mut files = Vec::new();
    while let Some(path) = paths.pop() {
        paths.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        files.extend(Some(path).filter(|path| path.extension().is_some_and(|e| e == "pgn")));
    }
    assert!(!files.is_empty(), "the test data has no PGN file");
    Some(files)
}

fn read(bytes: &[u8]) -> Vec<Result<PgnGame, RejectedGame>> {
    PgnReader::new(bytes, ReadOptions::default()).unwrap().map(Result::unwrap).collect()
}

fn python_reads(python: &Path, files: &[impl AsRef<Path>]) -> Vec<Vec<Value>> {
    let paths = files.iter().map(AsRef::as_ref);
    let output = Command::new(python).arg("tests/read_pgn.py").args(paths).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// With evaluations that make every seventh move an error.
fn annotated(pgn: &PgnGame) -> String {
    let evaluation = |ply| match pgn.game.truncated(ply) {
        game if ply % 7 == 0 => {
            let first_legal = game.position().legal_moves().first().map(|&m| game.spell(m));
            Evaluation::new(Some(Score::Cp(300)), Vec::from_iter(first_legal))
        }
        _ => Evaluation::new(Some(Score::Cp(0)), Vec::new()),
    };
    let evaluations: Vec<_> = (0..=pgn.game.moves().len()).map(evaluation).collect();
    pgn.annotated(&Review::new(&pgn.game, &evaluations, pgn.clocks().as_ref()), "test")
}

fn assert_keeps(given: &Value, written: &Value, place: &str) {
    for field in ["moves", "clocks", "errors"] {
        assert_eq!(given[field], written[field], "{place}: {field}");
    }
    assert_eq!(written["evals"], given["moves"].as_array().unwrap().len(), "{place}");
    assert!(written["nodes"].as_u64() >= given["nodes"].as_u64(), "{place}: side lines");
    let words: HashSet<_> = written["words"].as_array().unwrap().iter().collect();
    assert_eq!(
        given["words"].as_array().unwrap().iter().find(|w| !words.contains(w)),
        None,
        "{place}"
    );
    // python-chess does not undo escapes, and has `?` for a tag that it cannot read.
    let plain = |value: &Value| value.as_str().unwrap().replace('\\', "");
    for (name, value) in
        given["tags"].as_object().unwrap().iter().filter(|(_, value)| *value != "?")
    {
        let added = if name == "Annotator" { ", Outpost with test" } else { "" };
        assert_eq!(plain(value) + added, plain(&written["tags"][name]), "{place}: {name}");
    }
}

#[test]
fn own_games_read_and_write_as_python_chess_has_them() {
    assert_agrees_with_other_readers(&own_games());
}

#[test]
fn real_files_read_and_write_as_python_chess_has_them() {
    let Some(files) = public_games() else { return };
    assert_agrees_with_other_readers(&files);
}

fn assert_agrees_with_other_readers(files: &[PathBuf]) {
    let Some(python) = python_chess() else { return };
    let Some(extract) = tool("pgn-extract") else { return };
    let (mut text, mut readable) = (String::new(), Vec::new());
    for (file, theirs) in files.iter().zip(python_reads(&python, files)) {
        let ours = read(&fs::read(file).unwrap());
        assert_eq!(ours.len(), theirs.len(), "{file:?}");
        for (ours, theirs) in ours.into_iter().zip(theirs) {
            let has_cause = theirs["errors"] != json!([])
                || theirs["moves"] == json!([]) && theirs["tags"]["Event"] == "?"
                || theirs["variant"] != "chess"
                || theirs["moves"].as_array().unwrap().contains(&json!("0000"));
            match ours {
                Ok(pgn) => {
                    let place = format!("{file:?} game {}", pgn.number);
                    assert_eq!(json!(pgn.game.uci_moves()), theirs["moves"], "{place}");
                    text += &annotated(&pgn);
                    readable.push((place, theirs));
                }
                Err(rejected) if has_cause => eprintln!("{file:?}: {rejected}"),
                Err(rejected) => panic!("python-chess can read {file:?}: {rejected}"),
            }
        }
    }

    let output = tempfile::NamedTempFile::new().unwrap();
    fs::write(&output, text).unwrap();
    let written = &python_reads(&python, &[&output])[0];
    assert_eq!(written.len(), readable.len());
    readable
        .iter()
        .zip(written)
        .for_each(|((place, given), written)| assert_keeps(given, written, place));

    let extracted =
        Command::new(extract).args(["--quiet", "-w100000"]).arg(output.path()).output().unwrap();
    let games = String::from_utf8_lossy(&extracted.stdout).matches("[Event ").count();
    assert_eq!(games, readable.len(), "{}", String::from_utf8_lossy(&extracted.stderr));
    eprintln!("{} files, {games} games", files.len());
}

#[test]
fn own_games_read_alike_however_they_are_saved() {
    assert_alike_however_saved(&own_games());
}

#[test]
fn real_files_read_alike_however_they_are_saved() {
    let Some(files) = public_games() else { return };
    assert_alike_however_saved(&files);
}

fn assert_alike_however_saved(files: &[PathBuf]) {
    let utf16 = |text: &str, split: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(split).collect()
    };
    for file in files {
        let bytes = fs::read(file).unwrap();
        // The first games of the long files show as much as all of them.
        let lines = TextLines::new(&bytes[..], None, usize::MAX).unwrap().take(400);
        let text: String = lines.map(|line| line.unwrap() + "\n").collect();
        let windows = text.replace('\n', "\r\n");
        let expected = read(text.as_bytes());
        for (way, saved) in [
            ("CRLF with a mark", format!("\u{feff}{windows}").into_bytes()),
            ("CR", text.replace('\n', "\r").into_bytes()),
            ("trailing spaces", text.replace('\n', " \t\n").into_bytes()),
            ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&text, u16::to_be_bytes)),
        ] {
            assert!(read(&saved) == expected, "{file:?} as {way}");
        }
    }
}
