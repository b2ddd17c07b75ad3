//! Native Maia against Lc0's recorded answers, and against files that are not Maia nets.

#![allow(clippy::unwrap_used)]

use std::{
    collections::HashMap,
    fs,
    io::{Read, Write},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use outpost_test_support::data;
use serde::Deserialize;
use shakmaty::{CastlingMode, Chess, Position, fen::Fen, uci::UciMove};

#[derive(Deserialize)]
struct Reference {
    net: String,
    fen: String,
    moves: Vec<String>,
    best: String,
    policy: HashMap<String, f64>,
    cp: f64,
}

fn ask(weights: &Path, commands: &str) -> String {
    let mut output = Vec::new();
    outpost_maia::speak_uci(weights, commands.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// Returns the largest difference in probability.
fn compare(reference: &Reference, answer: &str) -> f64 {
    let fen: Fen = reference.fen.parse().unwrap();
    let mut position: Chess = fen.into_position(CastlingMode::Standard).unwrap();
    let read =
        |uci: &str, position: &Chess| uci.parse::<UciMove>().unwrap().to_move(position).unwrap();
    for uci in &reference.moves {
        position.play_unchecked(read(uci, &position));
    }
    let lines: Vec<Vec<&str>> =
        answer.lines().map(|line| line.split_whitespace().collect()).collect();
    let [info, stats @ .., best] = &lines[..] else { panic!("{answer}") };
    assert_eq!(best[1], reference.best, "{} {:?}", reference.fen, reference.moves);
    let cp: f64 = info[11].parse().unwrap();
    assert!(
        (cp - reference.cp).abs() <= 5.0 + 0.05 * reference.cp.abs(),
        "{cp} for {}",
        reference.cp
    );
    assert_eq!(stats.len(), reference.policy.len());
    let difference = |words: &Vec<&str>| {
        let uci = read(words[2], &position).to_uci(CastlingMode::Standard).to_string();
        let percent: f64 = words[4].trim_end_matches("%)").parse().unwrap();
        (percent / 100.0 - reference.policy[&uci]).abs()
    };
    stats.iter().map(difference).fold(0.0, f64::max)
}

#[test]
fn every_reference_line_matches() {
    let Some(data) = data("maia") else { return };
    let (mut compared, mut worst) = (0, 0.0_f64);
    for (file, temperature) in
        [("policy-reference.jsonl", 1.359), ("policy-reference-t1.jsonl", 1.0)]
    {
        let text = fs::read_to_string(data.join(file)).unwrap();
        let all: Vec<Reference> =
            text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        for references in all.chunk_by(|a, b| a.net == b.net) {
            let mut commands = format!(
                "setoption name VerboseMoveStats value true\n\
                 setoption name PolicyTemperature value {temperature}\n"
            );
            for Reference { fen, moves, .. } in references {
                commands += &format!("position fen {fen} moves {}\ngo\nisready\n", moves.join(" "));
            }
            let answers =
                ask(&data.join(format!("weights/{}.pb.gz", references[0].net)), &commands);
            for (reference, answer) in references.iter().zip(answers.split("readyok\n")) {
                worst = worst.max(compare(reference, answer));
                compared += 1;
            }
        }
    }
    println!("{compared} lines, largest difference {worst:.4}");
    assert_eq!(compared, 256);
    assert!(worst <= 0.002, "{worst}");
}

#[test]
fn odd_requests_get_plain_answers() {
    let Some(data) = data("maia") else { return };
    for (commands, ending) in [
        ("go nodes 1 searchmoves a2a3 d2d4", "bestmove d2d4\n"),
        ("position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo", "bestmove (none)\n"),
        ("position startpos moves e2e5", "error move 1 of the list is illegal\n"),
        ("position fen nonsense\ngo", "error the last position was refused\n"),
        ("setoption name PolicyTemperature value 0", "from 0.1 to 10\n"),
    ] {
        let answer = ask(&data.join("weights/maia-1500.pb.gz"), commands);
        assert!(answer.ends_with(ending), "{answer}");
    }
}

fn answer_with(name: &str, weights: &[u8]) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, weights).unwrap();
    ask(&path, "go\n")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_file_that_is_no_net_is_named_with_its_fault() {
    assert!(
        ask(Path::new("absent.pb.gz"), "go\n").starts_with("error absent.pb.gz: it cannot be read")
    );
    for (weights, fault) in [
        (b"<html>".to_vec(), "not a gzip file"),
        (gzip(b"<html>"), "not an Lc0 weight file"),
        (gzip(&[0x0d, 0xc0, 0x01, 0, 0]), "another kind of network"),
        (gzip(&vec![0; 9 << 20]), "another kind of network"),
    ] {
        assert!(answer_with("no-net.pb.gz", &weights).contains(fault), "{fault}");
    }
}

#[test]
fn a_damaged_net_never_panics() {
    let Some(data) = data("maia") else { return };
    let packed = fs::read(data.join("weights/maia-1500.pb.gz")).unwrap();
    assert!(answer_with("damaged.pb.gz", &packed[..100_000]).contains("cut short"));
    let mut net = Vec::new();
    GzDecoder::new(packed.as_slice()).read_to_end(&mut net).unwrap();
    for at in (0..120).step_by(7) {
        let mut damaged = net.clone();
        damaged[at] ^= 0xff;
        let answer = answer_with("damaged.pb.gz", &gzip(&damaged));
        assert!(answer.starts_with("error") || answer.contains("bestmove"), "{answer}");
    }
}
