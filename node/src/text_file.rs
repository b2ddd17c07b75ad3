//! Reads a small text file as editors and shells save it.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};

const MAX_BYTES: u64 = 1 << 20;

/// UTF-8 with or without a byte-order mark, or the UTF-16 that PowerShell's `>` writes.
pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{} is larger than 1 MB", path.display());
    decode(&bytes).with_context(|| format!("{} is not text: save it as UTF-8", path.display()))
}

fn decode(bytes: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok()
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    };
    text.filter(|text| !text.contains('\0'))
}

#[test]
fn byte_order_marks_are_understood() {
    for bytes in [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"] {
        assert_eq!(decode(bytes).as_deref(), Some("é"));
    }
    assert_eq!(decode(b"\xe9"), None);
}
