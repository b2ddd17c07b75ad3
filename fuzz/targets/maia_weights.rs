//! Maia's weight file, and the commands that Maia reads. The first byte says what the rest is.

#![no_main]

use std::{io::Write, sync::LazyLock};

use flate2::{Compression, write::GzEncoder};
use prost::encoding::{WireType, encode_key, encode_varint};
use tempfile::NamedTempFile;

const ASK: &[u8] = b"setoption name VerboseMoveStats value true\ngo\n";

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((kind, rest)) = bytes.split_first() else { return };
    let answer = match kind {
        b'f' => speak(rest, ASK),
        b'm' => speak(&gzip(rest), ASK),
        b'c' => speak(b"", rest),
        // No fuzzer finds two megabytes of the right shape, so it is given only the ranges.
        b'r' => speak(&gzip(&network(rest)), ASK),
        _ => return,
    };
    if *kind != b'c' {
        let played = answer.contains("bestmove") && !answer.contains("NaN");
        assert!(played || answer.starts_with("error "), "{answer}");
    }
});

fn speak(file: &[u8], commands: &[u8]) -> String {
    std::fs::write(FILE.path(), file).unwrap();
    let mut answer = Vec::new();
    outpost_maia::speak_uci(FILE.path(), commands, &mut answer).unwrap();
    String::from_utf8(answer).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn field(tag: u32, parts: &[&[u8]]) -> Vec<u8> {
    let (mut field, content) = (Vec::new(), parts.concat());
    encode_key(tag, WireType::LengthDelimited, &mut field);
    encode_varint(content.len() as u64, &mut field);
    [field, content].concat()
}

/// A network of Maia's shape. Each five of `ranges` pick a tensor and give it a value.
fn network(ranges: &[u8]) -> Vec<u8> {
    let made = std::cell::Cell::new(0);
    let tensor = |tag, count: usize| {
        let number = made.replace(made.get() + 1);
        let given = ranges.chunks_exact(5).find(|range| range[0] == number);
        let usual = 0.001f32.to_le_bytes();
        let value = given.map_or(&usual[..], |range| &range[1..]);
        field(tag, &[&[0x0d], value, &[0x15], value, &field(3, &[&vec![0; 2 * count]])])
    };
    let conv = |tag, inputs: usize, outputs| {
        let vectors = [2, 3, 4, 5, 6].map(|tag| tensor(tag, outputs)).concat();
        field(tag, &[&tensor(1, inputs * outputs), &vectors])
    };
    let block = |_| {
        let gate = [tensor(1, 64 * 8), tensor(2, 8), tensor(3, 8 * 128), tensor(4, 128)].concat();
        field(2, &[&conv(1, 9 * 64, 64), &conv(2, 9 * 64, 64), &field(3, &[&gate])])
    };
    let heads = [conv(11, 9 * 64, 64), conv(3, 9 * 64, 80), conv(6, 64, 32)].concat();
    let value = [tensor(7, 2048 * 128), tensor(8, 128), tensor(9, 128 * 3), tensor(10, 3)].concat();
    let weights = field(10, &[&conv(1, 9 * 112, 64), &[(); 6].map(block).concat(), &heads, &value]);
    let format = field(4, &[&[8, 1], &field(2, &[&[8, 1, 16, 2, 24, 4, 32, 2, 40, 2]])]);
    [&[0x0d, 0xc0, 1, 0, 0], &format[..], &weights].concat()
}
