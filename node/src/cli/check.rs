//! `outpost-node check`.

use anyhow::Result;
use outpost_protocol::link::{EngineOffer, HubWelcome, LinkErrorCode, Offer};
use tokio::time::Instant;

use super::{Cli, SavedSettings, native_command};
use crate::{
    Findings, Link, PoolAdvice, Settings,
    link::{HubConnection, LinkFailure, hub_text},
    os,
    pool::PoolShare,
    resources::Resources,
};

pub async fn run(cli: &Cli, saved: &SavedSettings) -> Result<()> {
    let mut findings = Findings::default();
    let engines = findings.try_engines(&cli.settings, &native_command()?).await;
    check_token_files(cli, saved, &mut findings);
    if cli.upkeep.auto_update
        && let Err(error) = cli.updater()
    {
        findings.fix(format!("AUTO_UPDATE is on, but {error:#}"));
    }
    check_link(cli, &engines, &mut findings).await;
    findings.conclude(cli.json)
}

fn check_token_files(cli: &Cli, saved: &SavedSettings, findings: &mut Findings) {
    let saved_token = saved.get("NODE_TOKEN").and(saved.path.as_ref());
    for file in saved_token.into_iter().chain(&cli.link.node_token_file) {
        if file.exists() && !os::is_private(file) {
            findings.fix(format!("other users can read the token: chmod 600 {}", file.display()));
        }
    }
}

async fn check_link(cli: &Cli, engines: &[EngineOffer], findings: &mut Findings) {
    let link = match cli.link.resolve() {
        Ok(link) => link,
        Err(error) => return findings.fix(format!("{error:#}")),
    };
    let welcome = match probe(&link, &cli.settings).await {
        Ok(welcome) => welcome,
        Err(advice) => return findings.fix(advice),
    };
    let (version, ours) = (hub_text(&welcome.version), env!("CARGO_PKG_VERSION"));
    findings.ok(format!("{} knows this node as {}", link.url, hub_text(&welcome.name)));
    if version != ours {
        findings.note(format!("the hub is release {version} and this node is {ours}"));
    }
    let share = PoolShare::new(&cli.settings, 1);
    match (share.slots() > 0, welcome.pool_switch, share.pause(Instant::now())) {
        (true, true, None) => findings.ok("pool: on, here and on the hub"),
        (true, true, Some(pause)) => findings.note(format!("pool: paused, as {pause}")),
        (true, false, _) => findings.note(POOL_OFF_ON_HUB),
        (false, true, _) => findings.note("pool: on at the hub, but NODE_POOL is off"),
        (false, false, _) => findings.ok("pool: off"),
    }
    if let Some(builds) = welcome.pool_builds.as_ref().filter(|_| share.slots() > 0) {
        check_builds(PoolAdvice(builds), engines, findings);
    }
}

fn check_builds(advice: PoolAdvice<'_>, engines: &[EngineOffer], findings: &mut Findings) {
    let lent = || engines.iter().filter(|engine| engine.private_only.is_none());
    for engine in lent() {
        let finding = format!("pool, {}: {}", engine.id, hub_text(&advice.on(engine)));
        if advice.takes(engine) { findings.ok(finding) } else { findings.note(finding) }
    }
    if let Some(unused) = advice.none_in_use(lent()) {
        findings.note(format!("pool: {}", hub_text(&unused)));
    }
}

pub const POOL_OFF_ON_HUB: &str =
    "pool: on here, but off at the hub: switch it on from this node's page in the portal";

/// Asks the hub about the token without disturbing a running node. An error says what to do.
pub async fn probe(link: &Link, settings: &Settings) -> Result<HubWelcome, String> {
    let Resources { slots, cores, limits, .. } = Resources::new(settings);
    let offer =
        Offer::builder().engines(Vec::new()).slots(slots).cores(cores).limits(limits).build();
    let cause = match HubConnection::open(link, offer, true).await {
        Ok((connection, welcome)) => {
            connection.close(Vec::new()).await;
            return Ok(welcome);
        }
        Err(cause) => cause,
    };
    let advice = match cause {
        LinkFailure::Refused { code: LinkErrorCode::Unauthorized, .. } => {
            "copy the token again, or make a new one in the hub's portal"
        }
        LinkFailure::Refused { code: LinkErrorCode::VersionMismatch, .. } => {
            "install the hub's release"
        }
        LinkFailure::Refused { .. } => "try again later",
        LinkFailure::Network(_) => "check the address, and that the hub is running",
    };
    Err(format!("{}: {} ({advice})", link.url, cause.to_string().trim_end_matches('.')))
}
