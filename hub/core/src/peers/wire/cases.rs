//! A referred case, and the ruling on it.

use std::sync::Arc;

use outpost_protocol::{Game, Line, Uci};
use serde::{Deserialize, Serialize};

use super::values::{WireBounds, WireBuild, WireIteration, convert_all, is_default};
use crate::{
    model::{NodeId, Question, Trace},
    trust::{Case, CheckPurpose, Claim, Evidence, Inquiry, Judge, Verdict, Witness},
};

/// A volunteer's result as the store keeps it while it is checked: as it would go to another hub.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredClaim(WireClaim);

impl StoredClaim {
    pub(crate) fn new(claim: Claim) -> Self {
        Self(claim.into())
    }

    pub(crate) fn into_claim(self) -> Claim {
        self.0.into()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireInquiry {
    case: WireCase,
    purpose: WirePurpose,
    urgent: bool,
    failures: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    trusted_only: bool,
}

impl From<Inquiry> for WireInquiry {
    fn from(Inquiry { case, purpose, urgent, failures, trusted_only }: Inquiry) -> Self {
        Self { case: case.into(), purpose: purpose.into(), urgent, failures, trusted_only }
    }
}

impl From<WireInquiry> for Inquiry {
    fn from(WireInquiry { case, purpose, urgent, failures, trusted_only }: WireInquiry) -> Self {
        Self { case: case.into(), purpose: purpose.into(), urgent, failures, trusted_only }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum WirePurpose {
    Sample,
    Exam,
}

impl From<CheckPurpose> for WirePurpose {
    fn from(value: CheckPurpose) -> Self {
        match value {
            CheckPurpose::Sample => Self::Sample,
            CheckPurpose::Exam => Self::Exam,
        }
    }
}

impl From<WirePurpose> for CheckPurpose {
    fn from(wire: WirePurpose) -> Self {
        match wire {
            WirePurpose::Sample => Self::Sample,
            WirePurpose::Exam => Self::Exam,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireCase {
    claim: WireClaim,
    dissent: Option<(NodeId, WireTrace)>,
    ruling: Option<WireTrace>,
}

impl From<Case> for WireCase {
    fn from(Case { claim, dissent, ruling }: Case) -> Self {
        Self {
            claim: claim.into(),
            dissent: dissent.map(|(node, trace)| (node, trace.into())),
            ruling: ruling.map(Into::into),
        }
    }
}

impl From<WireCase> for Case {
    fn from(WireCase { claim, dissent, ruling }: WireCase) -> Self {
        Self {
            claim: claim.into(),
            dissent: dissent.map(|(node, trace)| (node, trace.into())),
            ruling: ruling.map(Into::into),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireClaim {
    node: NodeId,
    build: WireBuild,
    question: WireQuestion,
    bounds: WireBounds,
    trace: WireTrace,
    complete: bool,
}

impl From<Claim> for WireClaim {
    fn from(value: Claim) -> Self {
        let Claim { node, build, question, bounds, trace, complete } = value;
        Self {
            node,
            build: build.into(),
            question: question.as_ref().into(),
            bounds: bounds.into(),
            trace: trace.into(),
            complete,
        }
    }
}

impl From<WireClaim> for Claim {
    fn from(wire: WireClaim) -> Self {
        let WireClaim { node, build, question, bounds, trace, complete } = wire;
        Self {
            node,
            build: build.into(),
            question: Arc::new(question.into()),
            bounds: bounds.into(),
            trace: trace.into(),
            complete,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct WireQuestion {
    game: Game,
    multipv: u32,
    searchmoves: Vec<Uci>,
    digest: [u8; 32],
}

impl From<&Question> for WireQuestion {
    fn from(question: &Question) -> Self {
        let Question { game, multipv, searchmoves, digest } = question.clone();
        Self { game, multipv, searchmoves, digest }
    }
}

impl From<WireQuestion> for Question {
    fn from(WireQuestion { game, multipv, searchmoves, digest }: WireQuestion) -> Self {
        Self { game, multipv, searchmoves, digest }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireTrace {
    #[serde(rename = "blocks")]
    iterations: Vec<WireIteration>,
    ended: bool,
}

impl From<Trace> for WireTrace {
    fn from(Trace { iterations, ended }: Trace) -> Self {
        Self { iterations: convert_all(iterations), ended }
    }
}

impl From<WireTrace> for Trace {
    fn from(WireTrace { iterations, ended }: WireTrace) -> Self {
        Self { iterations: convert_all(iterations), ended }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum WireVerdict {
    Confirmed(WireWitness),
    Wrong(Vec<(NodeId, WireEvidence)>),
    Unrepeatable,
}

impl From<Verdict> for WireVerdict {
    fn from(value: Verdict) -> Self {
        match value {
            Verdict::Confirmed(witness) => Self::Confirmed(witness.into()),
            Verdict::Wrong(wrong) => {
                Self::Wrong(wrong.into_iter().map(|(node, it)| (node, it.into())).collect())
            }
            Verdict::Unrepeatable => Self::Unrepeatable,
        }
    }
}

impl From<WireVerdict> for Verdict {
    fn from(wire: WireVerdict) -> Self {
        match wire {
            WireVerdict::Confirmed(witness) => Self::Confirmed(witness.into()),
            WireVerdict::Wrong(wrong) => {
                Self::Wrong(wrong.into_iter().map(|(node, it)| (node, it.into())).collect())
            }
            WireVerdict::Unrepeatable => Self::Unrepeatable,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum WireWitness {
    Peer(NodeId),
    Trusted,
}

impl From<Witness> for WireWitness {
    fn from(value: Witness) -> Self {
        match value {
            Witness::Peer(node) => Self::Peer(node),
            Witness::Trusted => Self::Trusted,
        }
    }
}

impl From<WireWitness> for Witness {
    fn from(wire: WireWitness) -> Self {
        match wire {
            WireWitness::Peer(node) => Self::Peer(node),
            WireWitness::Trusted => Self::Trusted,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireEvidence {
    build: String,
    game: Game,
    multipv: u32,
    searchmoves: Vec<Uci>,
    claimed: Vec<Line>,
    replayed: Vec<Line>,
}

impl From<Evidence> for WireEvidence {
    fn from(value: Evidence) -> Self {
        let Evidence { build, game, multipv, searchmoves, claimed, replayed } = value;
        Self { build, game, multipv, searchmoves, claimed, replayed }
    }
}

impl From<WireEvidence> for Evidence {
    fn from(wire: WireEvidence) -> Self {
        let WireEvidence { build, game, multipv, searchmoves, claimed, replayed } = wire;
        Self { build, game, multipv, searchmoves, claimed, replayed }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct WireJudge {
    node: NodeId,
    fingerprint: Option<String>,
}

impl From<Judge> for WireJudge {
    fn from(Judge { node, fingerprint, .. }: Judge) -> Self {
        Self { node, fingerprint }
    }
}

impl From<WireJudge> for Judge {
    fn from(WireJudge { node, fingerprint }: WireJudge) -> Self {
        Self { node, fingerprint, hub: None }
    }
}
