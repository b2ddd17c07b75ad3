//! The small values that several messages hold.

use std::sync::Arc;

use outpost_protocol::{EngineId, Line};
use serde::{Deserialize, Serialize};

use crate::model::{Bounds, Build, GuestId, Iteration, NodeId, OperatorId, PlayerId, Subject};

/// A field that was added later is left out while it has this value.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn convert_all<A, B: From<A>>(values: Vec<A>) -> Vec<B> {
    values.into_iter().map(B::from).collect()
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum WireSubject {
    Node(NodeId),
    Token(PlayerId),
    Operator(OperatorId),
    Guest(GuestId),
}

impl From<Subject> for WireSubject {
    fn from(value: Subject) -> Self {
        match value {
            Subject::Node(id) => Self::Node(id),
            Subject::Token(id) => Self::Token(id),
            Subject::Operator(id) => Self::Operator(id),
            Subject::Guest(id) => Self::Guest(id),
        }
    }
}

impl From<WireSubject> for Subject {
    fn from(wire: WireSubject) -> Self {
        match wire {
            WireSubject::Node(id) => Self::Node(id),
            WireSubject::Token(id) => Self::Token(id),
            WireSubject::Operator(id) => Self::Operator(id),
            WireSubject::Guest(id) => Self::Guest(id),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireBounds {
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<u64>,
}

impl From<Bounds> for WireBounds {
    fn from(Bounds { depth, nodes, movetime }: Bounds) -> Self {
        Self { depth, nodes, movetime }
    }
}

impl From<WireBounds> for Bounds {
    fn from(WireBounds { depth, nodes, movetime }: WireBounds) -> Self {
        Self { depth, nodes, movetime }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<Line>", into = "Vec<Line>")]
pub(super) struct WireIteration(Iteration);

impl TryFrom<Vec<Line>> for WireIteration {
    type Error = &'static str;

    fn try_from(lines: Vec<Line>) -> Result<Self, Self::Error> {
        Iteration::new(lines).map(Self).ok_or("an iteration has at least one line")
    }
}

impl From<WireIteration> for Vec<Line> {
    fn from(wire: WireIteration) -> Self {
        wire.0.lines().to_vec()
    }
}

impl From<Iteration> for WireIteration {
    fn from(iteration: Iteration) -> Self {
        Self(iteration)
    }
}

impl From<WireIteration> for Iteration {
    fn from(wire: WireIteration) -> Self {
        wire.0
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct WireBuild {
    engine: EngineId,
    name: Arc<str>,
}

impl From<Build> for WireBuild {
    fn from(Build { engine, name }: Build) -> Self {
        Self { engine, name }
    }
}

impl From<WireBuild> for Build {
    fn from(WireBuild { engine, name }: WireBuild) -> Self {
        Self { engine, name }
    }
}
