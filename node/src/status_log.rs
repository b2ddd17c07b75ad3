//! What a running node tells its owner: each change once, and now and then a line of totals.

use std::time::Duration;

use outpost_protocol::link::{BuildStatus, BuildVerdict, HubWelcome, PoolState, Status};
use tokio::time::Instant;
use tracing::{info, warn};

use crate::{
    link::{LinkFailure, hub_text},
    runner::{NodeTotals, Runner},
};

const BUSY_INTERVAL: Duration = Duration::from_secs(10 * 60);
const IDLE_INTERVAL: Duration = Duration::from_secs(6 * 60 * 60);

#[derive(Debug)]
pub struct StatusLog {
    /// The hub's release, while there is a link.
    hub_version: Option<String>,
    last_failure: Option<String>,
    status: Option<Status>,
    last_totals: (NodeTotals, Instant),
}

impl StatusLog {
    pub fn new() -> Self {
        Self {
            hub_version: None,
            last_failure: None,
            status: None,
            last_totals: (NodeTotals::default(), Instant::now()),
        }
    }

    pub fn linked(&mut self, welcome: &HubWelcome) {
        let version = hub_text(&welcome.version);
        info!("linked to the hub (release {version}) as {}", hub_text(&welcome.name));
        self.hub_version = Some(version);
        self.last_failure = None;
    }

    pub fn unlinked(&mut self, cause: &LinkFailure) {
        let what = if self.hub_version.take().is_some() { "lost" } else { "cannot reach" };
        let cause = cause.to_string();
        if self.last_failure.as_ref() != Some(&cause) {
            warn!("{what} the hub, and will keep trying: {cause}");
            self.last_failure = Some(cause);
        }
    }

    pub fn status(&mut self, status: Status) {
        let before = self.status.take();
        if before
            .as_ref()
            .is_none_or(|old| (old.standing, &old.reason) != (status.standing, &status.reason))
        {
            let line = format!("pool ({}): {}", status.standing, hub_text(&status.reason));
            match status.pool {
                PoolState::Suspended | PoolState::Banned | PoolState::Unhealthy => warn!("{line}"),
                _ => info!("{line}"),
            }
        }
        let is_news = |build: &&BuildStatus| {
            build.verdict != BuildVerdict::Checking
                && before.as_ref().is_none_or(|old| !old.engines.contains(build))
        };
        let wants_pool = !matches!(status.pool, PoolState::OffOnHub | PoolState::OffOnNode);
        for build in status.engines.iter().filter(is_news).filter(|_| wants_pool) {
            info!("pool, {}: {}", build.engine, hub_text(&build.reason));
            if build.verdict == BuildVerdict::OtherVersion {
                self.advise_update(build, &status.pool_builds);
            }
        }
        self.status = Some(status);
    }

    fn advise_update(&self, build: &BuildStatus, pool_builds: &[String]) {
        match (build.engine.as_str(), &self.hub_version) {
            ("outpost", Some(hub)) if hub != env!("CARGO_PKG_VERSION") => warn!(
                "updating this node to release {hub} would bring its native engine back into the pool"
            ),
            (engine, _) => warn!(
                "updating {engine} would bring it back into the pool, which takes: {}",
                hub_text(&pool_builds.join(", "))
            ),
        }
    }

    pub fn tick(&mut self, runner: &Runner) {
        let (totals, (before, since)) = (runner.totals(), self.last_totals);
        if since.elapsed() >= if totals == before { IDLE_INTERVAL } else { BUSY_INTERVAL } {
            self.last_totals = (totals, Instant::now());
            let link = if self.hub_version.is_some() { "linked" } else { "not linked" };
            info!("{link}, {} searching; {}", runner.searching(), summary(totals));
        }
    }
}

pub fn summary(totals: NodeTotals) -> String {
    let NodeTotals { searches, pool_searches, cpu } = totals;
    let minutes = cpu.as_secs_f64() / 60.0;
    format!("{searches} searches so far, {pool_searches} for the pool, {minutes:.1} CPU minutes")
}
