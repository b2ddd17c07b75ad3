//! The bytes that a result is stored as. Later releases must go on reading them.

use outpost_hub_core::{Build, Iteration, KeptResult, NodeId, Provenance, ResultKey, Source};
use outpost_protocol::{EngineId, Line, client::Verification};
use serde::{Deserialize, Serialize};

use super::{Result, columns::to_json};

const COMPRESSION_LEVEL: i32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ResultBody {
    engine: EngineId,
    name: String,
    verification: Verification,
    producer: StoredSource,
    witness: Option<StoredSource>,
    checked_depth: u32,
    node_limit: Option<u64>,
    iterations: Vec<Vec<Line>>,
}

#[derive(Serialize, Deserialize)]
struct StoredSource {
    node: NodeId,
    convictions: u32,
    trusted: bool,
}

pub(super) fn encode(result: &KeptResult) -> Result<Vec<u8>> {
    let Provenance { ref build, verification, producer, witness, checked_depth } =
        result.provenance;
    let stored =
        |Source { node, convictions, trusted }| StoredSource { node, convictions, trusted };
    let body = ResultBody {
        engine: build.engine.clone(),
        name: build.name.to_string(),
        verification,
        producer: stored(producer),
        witness: witness.map(stored),
        checked_depth,
        node_limit: result.node_limit,
        iterations: result.iterations.iter().map(|it| it.lines().to_vec()).collect(),
    };
    Ok(zstd::bulk::compress(to_json(&body)?.as_bytes(), COMPRESSION_LEVEL)?)
}

/// None if it is damaged or of a later release, which makes it a miss.
pub(super) fn decode(key: &ResultKey, bytes: &[u8]) -> Option<KeptResult> {
    let body: ResultBody = serde_json::from_slice(&zstd::decode_all(bytes).ok()?).ok()?;
    let source =
        |StoredSource { node, convictions, trusted }| Source { node, convictions, trusted };
    Some(KeptResult {
        key: key.clone(),
        iterations: body.iterations.into_iter().map(Iteration::new).collect::<Option<_>>()?,
        node_limit: body.node_limit,
        provenance: Provenance {
            build: Build { engine: body.engine, name: body.name.into() },
            verification: body.verification,
            producer: source(body.producer),
            witness: body.witness.map(source),
            checked_depth: body.checked_depth,
        },
    })
}
