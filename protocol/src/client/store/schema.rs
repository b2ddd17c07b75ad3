//! The bounds of the store's requests. What one client uploads, others download, and they silently
//! drop a frame that breaks a bound; so a record is checked although it is not read. Fields that
//! are not named here are allowed.

use std::collections::HashMap;

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use serde_path_to_error::Segment;

use super::bounded::{
    BoundedScore, Chars, EdgeName, EngineKind, FenText, GameKey, Int, Items, LabelName, MUST_BE,
    Object, OptsKey, Percent, PlyKey, PresetName, RatingMethod, SanText, SideName, UciText,
};
use crate::wire::{MAX_SAFE_INTEGER, not_null};

/// Checks a frame of type `kind`; `None` if that is no request of the store.
pub(super) fn check(kind: &str, frame: &Value) -> Option<Result<(), String>> {
    Some(match kind {
        "review.get" => check_as::<GameFields>(frame),
        "review.put" => check_as::<GameFields>(frame).and_then(|()| check_as::<PutFields>(frame)),
        "review.positions.get" => check_as::<GetPositionsFields>(frame),
        "review.positions.put" => check_as::<PutPositionsFields>(frame),
        "review.stats.get" => Ok(()),
        _ => return None,
    })
}

fn check_as<T: DeserializeOwned>(frame: &Value) -> Result<(), String> {
    let Err(error) = serde_path_to_error::deserialize::<_, T>(frame) else { return Ok(()) };
    let steps = error.path().iter().filter_map(|segment| match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } => Some(key.clone()),
        _ => None,
    });
    let (path, cause) = (steps.collect::<Vec<_>>().join("."), error.inner().to_string());
    Err(if path.is_empty() {
        cause
    } else if cause.starts_with(MUST_BE) {
        format!("{path} {cause}")
    } else {
        format!("{path}: {cause}")
    })
}

type Ply = Int<1, 1000>;
type EstimatedElo = Int<800, 2200>;
type LabelCount = Int<0, MAX_SAFE_INTEGER>;
type ShortLine<T> = Items<T, 0, 16>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GameFields {
    game_key: GameKey,
    start_fen: FenText,
    moves: Items<SanText, 2, 1000>,
}

#[derive(Deserialize)]
struct PutFields {
    preset: PresetName,
    record: Object<UploadedReview>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GetPositionsFields {
    opts_key: OptsKey,
    fens: Items<FenText, 1, 64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PutPositionsFields {
    opts_key: OptsKey,
    entries: Items<Object<UploadedPosition>, 1, 64>,
}

#[derive(Deserialize)]
struct UploadedPosition {
    fen: FenText,
    result: Object<UploadedResult>,
}

#[serde_with::apply(Option => #[serde(default, deserialize_with = "not_null")])]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UploadedResult {
    eval: BoundedScore,
    best_move: Option<UciText>,
    pv: Option<ShortLine<UciText>>,
    depth: Option<Int<0, 1000>>,
}

#[serde_with::apply(Option => #[serde(default, deserialize_with = "not_null")])]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UploadedReview {
    version: Int<1, 1000>,
    options: Object<UploadedLimits>,
    engine: Object<UploadedEngine>,
    summary: Object<UploadedSummary>,
    move_details: HashMap<PlyKey, Object<UploadedDetail>>,
    elo: Option<Object<UploadedRatings>>,
}

#[serde_with::apply(Option => #[serde(default, deserialize_with = "not_null")])]
#[derive(Deserialize)]
struct UploadedLimits {
    depth: Option<Int<1, 99>>,
    movetime: Option<Int<100, 600_000>>,
}

#[serde_with::apply(Option => #[serde(default, deserialize_with = "not_null")])]
#[derive(Deserialize)]
struct UploadedEngine {
    kind: EngineKind,
    name: Option<Chars<1, 64>>,
    threads: Option<Int<1, 64>>,
}

#[derive(Deserialize)]
struct UploadedSummary {
    white: Object<UploadedTotals>,
    black: Object<UploadedTotals>,
    moves: Items<Object<UploadedMove>, 0, 1000>,
}

#[derive(Deserialize)]
struct UploadedTotals {
    accuracy: Percent,
    counts: Object<UploadedCounts>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UploadedCounts {
    best: LabelCount,
    excellent: LabelCount,
    good: LabelCount,
    inaccuracy: LabelCount,
    mistake: LabelCount,
    blunder: LabelCount,
    forced: LabelCount,
}

#[serde_with::apply(Option => #[serde(default, deserialize_with = "not_null")])]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UploadedMove {
    ply: Ply,
    san: Option<SanText>,
    uci: UciText,
    mover: SideName,
    eval_before: BoundedScore,
    eval_after: BoundedScore,
    best_move: Option<UciText>,
    win_prob_before: Percent,
    win_prob_after: Percent,
    win_prob_loss: Percent,
    classification: LabelName,
}

#[serde_with::apply(Option => #[serde(default, deserialize_with = "not_null")])]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UploadedDetail {
    ply: Ply,
    mover: SideName,
    move_label: Chars<0, 8>,
    played_uci: UciText,
    played_san: SanText,
    best_uci: Option<UciText>,
    best_san: Option<SanText>,
    best_line: ShortLine<UciText>,
    best_line_san: Chars<0, 200>,
    best_line_moves: ShortLine<SanText>,
    best_line_fen: FenText,
    fen_before: FenText,
    fen_after: FenText,
    eval_before_white: BoundedScore,
    eval_after_white: BoundedScore,
    eval_if_best: Option<BoundedScore>,
    swing: Chars<0, 40>,
    win_prob_loss: Percent,
    classification: LabelName,
    played_is_best: bool,
}

