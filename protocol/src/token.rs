//! Tokens: shown once, stored as hashes, and unable to appear in a log.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

const ALPHABET: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";
const ID_LEN: usize = 8;
const SECRET_LEN: usize = 32;

fn is_base32(text: &str, len: usize) -> bool {
    text.len() == len && text.bytes().all(|b| ALPHABET.contains(&b))
}

fn letter(random: u8) -> u8 {
    ALPHABET[usize::from(random) % ALPHABET.len()]
}

/// Text that is not a token of the expected kind. It never repeats the text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidToken {
    /// A player token where a node token belongs, or the reverse.
    #[error("this is the wrong kind of token: expected one that starts with `{0}_`")]
    WrongKind(&'static str),
    /// Cut short or mistyped.
    #[error("a token is `{0}_`, 8 characters, `_` and 32 characters: check that it is whole")]
    Malformed(&'static str),
    /// Not the 8 characters in the middle of a token.
    #[error("an id is 8 characters of a-z and 2-7")]
    Id,
}

/// Any credential. `Debug` hides it and `==` takes constant time.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Secret(String);

impl Secret {
    /// Wraps `text`, without the spaces that pasting adds around it.
    pub fn new(text: &str) -> Self {
        Self(text.trim().to_owned())
    }

    /// The text, to send or to show its owner.
    pub fn expose(&self) -> &str {
        &self.0
    }

    /// What a hub stores in its place.
    pub fn hash(&self) -> TokenHash {
        TokenHash(Sha256::digest(&self.0).into())
    }
}

impl FromStr for Secret {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::new(text))
    }
}

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl Eq for Secret {}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// The SHA-256 of a [`Secret`]. `==` takes constant time.
#[derive(Debug, Clone, Copy, Eq)]
pub struct TokenHash([u8; 32]);

impl PartialEq for TokenHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl From<[u8; 32]> for TokenHash {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

impl AsRef<[u8]> for TokenHash {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// The public part of a token, which also names its node or player token on the hub.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TokenId([u8; ID_LEN]);

impl TokenId {
    /// Makes an id from random bytes.
    pub fn from_random(random: [u8; ID_LEN]) -> Self {
        Self(random.map(letter))
    }

    /// The id as it is written.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("ids are ASCII")
    }
}

impl FromStr for TokenId {
    type Err = InvalidToken;

    fn from_str(text: &str) -> Result<Self, InvalidToken> {
        match text.as_bytes().try_into() {
            Ok(bytes) if is_base32(text, ID_LEN) => Ok(Self(bytes)),
            _ => Err(InvalidToken::Id),
        }
    }
}

impl TryFrom<String> for TokenId {
    type Error = InvalidToken;

    fn try_from(text: String) -> Result<Self, InvalidToken> {
        text.parse()
    }
}

impl From<TokenId> for String {
    fn from(id: TokenId) -> Self {
        id.as_str().to_owned()
    }
}

impl fmt::Display for TokenId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for TokenId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn parse_id(token: &str, prefix: &'static str) -> Result<TokenId, InvalidToken> {
    let malformed = InvalidToken::Malformed(prefix);
    match token.splitn(3, '_').collect::<Vec<_>>()[..] {
        [kind, id, secret] if kind == prefix && is_base32(secret, SECRET_LEN) => {
            id.parse().map_err(|_| malformed)
        }
        [kind @ (NodeToken::PREFIX | PlayerToken::PREFIX), ..] if kind != prefix => {
            Err(InvalidToken::WrongKind(prefix))
        }
        _ => Err(malformed),
    }
}

macro_rules! token {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct $name {
            id: TokenId,
            secret: Secret,
        }

        impl $name {
            const PREFIX: &str = $prefix;

            /// Makes a token for `id` from bytes of a cryptographic random source.
            pub fn from_random(id: TokenId, random: [u8; SECRET_LEN]) -> Self {
                let secret: String = random.map(|b| char::from(letter(b))).iter().collect();
                Self { id, secret: Secret(format!("{}_{id}_{secret}", Self::PREFIX)) }
            }

            /// The public part.
            pub fn id(&self) -> TokenId {
                self.id
            }

            /// The whole token.
            pub fn secret(&self) -> &Secret {
                &self.secret
            }
        }

        impl FromStr for $name {
            type Err = InvalidToken;

            fn from_str(text: &str) -> Result<Self, InvalidToken> {
                let secret = Secret::new(text);
                Ok(Self { id: parse_id(secret.expose(), Self::PREFIX)?, secret })
            }
        }
    };
}

token!(
    /// Lets a node join a hub: `dcn_<id>_<secret>`.
    NodeToken,
    "dcn"
);

token!(
    /// Lets a client analyse: `dc1_<id>_<secret>`.
    PlayerToken,
    "dc1"
);

#[cfg(test)]
mod tests {
    use super::*;

    fn node_token() -> NodeToken {
        NodeToken::from_random(TokenId::from_random([0, 1, 2, 3, 4, 5, 6, 255]), [25; 32])
    }

    #[test]
    fn survives_being_pasted() {
        let text = node_token().secret().expose().to_owned();
        assert_eq!(text, format!("dcn_abcdefg7_{}", "z".repeat(32)));
        assert_eq!(format!(" {text}\r\n").parse(), Ok(node_token()));
    }

    #[test]
    fn says_what_is_wrong() {
        let text = node_token().secret().expose().to_owned();
        assert_eq!(text.parse::<PlayerToken>(), Err(InvalidToken::WrongKind("dc1")));
        assert_eq!(text[..40].parse::<NodeToken>(), Err(InvalidToken::Malformed("dcn")));
    }

    #[test]
    fn cannot_be_logged() {
        assert!(!format!("{:?}", node_token()).contains("zz"));
    }
}
