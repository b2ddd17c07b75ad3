//! Reads a client's frame, and says exactly what is wrong with a bad one.

use std::{fmt::Display, ops::RangeInclusive};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{
    Analyze, ClientMessage, Dialect, ErrorCode, ErrorMessage, Hello, MAX_FRAME_BYTES,
    MAX_FRAME_UNITS, ReviewFailed, ReviewRun, ServerMessage, room, store,
};
use crate::{MAX_PLIES, SearchId, SessionId, display_text, wire::not_null};

/// A frame that is not a valid [`ClientMessage`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct InvalidMessage {
    cause: String,
    search: Option<(SessionId, SearchId)>,
    review: Option<SearchId>,
}

impl InvalidMessage {
    /// The frame that answers it, which ends the search or review that it named.
    pub fn into_reply(self) -> ServerMessage {
        match self.review {
            Some(review_id) => {
                ServerMessage::ReviewFailed(ReviewFailed { review_id, error: self.into() })
            }
            None => ServerMessage::Error(self.into()),
        }
    }
}

/// The reply, which ends the search if the frame was an `analyze` with valid ids.
impl From<InvalidMessage> for ErrorMessage {
    fn from(invalid: InvalidMessage) -> Self {
        let error = Self::new(ErrorCode::InvalidMessage, invalid.cause);
        match invalid.search {
            Some((session_id, search_id)) => error.ending(session_id, search_id),
            None => error,
        }
    }
}

type Fields = Map<String, Value>;

impl ClientMessage {
    /// Reads one text frame within the bounds of `dialect`.
    pub fn parse(text: &str, dialect: Dialect) -> Result<Self, InvalidMessage> {
        let fields: Fields = serde_json::from_str(text).map_err(|error| InvalidMessage {
            cause: format!("a frame must be one JSON object: {error}"),
            search: None,
            review: None,
        })?;
        let search = search_ids(&fields);
        let review = review_id(&fields).filter(|_| dialect == Dialect::Extended);
        read(fields, text, dialect).map_err(|cause| InvalidMessage { cause, search, review })
    }
}

fn search_ids(fields: &Fields) -> Option<(SessionId, SearchId)> {
    if fields.get("type")? != "analyze" {
        return None;
    }
    let session_id = SessionId::deserialize(fields.get("sessionId")?).ok()?;
    Some((session_id, SearchId::deserialize(fields.get("searchId")?).ok()?))
}

fn review_id(fields: &Fields) -> Option<SearchId> {
    let id = SearchId::deserialize(fields.get("reviewId")?).ok()?;
    (fields.get("type")? == "review.run").then_some(id)
}

fn read(fields: Fields, text: &str, dialect: Dialect) -> Result<ClientMessage, String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct SessionFields {
        session_id: SessionId,
    }

    #[derive(Deserialize)]
    struct PingFields {
        #[serde(default, deserialize_with = "not_null")]
        t: Option<serde_json::Number>,
    }

    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct ReviewFields {
        review_id: SearchId,
    }

    let Some(Value::String(kind)) = fields.get("type").cloned() else {
        return Err("a frame needs a `type`".to_owned());
    };
    let max_units = match kind.as_str() {
        "review.put" | "review.positions.put" | "review.run" => MAX_FRAME_BYTES,
        _ => MAX_FRAME_UNITS,
    };
    if text.len() > max_units && text.encode_utf16().count() > max_units {
        return Err(format!("a frame may be at most {max_units} characters"));
    }
    let extended = dialect == Dialect::Extended;
    Ok(match kind.as_str() {
        "hello" => ClientMessage::Hello(read_hello(fields)?),
        "analyze" => ClientMessage::Analyze(read_analyze(fields, dialect)?),
        "stop" => ClientMessage::Stop { session_id: typed::<SessionFields>(fields)?.session_id },
        "release" => {
            ClientMessage::Release { session_id: typed::<SessionFields>(fields)?.session_id }
        }
        "ping" => ClientMessage::Ping { t: typed::<PingFields>(fields)?.t },
        "review.run" if extended => ClientMessage::ReviewRun(read_review_run(fields)?),
        "review.cancel" if extended => {
            ClientMessage::ReviewCancel { review_id: typed::<ReviewFields>(fields)?.review_id }
        }
        "room.rematch" | "room.allow" if !extended => return Err(format!("unknown type `{kind}`")),
        room if room.starts_with("room.") => ClientMessage::Room(read_room_request(fields)?),
        other => ClientMessage::Store(read_store_request(other, fields)?),
    })
}