#[serde_with::apply(Option => #[serde(default, deserialize_with = "not_null")])]
#[derive(Deserialize)]
struct UploadedRatings {
    white: Option<Object<UploadedRating>>,
    black: Option<Object<UploadedRating>>,
}

#[serde_with::apply(Option => #[serde(default, deserialize_with = "not_null")])]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UploadedRating {
    method: RatingMethod,
    rating: EstimatedElo,
    low: Option<EstimatedElo>,
    high: Option<EstimatedElo>,
    edge: Option<EdgeName>,
    positions: Int<0, 1000>,
    exact: bool,
    maia_version: Int<1, 1000>,
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::STANDARD_FEN;

    /// Has every optional field.
    fn put() -> Value {
        let counts = json!({
            "best": 1, "excellent": 0, "good": 0, "inaccuracy": 0, "mistake": 0, "blunder": 0, "forced": 0,
        });
        let totals = json!({"accuracy": 99.5, "counts": counts});
        let first = json!({
            "ply": 1, "san": "e4", "uci": "e2e4", "mover": "white", "evalBefore": {"cp": 15},
            "evalAfter": {"mate": -3}, "bestMove": "d2d4", "winProbBefore": 51.4,
            "winProbAfter": 100, "winProbLoss": 0, "classification": "best",
        });
        let detail = json!({
            "ply": 1, "mover": "white", "moveLabel": "1.", "playedUci": "e2e4", "playedSan": "e4",
            "bestUci": "d2d4", "bestSan": "d4", "bestLine": ["d2d4"], "bestLineSan": "1. d4",
            "bestLineMoves": ["d4"], "bestLineFen": STANDARD_FEN, "fenBefore": STANDARD_FEN,
            "fenAfter": STANDARD_FEN, "evalBeforeWhite": {"cp": 15}, "evalAfterWhite": {"cp": 20},
            "evalIfBest": {"cp": 25}, "swing": "", "winProbLoss": 0, "classification": "good",
            "playedIsBest": false,
        });
        let rating = json!({
            "method": "maia", "rating": 1500, "low": 800, "high": 2200, "edge": "low",
            "positions": 0, "exact": true, "maiaVersion": 1,
        });
        let record = json!({
            "version": 1, "options": {"depth": 18, "movetime": 300},
            "engine": {"kind": "browser", "name": "Stockfish", "threads": 4},
            "summary": {"white": totals, "black": totals, "moves": [first]},
            "moveDetails": {"1": detail}, "elo": {"white": rating, "black": rating}, "later": [null],
        });
        json!({
            "gameKey": "0a".repeat(32), "startFen": STANDARD_FEN, "moves": ["e4", "e5"],
            "preset": "fast", "record": record,
        })
    }

    fn check_with(pointer: &str, value: Value) -> Result<(), String> {
        let mut frame = put();
        *frame.pointer_mut(pointer).unwrap() = value;
        check("review.put", &frame).unwrap()
    }

    #[test]
    fn optional_fields_may_be_present_or_absent() {
        assert_eq!(check("review.put", &put()), Some(Ok(())));
        assert_eq!(check_with("/record/options", json!({})), Ok(()));
        assert_eq!(check_with("/record/engine", json!({"kind": "server"})), Ok(()));
    }

    #[test]
    fn a_value_out_of_bounds_is_named_by_its_path() {
        let cases = [
            ("/gameKey", json!("0A".repeat(32))),
            ("/moves", json!(["e4"])),
            ("/moves/1", json!("--")),
            ("/preset", json!({"fast": null})),
            ("/record/version", json!(1.0)),
            ("/record/options", json!([18, 300])),
            ("/record/options/depth", json!(100)),
            ("/record/engine/name", json!(null)),
            ("/record/engine/name", json!("é".repeat(65))),
            ("/record/summary/white/accuracy", json!(100.5)),
            ("/record/summary/black/counts/best", json!(1u64 << 53)),
            ("/record/summary/moves/0/evalAfter", json!({"mate": 1001})),
            ("/record/moveDetails", json!({"01": {}})),
            ("/record/moveDetails/1/bestLine", json!(vec!["e2e4"; 17])),
            ("/record/moveDetails/1/playedIsBest", json!(0)),
            ("/record/elo/black/edge", json!("middle")),
        ];
        for (pointer, value) in cases {
            let error = check_with(pointer, value).unwrap_err();
            assert!(error.starts_with(&pointer[1..].replace('/', ".")), "{pointer}: {error}");
        }
    }

    #[test]
    fn a_missing_field_or_an_eighth_label_is_named() {
        let error = check_with("/record/engine", json!({})).unwrap_err();
        assert_eq!(error, "record.engine: missing field `kind`");
        let mut frame = put();
        frame["record"]["summary"]["white"]["counts"]["brilliant"] = json!(1);
        assert!(check("review.put", &frame).unwrap().unwrap_err().contains("brilliant"));
    }
}
