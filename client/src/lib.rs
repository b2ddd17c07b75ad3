//! An async client for an Outpost hub.
//!
//! ```no_run
//! use outpost_client::{Client, Event, Query, protocol::Game};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let client = Client::to("https://hub.example.org".parse()?)
//!     .token("dc1_...".parse()?)
//!     .connect()
//!     .await?;
//!
//! let mut search = client.search(Query::of(Game::default()).depth(18).build());
//! let outcome = loop {
//!     match search.next().await? {
//!         Event::Line(line) => println!("{} at depth {}", line.score, line.depth),
//!         Event::Done(outcome) => break outcome,
//!         _ => {}
//!     }
//! };
//! println!("{:?}", outcome.best);
//! # Ok(())
//! # }
//! ```

mod address;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod client;
mod connection;
mod error;
mod query;
mod review;
mod router;
mod search;
mod withdrawal;

pub use address::{HubAddress, InvalidAddress};
pub use client::{Client, Connect};
pub use error::Error;
pub use outpost_protocol as protocol;
pub use query::{Query, QueryBuilder};
pub use review::{ReviewEvent, ReviewQuery, ReviewQueryBuilder, Reviewing};
pub use search::{Event, Outcome, Search};
pub use withdrawal::Withdrawal;
