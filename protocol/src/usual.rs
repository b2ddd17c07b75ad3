//! The frames of an ordinary search, read and written without serde. A process meets each of them
//! with cold caches, where serde's general code takes several times as long.
//!
//! Serde stays the definition. The writers give the same bytes. The readers know only the usual
//! spelling, and leave any other, and every error, to serde.

pub(crate) mod read;
#[cfg(test)]
mod tests;
pub(crate) mod write;

/// Digits with no leading zero, and what follows them.
pub(crate) fn whole_number(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let (mut number, mut rest) = (0i64, bytes);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
        rest = after;
    }
    match bytes[..bytes.len() - rest.len()] {
        [] | [b'0', _, ..] => None,
        _ => Some((number, rest)),
    }
}
