//! What crosses a wire in Outpost: the [`client`] protocol, the node [`link`], and the values
//! they share. There is no I/O here.
//!
//! Input is validated once, into a type that cannot be wrong:
//!
//! ```
//! use outpost_protocol::{Game, GameError};
//!
//! let game = Game::new("r3k2r/8/8/8/8/8/8/R3K2R w KQkq", &["e1h1".parse()?], false)?;
//! assert_eq!(game.uci_moves()[0].to_string(), "e1g1");
//!
//! let kingless = Game::new("4k3/8/8/8/8/8/8/8 w - - 0 1", &[], false);
//! assert!(matches!(kingless, Err(GameError::MissingKing(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod client;
pub mod explorer;
mod game;
mod id;
pub mod jobs;
pub mod library;
mod line;
pub mod link;
pub mod rated;
pub mod repertoire;
pub mod report;
pub mod review;
mod score;
pub mod tablebase;
mod text;
mod token;
pub mod tree;
#[cfg(test)]
mod typescript;
mod uci;
mod wire;

pub use game::{Game, GameError, MAX_PLIES, STANDARD_FEN};
pub use id::{EngineId, InvalidId, RoomId, SearchId, SessionId};
pub use line::{Line, MAX_PV_LEN, MoveProbability};
pub use score::Score;
pub use shakmaty;
pub use text::display_text;
pub use token::{InvalidToken, NodeToken, PlayerToken, Secret, TokenHash, TokenId};
pub use uci::{InvalidUci, Uci};
