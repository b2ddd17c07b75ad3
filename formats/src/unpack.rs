//! Files that are compressed with gzip, zstd or bzip2, or are in a zip archive.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

/// An archive is held in memory, packed and unpacked. The other formats are streams.
const MAX_ZIP_BYTES: u64 = 512 << 20;

/// The content of `input`, which need not be compressed. The files of a zip archive whose names
/// have one of `extensions` are joined.
pub fn unpack<'a>(
    mut input: impl Read + Send + 'a,
    extensions: &[&str],
) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let input = Cursor::new(head.clone()).chain(input);
    Ok(match head[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(input)),
        [b'B', b'Z', b'h', b'1'..=b'9'] => Box::new(bzip2::read::MultiBzDecoder::new(input)),
        // Lichess's files begin with a frame that is to be skipped.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Box::new(zstd::Decoder::new(input)?)
        }
        [b'P', b'K', 3, 4] => Box::new(Cursor::new(unzip(input, extensions)?)),
        [0xfd, b'7', b'z', b'X'] | [b'7', b'z', 0xbc, 0xaf] | [b'R', b'a', b'r', b'!'] => {
            return Err(io::Error::other("it is packed with xz, 7-Zip or RAR: unpack it first"));
        }
        _ => Box::new(input),
    })
}

fn unzip(input: impl Read, extensions: &[&str]) -> io::Result<Vec<u8>> {
    let (mut packed, mut joined) = (Vec::new(), Vec::new());
    append(&mut packed, input)?;
    let mut archive = ZipArchive::new(Cursor::new(packed))?;
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let name = String::from_utf8_lossy(file.name_raw()).to_lowercase();
        let is_wanted = name.rsplit_once('.').is_some_and(|(_, end)| extensions.contains(&end));
        if is_wanted && !name.starts_with("__macosx/") {
            if !joined.is_empty() {
                joined.extend(b"\n\n");
            }
            append(&mut joined, file)?;
        }
    }
    if joined.is_empty() {
        let wanted = extensions.join(" or .");
        return Err(io::Error::other(format!("it is a zip archive with no .{wanted} file")));
    }
    Ok(joined)
}

fn append(bytes: &mut Vec<u8>, input: impl Read) -> io::Result<()> {
    input.take((MAX_ZIP_BYTES + 1).saturating_sub(bytes.len() as u64)).read_to_end(bytes)?;
    if bytes.len() as u64 > MAX_ZIP_BYTES {
        let limit = MAX_ZIP_BYTES >> 20;
        return Err(io::Error::other(format!("it holds over {limit} MiB: unzip it first")));
    }
    Ok(())
}