fn read_room_request(fields: Fields) -> Result<room::Request, String> {
    let request = typed(fields)?;
    match &request {
        room::Request::Create { clock: Some(clock), .. } => {
            within("clock.initialMs", Some(clock.initial_ms), room::TimeControl::INITIAL_MS)?;
            within("clock.incrementMs", Some(clock.increment_ms), room::TimeControl::INCREMENT_MS)?;
        }
        room::Request::Attach { player_token, .. } => {
            within("the length of playerToken", Some(player_token.expose().len()), 22..=128)?;
        }
        _ => {}
    }
    Ok(request)
}

fn read_store_request(kind: &str, fields: Fields) -> Result<store::Request, String> {
    let frame = Value::Object(fields);
    store::Request::check(kind, &frame)
        .unwrap_or_else(|| Err(format!("unknown type `{}`", display_text(kind, 40))))?;
    serde_json::from_value(frame).map_err(|error| error.to_string())
}

fn read_review_run(fields: Fields) -> Result<ReviewRun, String> {
    let run: ReviewRun = typed(fields)?;
    within("depth", run.depth, 1..=99)?;
    within("nodes", run.nodes, 1..=Dialect::Extended.max_nodes())?;
    within("movetime", run.movetime, 1..=600_000)?;
    if let Some(clocks) = &run.clocks {
        within("the number of clocks.periods", Some(clocks.periods.len()), 0..=8)?;
        within("the number of clocks.moves", Some(clocks.moves.len()), 0..=MAX_PLIES)?;
    }
    if run.depth.is_none() && run.nodes.is_none() && run.movetime.is_none() {
        return Err("a review needs a depth, nodes or movetime".to_owned());
    }
    Ok(run)
}

fn typed<T: DeserializeOwned>(fields: Fields) -> Result<T, String> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| error.to_string())
}

fn within<T: PartialOrd + Display>(
    field: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<(), String> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(format!("{field} must be from {} to {}, not {value}", range.start(), range.end()))
        }
        _ => Ok(()),
    }
}

fn read_hello(fields: Fields) -> Result<Hello, String> {
    let hello: Hello = typed(fields)?;
    let length = |text: &str| text.chars().count();
    within("protocolVersion", Some(hello.protocol_version), 1..=u64::MAX)?;
    within("the length of token", hello.token.as_ref().map(|t| length(t.expose())), 0..=256)?;
    if let Some(client) = &hello.client {
        within("the length of client.name", Some(length(&client.name)), 1..=64)?;
        within("the length of client.version", client.version.as_deref().map(length), 0..=32)?;
    }
    Ok(hello)
}

/// Extension fields are read in either dialect: without them the answer is to another question.
fn read_analyze(fields: Fields, dialect: Dialect) -> Result<Analyze, String> {
    let analyze: Analyze = typed(fields)?;
    analyze.check_bounds(dialect).map_err(|invalid| invalid.cause)?;
    Ok(analyze)
}

/// A field of a request that breaks a bound.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct InvalidField {
    /// Its name in JSON.
    pub field: &'static str,
    /// What is wrong with it.
    pub cause: String,
}

