//! The trusted engines of other hubs.

use std::{collections::BTreeMap, time::Duration};

use outpost_protocol::link::BuildVerdict;

use super::twins::{Twin, Twins};
use crate::{
    fleet::Fleet,
    model::{Build, HubId, Time},
};

/// How long volunteers go on serving after the only hub with their trusted twin is lost. Their
/// unfinished checks hold them back sooner if no peer can replay.
const TWIN_MEMORY: Duration = Duration::from_mins(15);

#[derive(Debug, Default)]
pub(super) struct PeerTwins {
    by_hub: BTreeMap<HubId, Vec<Twin>>,
    /// The twins of lost hubs, and since when.
    remembered: Vec<(Time, Twin)>,
}

impl PeerTwins {
    pub fn set(&mut self, hub: HubId, twins: Vec<Twin>) {
        self.by_hub.insert(hub, twins);
    }

    pub fn lose(&mut self, hub: HubId, now: Time) {
        let lost = self.by_hub.remove(&hub).unwrap_or_default();
        self.remembered.extend(lost.into_iter().map(|twin| (now, twin)));
    }

    /// Adds them to this hub's own. A lost one counts only while a node here depends on it.
    pub fn add_to(&mut self, twins: &mut Twins, fleet: &Fleet, now: Time) {
        self.by_hub.values().flatten().for_each(|twin| twins.add(twin.clone()));
        self.remembered.retain(|(since, twin)| {
            let build = Build::from(&*twin.engine);
            let mut engines = fleet.nodes().flat_map(|node| &node.engines);
            now.since(*since) < TWIN_MEMORY
                && twins.of(&build).is_empty()
                && engines.any(|it| it.build == build && it.verdict == BuildVerdict::Accepted)
        });
        self.remembered.iter().for_each(|(_, twin)| twins.add(twin.clone()));
    }
}
