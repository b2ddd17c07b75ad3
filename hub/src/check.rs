//! `outpost-hub check`: finds the mistakes of a deployment, given the hub's own settings.

mod files;
mod network;
mod route;

use outpost_node::{Findings, NativeCommand};

pub use self::route::describe_client;
use crate::settings::Settings;

pub async fn run(settings: &Settings, json: bool) -> anyhow::Result<()> {
    let mut findings = Findings::default();
    files::check(&settings.store_path()?, &mut findings).await;
    network::check(settings, &mut findings);
    route::check(settings, &mut findings).await?;
    if settings.local_node {
        let node = settings.node.clone().for_hub();
        findings.try_engines(&node, &NativeCommand::this_program()?).await;
    } else {
        findings.note("LOCAL_NODE is off, so the pool needs a node that is marked --trusted");
    }
    findings.conclude(json)
}