impl Analyze {
    /// Checks the bounds of `dialect`, as [`ClientMessage::parse`] does.
    pub fn check_bounds(&self, dialect: Dialect) -> Result<(), InvalidField> {
        let number = |field, value: Option<u64>, range: RangeInclusive<u64>| {
            within(field, value, range).map_err(|cause| InvalidField { field, cause })
        };
        let length = |field, length: Option<usize>, range: RangeInclusive<usize>| {
            within(field, length, range)
                .map_err(|cause| InvalidField { field, cause: format!("the number of {cause}") })
        };
        number("multipv", self.multipv.map(u64::from), 1..=dialect.max_multipv().into())?;
        number("depth", self.depth.map(u64::from), 1..=99)?;
        number("movetime", self.movetime, dialect.min_movetime()..=dialect.max_movetime())?;
        number("nodes", self.nodes, 1..=dialect.max_nodes())?;
        number("threads", self.threads.map(u64::from), 1..=64)?;
        number("hash", self.hash.map(u64::from), 1..=16_384)?;
        number("elo", self.elo.map(u64::from), 100..=4000)?;
        length("policyMoves", self.policy_moves.as_ref().map(Vec::len), 1..=4)?;
        length("searchmoves", Some(self.searchmoves.len()), 0..=256)?;
        if self.seed.is_some() && self.elo.is_none() {
            let cause = "seed has no effect without elo".to_owned();
            return Err(InvalidField { field: "seed", cause });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::STANDARD_FEN;

    fn analyze(extra: Value, dialect: Dialect) -> Result<Analyze, ErrorMessage> {
        let mut frame = json!({
            "type": "analyze", "sessionId": "s", "searchId": 7, "engine": "outpost", "fen": STANDARD_FEN
        });
        frame.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        match ClientMessage::parse(&frame.to_string(), dialect)? {
            ClientMessage::Analyze(analyze) => Ok(analyze),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_bad_analyze_names_the_field_and_ends_its_search() {
        let cases = [
            (json!({"depth": 100}), "depth"),
            (json!({"depth": null}), "depth"),
            (json!({"depth": "5"}), "depth"),
            (json!({"nodes": 10_001}), "nodes"),
            (json!({"movetime": 99}), "movetime"),
            (json!({"movetime": 600_001}), "movetime"),
            (json!({"multipv": 11}), "multipv"),
            (json!({"moves": 5}), "moves"),
            (json!({"seed": 5}), "without elo"),
            (json!({"policyMoves": []}), "policyMoves"),
            (json!({"policyMoves": ["e2"]}), "policyMoves"),
            (json!({"padding": "x".repeat(MAX_FRAME_UNITS)}), "16384"),
        ];
        for (extra, named) in cases {
            let error = analyze(extra, Dialect::V1).unwrap_err();
            assert!(error.message.contains(named), "{error}");
            assert_eq!(error.search_id.map(SearchId::get), Some(7));
        }
    }

    #[test]
    fn extensions_widen_the_bounds_and_no_known_field_is_dropped_without_them() {
        let wide = json!({"nodes": 1u64 << 40, "movetime": 1, "multipv": 64, "moves": ["e2e4"]});
        assert_eq!(analyze(wide, Dialect::Extended).unwrap().moves.len(), 1);
        assert!(analyze(json!({"movetime": 86_400_000}), Dialect::Extended).is_ok());
        let fields = json!({
            "moves": ["e2e4"], "chess960": true, "searchmoves": ["e7e5"], "elo": 900, "seed": 1,
            "verify": true, "future": null,
        });
        assert_eq!(analyze(fields.clone(), Dialect::V1), analyze(fields, Dialect::Extended));
    }

    #[test]
    fn other_bad_frames_carry_no_ids() {
        for text in ["", "[]", "{", "{}", r#"{"type":"dance"}"#, r#"{"type":"stop"}"#] {
            let error = ErrorMessage::from(ClientMessage::parse(text, Dialect::V1).unwrap_err());
            assert_eq!((error.code, error.session_id), (ErrorCode::InvalidMessage, None));
        }
    }

    #[test]
    fn a_bad_review_is_ended_by_its_reply() {
        let frame = json!({
            "type": "review.run", "reviewId": 4, "engine": "outpost", "fen": STANDARD_FEN, "moves": []
        });
        let reply = |dialect| {
            json!(ClientMessage::parse(&frame.to_string(), dialect).unwrap_err().into_reply())
        };
        let ended = reply(Dialect::Extended);
        assert_eq!((&ended["type"], &ended["reviewId"]), (&json!("review.failed"), &json!(4)));
        assert_eq!(reply(Dialect::V1)["message"], "unknown type `review.run`");
    }

    #[test]
    fn a_bad_upload_names_its_field() {
        let put = |opts_key: &str, fen: &str, result: Value| {
            let entries = [json!({"fen": fen, "result": result})];
            let frame =
                json!({"type": "review.positions.put", "optsKey": opts_key, "entries": entries});
            ClientMessage::parse(&frame.to_string(), Dialect::V1)
        };
        let good = json!({"eval": {"cp": 5}, "pv": ["e2e4"]});
        let message = put("d:18", STANDARD_FEN, good.clone()).unwrap();
        assert_eq!(ClientMessage::parse(&message.to_json(), Dialect::V1), Ok(message));
        for (error, named) in [
            (put("d:018", STANDARD_FEN, good.clone()), "optsKey"),
            (put("mt:300", &STANDARD_FEN.replace("KQ", "QK"), good), "entries.0.fen"),
            (put("d:1", STANDARD_FEN, json!({"eval": {"cp": 100_001}})), "entries.0.result.eval"),
            (
                put("d:1", STANDARD_FEN, json!({"eval": {"cp": 1}, "pv": null})),
                "entries.0.result.pv",
            ),
        ] {
            let error = error.unwrap_err().to_string();
            assert!(error.starts_with(named), "{error}");
        }
    }

    #[test]
    fn what_is_written_can_be_read() {
        let session_id: SessionId = "s".parse().unwrap();
        let messages = [
            ClientMessage::Hello(Hello::builder().extensions(1).build()),
            ClientMessage::Analyze(analyze(json!({"depth": 3}), Dialect::V1).unwrap()),
            ClientMessage::Stop { session_id: session_id.clone() },
            ClientMessage::Release { session_id },
            ClientMessage::Ping { t: None },
        ];
        for message in messages {
            assert_eq!(ClientMessage::parse(&message.to_json(), Dialect::Extended), Ok(message));
        }
    }
}
