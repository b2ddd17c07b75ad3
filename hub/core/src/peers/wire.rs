//! How messages between dispatchers are written.
//!
//! Hubs of different releases meet during an upgrade, so these types only grow, and nothing else
//! in the core can be serialised into a message. A hub skips a message that it cannot read.
//! `frames.jsonl` holds examples that every release must go on reading and writing.

mod announcements;
mod cases;
mod provenance;
mod searches;
mod values;

use serde::{Deserialize, Serialize};

pub use self::cases::StoredClaim;
use self::{
    announcements::{WireActivity, WireCapacity, WireNode, WireTwin, WireUsage},
    cases::{WireInquiry, WireJudge, WireVerdict},
    provenance::WireProvenance,
    searches::{WireHandover, WireNews},
    values::{WireSubject, convert_all},
};
use super::message::Message;
use crate::{
    model::{CheckId, Day, NodeId},
    trust::{CaseMessage, Ruling},
};

/// A message between dispatchers. Those to one hub arrive in order, or that hub is lost.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PeerMessage(WireMessage);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WireMessage {
    Node(NodeId, Box<WireNode>),
    NodeLeft(NodeId),
    Activity(Vec<(NodeId, WireActivity)>),
    Capacity(WireCapacity),
    Twins(Vec<WireTwin>),
    Usage(Vec<((Day, WireSubject), WireUsage)>),

    Search(u64, Box<WireHandover>),
    Stop(u64),
    Abort(u64),
    News(u64, WireNews),
    Retract(u64),
    Source(u64, Option<WireProvenance>),
    Holding(Vec<u64>),

    Case(u64, Box<WireInquiry>),
    Withdraw(u64),
    Ruling(u64, Option<(WireVerdict, WireJudge)>),
    Decline(u64),
}

impl From<Message> for PeerMessage {
    fn from(message: Message) -> Self {
        Self(match message {
            Message::Node(id, view) => WireMessage::Node(id, Box::new((*view).into())),
            Message::NodeLeft(id) => WireMessage::NodeLeft(id),
            Message::Activity(nodes) => {
                WireMessage::Activity(nodes.into_iter().map(|(id, it)| (id, it.into())).collect())
            }
            Message::Capacity(capacity) => WireMessage::Capacity(capacity.into()),
            Message::Twins(twins) => WireMessage::Twins(convert_all(twins)),
            Message::Usage(totals) => {
                let totals =
                    totals.into_iter().map(|((day, who), it)| ((day, who.into()), it.into()));
                WireMessage::Usage(totals.collect())
            }
            Message::Search(id, handover) => WireMessage::Search(id, Box::new((*handover).into())),
            Message::Stop(id) => WireMessage::Stop(id),
            Message::Abort(id) => WireMessage::Abort(id),
            Message::News(id, news) => WireMessage::News(id, news.into()),
            Message::Retract(id) => WireMessage::Retract(id),
            Message::Source(id, source) => WireMessage::Source(id, source.map(Into::into)),
            Message::Holding(ids) => WireMessage::Holding(ids),
            Message::Case(CaseMessage::Refer(id, inquiry)) => {
                WireMessage::Case(id.0, Box::new((*inquiry).into()))
            }
            Message::Case(CaseMessage::Withdraw(id)) => WireMessage::Withdraw(id.0),
            Message::Case(CaseMessage::Rule(id, ruling)) => {
                WireMessage::Ruling(id.0, ruling.map(|it| (it.verdict.into(), it.judge.into())))
            }
            Message::Case(CaseMessage::Decline(id)) => WireMessage::Decline(id.0),
        })
    }
}

impl From<PeerMessage> for Message {
    fn from(PeerMessage(message): PeerMessage) -> Self {
        match message {
            WireMessage::Node(id, view) => Self::Node(id, Box::new((*view).into())),
            WireMessage::NodeLeft(id) => Self::NodeLeft(id),
            WireMessage::Activity(nodes) => {
                Self::Activity(nodes.into_iter().map(|(id, it)| (id, it.into())).collect())
            }
            WireMessage::Capacity(capacity) => Self::Capacity(capacity.into()),
            WireMessage::Twins(twins) => Self::Twins(convert_all(twins)),
            WireMessage::Usage(totals) => {
                let totals =
                    totals.into_iter().map(|((day, who), it)| ((day, who.into()), it.into()));
                Self::Usage(totals.collect())
            }
            WireMessage::Search(id, handover) => Self::Search(id, Box::new((*handover).into())),
            WireMessage::Stop(id) => Self::Stop(id),
            WireMessage::Abort(id) => Self::Abort(id),
            WireMessage::News(id, news) => Self::News(id, news.into()),
            WireMessage::Retract(id) => Self::Retract(id),
            WireMessage::Source(id, source) => Self::Source(id, source.map(Into::into)),
            WireMessage::Holding(ids) => Self::Holding(ids),
            WireMessage::Case(id, inquiry) => {
                Self::Case(CaseMessage::Refer(CheckId(id), Box::new((*inquiry).into())))
            }
            WireMessage::Withdraw(id) => Self::Case(CaseMessage::Withdraw(CheckId(id))),
            WireMessage::Ruling(id, ruling) => {
                let ruling = ruling.map(|(verdict, judge)| Ruling {
                    verdict: verdict.into(),
                    judge: judge.into(),
                });
                Self::Case(CaseMessage::Rule(CheckId(id), ruling))
            }
            WireMessage::Decline(id) => Self::Case(CaseMessage::Decline(CheckId(id))),
        }
    }
}
