//! The reader and the writer on real files, against python-chess and pgn-extract.

use std::{
    collections::HashSet,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use outpost_protocol::{
    Score,
    review::{Evaluation, Review},
    shakmaty::Position,
};
use serde_json::{Value, json};

use super::{PgnGame, Reader, reader::Rejected};

const CORPUS: &str = "../../shared/data/pgn";

fn corpus() -> Vec<PathBuf> {
    let mut paths = vec![PathBuf::from(CORPUS)];
    let mut files = Vec::new();
    while let Some(path) = paths.pop() {
        paths.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        files.extend(Some(path).filter(|path| path.extension().is_some_and(|e| e == "pgn")));
    }
    if files.is_empty() {
        eprintln!("skipped: {CORPUS} is missing");
    }
    files
}

/// The first of `candidates` that runs with `arguments`.
fn tool(candidates: &[&str], arguments: &[&str]) -> Option<String> {
    let works = |program: &&&str| {
        Command::new(program).args(arguments).output().is_ok_and(|output| output.status.success())
    };
    let found = candidates.iter().find(works).map(|program| (*program).to_owned());
    if found.is_none() {
        assert!(
            env::var_os("OUTPOST_REQUIRE_TOOLS").is_none(),
            "{candidates:?} {arguments:?} fails"
        );
        eprintln!("skipped: {candidates:?} {arguments:?} fails");
    }
    found
}

fn read(bytes: &[u8]) -> Vec<Result<PgnGame, Rejected>> {
    Reader::new(bytes).unwrap().map(Result::unwrap).collect()
}

fn python_reads(python: &str, files: &[impl AsRef<Path>]) -> Vec<Vec<Value>> {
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
        assert_eq!(plain(value), plain(&written["tags"][name]), "{place}: {name}");
    }
}

#[test]
fn real_files_read_and_write_as_python_chess_has_them() {
    let python = env::var("OUTPOST_PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let Some(python) = tool(&[&python], &["-c", "import chess"]) else { return };
    let Some(extract) = tool(&["pgn-extract", "/usr/games/pgn-extract"], &["--version"]) else {
        return;
    };
    let files = corpus();
    let (mut text, mut readable) = (String::new(), Vec::new());
    for (file, theirs) in files.iter().zip(python_reads(&python, &files)) {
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
fn real_files_read_alike_however_they_are_saved() {
    let utf16 = |text: &str, split: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(split).collect()
    };
    for file in corpus() {
        let bytes = fs::read(&file).unwrap();
        // The first games of the long files show as much as all of them.
        let lines = crate::cli::text::Lines::new(&bytes[..], usize::MAX).unwrap().take(400);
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
