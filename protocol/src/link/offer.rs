//! What a node lends.

use serde::{Deserialize, Serialize};

use crate::{
    EngineId,
    client::{EloRange, Style},
    wire::is_default,
};

/// The most jobs that a hub sends a node ahead of its free slots.
pub const MAX_JOBS_AHEAD: u32 = 256;

/// A node's engines and capacity.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Offer {
    /// At most 64.
    pub engines: Vec<EngineOffer>,
    /// Searches at once; 0 while the node is stopping.
    pub slots: u32,
    /// Threads at once, over all searches.
    pub cores: u32,
    /// How many of the slots the pool may fill now.
    #[builder(default)]
    pub pool_slots: u32,
    /// Why `pool_slots` is 0 although the owner has switched the pool on.
    pub pool_pause: Option<String>,
    /// The owner's limits on one search.
    pub limits: NodeLimits,
    /// How many jobs may wait for a slot, at most [`MAX_JOBS_AHEAD`]. The node starts them in the
    /// order in which they came, passing over those that `pool_slots` holds back.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub ahead: u32,
    /// Whether the owner refuses work that no budget pays for.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub refuses_idle: bool,
}

/// The owner's limits on one search, which no hub can raise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct NodeLimits {
    /// Of threads.
    pub max_threads: u32,
    /// Of the hash table, in MB.
    pub max_hash_mb: u32,
    /// Of depth; a search that asked for none ends here.
    pub max_depth: u32,
    /// Of lines.
    pub max_multipv: u32,
    /// Of time; a search that asked for none ends here.
    pub max_movetime_ms: u64,
}

/// One engine of a node.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, bon::Builder)]
#[serde(rename_all = "camelCase")]
#[builder(on(String, into), finish_fn = finish)]
#[non_exhaustive]
pub struct EngineOffer {
    /// What jobs call it.
    pub id: EngineId,
    /// What clients call it, if that is not `id`: it is another build of that engine.
    pub build_of: Option<EngineId>,
    /// What people call it.
    pub name: String,
    /// Its name and version as the engine gives them. Twins have the same engine and build.
    pub build: String,
    /// Changes whenever the engine's file, weights or options do.
    pub fingerprint: String,
    /// A digest of its answers to fixed searches, which is the same for engines that search alike.
    pub digest: Option<String>,
    /// What it tries to find.
    #[serde(default)]
    #[builder(default)]
    pub style: Style,
    /// The rating that it has or imitates.
    pub rating: Option<u32>,
    /// Both the default and the ceiling of `nodes`.
    pub max_nodes: Option<u64>,
    /// The most searches that it runs at once, if fewer than the node's slots.
    pub max_instances: Option<u32>,
    /// The most lines that it shows, if fewer than the node allows.
    pub max_multipv: Option<u32>,
    /// Whether it plays Chess960.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub chess960: bool,
    /// Whether it can play at a given rating.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub weakens: bool,
    /// The ratings that it declares; any if absent.
    pub elo: Option<EloRange>,
    /// Whether it plays at a given rating by a chance that no seed repeats.
    #[serde(default, skip_serializing_if = "is_default")]
    #[builder(default)]
    pub ignores_seed: bool,
    /// Why it takes no exact jobs, and so no pool work.
    pub private_only: Option<String>,
}

impl EngineOffer {
    /// What clients call it, whatever its build.
    pub fn engine(&self) -> &EngineId {
        self.build_of.as_ref().unwrap_or(&self.id)
    }
}
