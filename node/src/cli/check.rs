//! `outpost-node check`.

use std::process::ExitCode;

use anyhow::Result;
use outpost_protocol::link::{EngineOffer, HubWelcome, LinkErrorCode, Offer};
use serde::Serialize;

use super::{Cli, Saved, native_command};
use crate::{
    Link,
    allowance::Allowance,
    engine::Catalog,
    link::{Break, Connection, hub_text},
    machine, os,
    pool::PoolShare,
    runner::Runner,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Ok,
    Note,
    Fix,
}

#[derive(Debug, Serialize)]
struct Finding {
    level: Level,
    message: String,
}

#[derive(Debug, Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, level: Level, message: impl Into<String>) {
        self.0.push(Finding { level, message: message.into() });
    }
}

pub async fn run(cli: &Cli, saved: &Saved) -> Result<ExitCode> {
    let mut findings = Findings::default();
    let offer = check_engines(cli, &mut findings).await?;
    check_token_files(cli, saved, &mut findings);
    check_link(cli, offer, &mut findings).await;

    let ok = findings.0.iter().all(|finding| finding.level != Level::Fix);
    if cli.json {
        println!("{}", serde_json::json!({ "ok": ok, "findings": findings.0 }));
    } else {
        for Finding { level, message } in findings.0 {
            println!("{:<5}{message}", format!("{level:?}").to_lowercase());
        }
    }
    Ok(if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn check_engines(cli: &Cli, findings: &mut Findings) -> Result<Offer> {
    let allowance = Allowance::new(&cli.settings);
    let Allowance { cores, slots, memory_mb, .. } = allowance;
    findings.add(Level::Ok, format!("cores: {cores}, slots: {slots}, memory: {memory_mb} MB"));
    if cores > machine::cores() {
        findings
            .add(Level::Note, format!("NODE_CPUS is above this machine's {}", machine::cores()));
    }
    let catalog = Catalog::assemble(&cli.settings, &native_command()?, &allowance).await;
    let Catalog { engines, problems } = catalog.unwrap_or_else(|error| Catalog {
        engines: Vec::new(),
        problems: vec![format!("{error:#}")],
    });
    for engine in &engines {
        let EngineOffer { id, build, private_only, .. } = &engine.offer;
        match (&engine.trial_fault, private_only) {
            (Some(fault), _) => {
                findings.add(Level::Fix, format!("{id}: {build} failed its trial: {fault}"))
            }
            (_, Some(why)) => {
                findings.add(Level::Note, format!("{id}: {build} is private only: {why}"))
            }
            _ => findings.add(Level::Ok, format!("{id}: {build}")),
        }
    }
    for problem in problems {
        findings.add(Level::Fix, problem);
    }
    let share = PoolShare::new(&cli.settings, slots);
    Ok(Runner::new(allowance, engines, share).offer())
}

fn check_token_files(cli: &Cli, saved: &Saved, findings: &mut Findings) {
    let saved_token = saved.get("NODE_TOKEN").and(saved.path.as_ref());
    for file in saved_token.into_iter().chain(&cli.link.node_token_file) {
        if file.exists() && !os::is_private(file) {
            let file = file.display();
            findings.add(Level::Fix, format!("other users can read the token: chmod 600 {file}"));
        }
    }
}

async fn check_link(cli: &Cli, offer: Offer, findings: &mut Findings) {
    let link = match cli.link.resolve() {
        Ok(link) => link,
        Err(error) => return findings.add(Level::Fix, format!("{error:#}")),
    };
    let pause = offer.pool_pause.clone();
    let welcome = match probe(&link, offer).await {
        Ok(welcome) => welcome,
        Err(advice) => return findings.add(Level::Fix, advice),
    };
    let (name, version) = (hub_text(&welcome.name), hub_text(&welcome.version));
    findings.add(Level::Ok, format!("{} knows this node as {name}", link.url));
    if version != env!("CARGO_PKG_VERSION") {
        let ours = env!("CARGO_PKG_VERSION");
        findings.add(Level::Note, format!("the hub is release {version} and this node is {ours}"));
    }
    match (cli.settings.node_pool == Some(true), welcome.pool_switch, pause) {
        (true, true, None) => findings.add(Level::Ok, "pool: on, here and on the hub"),
        (true, true, Some(pause)) => findings.add(Level::Note, format!("pool: paused, as {pause}")),
        (true, false, _) => findings.add(Level::Note, POOL_OFF_ON_HUB),
        (false, true, _) => findings.add(Level::Note, "pool: on at the hub, but NODE_POOL is off"),
        (false, false, _) => findings.add(Level::Ok, "pool: off"),
    }
}

pub const POOL_OFF_ON_HUB: &str =
    "pool: on here, but off at the hub: switch it on from this node's page in the portal";

/// Asks the hub about the token without disturbing a running node. An error says what to do.
pub async fn probe(link: &Link, offer: Offer) -> Result<HubWelcome, String> {
    let cause = match Connection::open(link, offer, true).await {
        Ok((connection, welcome)) => {
            connection.close(Vec::new()).await;
            return Ok(welcome);
        }
        Err(cause) => cause,
    };
    let advice = match cause {
        Break::Refused { code: LinkErrorCode::Unauthorized, .. } => {
            "copy the token again, or make a new one in the hub's portal"
        }
        Break::Refused { code: LinkErrorCode::VersionMismatch, .. } => "install the hub's release",
        Break::Refused { .. } => "try again later",
        Break::Network(_) => "check the address, and that the hub is running",
    };
    Err(format!("{}: {} ({advice})", link.url, cause.to_string().trim_end_matches('.')))
}
