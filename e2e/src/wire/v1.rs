//! DaisyChess v1's rules for a server's frames, written from its specification and sharing no
//! code with the hub. A real client would silently drop a frame that fails here.

use serde_json::Value;

const UINT: i64 = (1 << 53) - 1;

const DENIALS: &str =
    "no_token bad_token expired revoked node_offline no_capacity budget_exhausted";
const ERRORS: &str = "invalid_message protocol_mismatch handshake_required unknown_engine limit_exceeded \
    no_capacity session_not_found engine_crashed rate_limited internal_error unauthorized forbidden";

enum JsonShape {
    Int(i64, i64),
    Probability,
    Bool,
    Text(usize, usize),
    OneOf(&'static str),
    Id,
    Move,
    Score,
    List(usize, usize, &'static JsonShape),
    /// A name that ends in `?` may be absent.
    Object(&'static [(&'static str, JsonShape)]),
    OrNull(&'static JsonShape),
}

use JsonShape::*;

const LIMITS: JsonShape = Object(&[
    ("maxDepth", Int(1, 99)),
    ("maxMultipv", Int(1, 10)),
    ("maxThreads", Int(1, 64)),
    ("maxHash", Int(1, 16_384)),
    ("maxMovetimeMs", Int(100, 600_000)),
    ("maxSessionsPerConnection", Int(1, 16)),
    ("maxNodes?", Int(1, 10_000)),
]);

const ENGINE: JsonShape = Object(&[
    ("id", Id),
    ("name", Text(1, 64)),
    ("enabled", Bool),
    ("defaults", Object(&[("threads", Int(1, 64)), ("hash", Int(1, 16_384))])),
    ("style?", OneOf("strength human")),
    ("rating?", Int(100, 4000)),
    ("maxNodes?", Int(1, 10_000)),
]);

const WELCOME: JsonShape = Object(&[
    ("protocolVersion", Int(1, 1)),
    ("serverVersion", Text(0, 64)),
    ("limits", LIMITS),
    ("engines", List(0, 64, &ENGINE)),
    ("capabilities?", Object(&[("analysis", Bool), ("rooms", Bool), ("reviewStore?", Bool)])),
    ("node?", Object(&[("name", Text(1, 32)), ("operator?", Text(1, 32)), ("shared", Bool)])),
    ("analysisDenied?", OneOf(DENIALS)),
]);

const LINE: JsonShape = Object(&[
    ("depth", Int(0, 1000)),
    ("seldepth?", Int(0, 1000)),
    ("multipv", Int(1, 500)),
    ("score", Score),
    ("pv", List(1, 300, &Move)),
    ("nps?", Int(0, UINT)),
    ("nodes?", Int(0, UINT)),
    ("time?", Int(0, UINT)),
    ("policy?", List(0, 10, &Object(&[("uci", Move), ("p", Probability)]))),
]);

const INFO: JsonShape = Object(&[("sessionId", Id), ("searchId", Int(1, UINT)), ("info", LINE)]);

const BESTMOVE: JsonShape = Object(&[
    ("sessionId", Id),
    ("searchId", Int(1, UINT)),
    ("bestMove", OrNull(&Object(&[("move", Move), ("ponder?", Move)]))),
    ("reason", OneOf("completed stopped limit")),
]);

const ERROR: JsonShape = Object(&[
    ("code", OneOf(ERRORS)),
    ("message", Text(0, 1000)),
    ("sessionId?", Id),
    ("searchId?", Int(1, UINT)),
]);

const SIDE: JsonShape = OneOf("white black");
const PLAYER: JsonShape = Object(&[("nick", Text(1, 20)), ("connected", Bool)]);
const CLOCK: JsonShape = Object(&[
    ("initialMs", Int(15_000, 10_800_000)),
    ("incrementMs", Int(0, 60_000)),
    ("white", Int(0, UINT)),
    ("black", Int(0, UINT)),
    ("running", OrNull(&SIDE)),
]);
const SEAT: JsonShape =
    Object(&[("roomId", Text(16, 64)), ("playerToken", Text(22, 128)), ("color", SIDE)]);

const ROOM: JsonShape = Object(&[
    ("roomId", Text(16, 64)),
    ("status", OneOf("waiting playing finished")),
    ("players", Object(&[("white?", PLAYER), ("black?", PLAYER)])),
    ("you", OneOf("white black spectator")),
    ("spectators", Int(0, UINT)),
    ("startFen", Text(1, 100)),
    ("fen", Text(1, 100)),
    ("moves", List(0, 1000, &Move)),
    ("clock", OrNull(&CLOCK)),
    ("drawOffer?", SIDE),
    ("claimableAt?", Int(0, UINT)),
    ("serverTime", Int(0, UINT)),
    ("result?", OneOf("1-0 0-1 1/2-1/2")),
    ("reason?", OneOf("checkmate stalemate draw resign timeout abort abandoned agreement")),
]);

const ROOM_ERRORS: &str = "room_not_found room_full bad_token not_a_player not_your_turn \
    illegal_move bad_state too_many_rooms";
const ROOM_ERROR: JsonShape =
    Object(&[("roomId?", Text(16, 64)), ("code", OneOf(ROOM_ERRORS)), ("message", Text(0, 1000))]);

/// Fails unless `frame`, of `units` UTF-16 units, is valid.
pub fn check(frame: &Value, units: usize) {
    let shape = match frame["type"].as_str().unwrap() {
        "welcome" => WELCOME,
        "info" => INFO,
        "bestmove" => BESTMOVE,
        "error" => ERROR,
        "room.seat" => SEAT,
        "room.state" => ROOM,
        "room.error" => ROOM_ERROR,
        "pong" => return assert!(frame.get("t").is_none_or(Value::is_number)),
        store if store.starts_with("review.") => return,
        other => panic!("a v1 client does not know `{other}`"),
    };
    assert!(units <= 16_384 && fits(frame, &shape), "not valid in v1: {frame}");
    let extensions = [&frame["info"]["wdl"], &frame["info"]["hashfull"], &frame["limit"]];
    assert!(extensions.into_iter().all(Value::is_null), "an extension in v1: {frame}");
    assert!(frame.get("searchId").is_none() || frame.get("sessionId").is_some(), "{frame}");
}

fn fits(value: &Value, shape: &JsonShape) -> bool {
    let text = value.as_str();
    match *shape {
        Int(min, max) => value.as_i64().is_some_and(|n| (min..=max).contains(&n)),
        Probability => value.as_f64().is_some_and(|p| (0.0..=1.0).contains(&p)),
        Bool => value.is_boolean(),
        Text(min, max) => text.is_some_and(|text| (min..=max).contains(&text.chars().count())),
        OneOf(words) => words.split_whitespace().any(|word| text == Some(word)),
        Id => fits(value, &Text(1, 64)) && text.is_some_and(|id| id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))),
        Move => text.is_some_and(|uci| {
            matches!(uci.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', promotion @ ..]
                if matches!(promotion, [] | [b'n' | b'b' | b'r' | b'q']))
        }),
        Score => {
            value.as_object().is_some_and(|score| score.len() == 1)
                && (fits(&value["cp"], &Int(-100_000, 100_000)) || fits(&value["mate"], &Int(-1000, 1000)))
        }
        List(min, max, item) => {
            value.as_array().is_some_and(|items| (min..=max).contains(&items.len()) && items.iter().all(|v| fits(v, item)))
        }
        Object(fields) => {
            value.is_object()
                && fields.iter().all(|(name, shape)| match value.get(name.trim_end_matches('?')) {
                    Some(field) => fits(field, shape),
                    None => name.ends_with('?'),
                })
        }
        OrNull(shape) => value.is_null() || fits(value, shape),
    }
}
