//! Parses a long frame off the relay's threads, while its socket's searches go on.

use std::{future::pending, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use outpost_protocol::client::{ClientMessage, Dialect, ErrorCode, ErrorMessage, ServerMessage};
use tungstenite::Utf8Bytes;

use crate::{http::Hub, net::ClientAddress};

/// Up to this length, even the worst frame is parsed in under a millisecond.
pub(super) const LONG_BYTES: usize = 4096;

/// An object takes 700 bytes of memory however short it is. The longest review has 10,000.
const MAX_CONTAINERS: usize = 40_000;

/// A message, or the reply to a frame that is none.
pub(super) type ParsedFrame = Result<ClientMessage, Box<ServerMessage>>;

pub(super) fn parse(text: &str, dialect: Dialect) -> ParsedFrame {
    if text.len() > MAX_CONTAINERS && text.matches(['{', '[']).count() > MAX_CONTAINERS {
        let cause = format!("a frame may have at most {MAX_CONTAINERS} of `{{` and `[`");
        return Err(refusal(ErrorCode::InvalidMessage, cause));
    }
    ClientMessage::parse(text, dialect).map_err(|invalid| invalid.into_reply().into())
}

fn refusal(code: ErrorCode, cause: String) -> Box<ServerMessage> {
    ServerMessage::Error(ErrorMessage::new(code, cause)).into()
}

/// The frame that is being parsed, if one is. No later one is read meanwhile.
#[derive(Default)]
pub(super) struct LongFrame(Option<BoxFuture<'static, ParsedFrame>>);

impl LongFrame {
    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// Parses `text` once `wait` is over.
    pub fn begin(
        &mut self,
        hub: Hub,
        address: ClientAddress,
        wait: Duration,
        text: Utf8Bytes,
        dialect: Dialect,
    ) {
        let parsing = async move {
            if !wait.is_zero() {
                tokio::time::sleep(wait).await;
            }
            let parsed = hub.json_workers.run(address, move || parse(&text, dialect)).await;
            parsed.unwrap_or_else(|_| {
                let cause = "the hub has too many long frames to read; try again".to_owned();
                Err(refusal(ErrorCode::RateLimited, cause))
            })
        };
        self.0 = Some(parsing.boxed());
    }

    /// Safe to use in `select!`.
    pub async fn next(&mut self) -> ParsedFrame {
        let Some(parsing) = &mut self.0 else { return pending().await };
        let parsed = parsing.await;
        self.0 = None;
        parsed
    }
}
