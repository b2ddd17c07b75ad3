//! `outpost-hub check`: finds the mistakes of a deployment, given the hub's own settings.

mod files;
mod network;
mod route;
mod server;

use outpost_node::{Findings, NativeCommand};

use crate::{cluster, config::Settings, downloads::DownloadFolder, store::Location};

pub async fn run(settings: &Settings, json: bool) -> anyhow::Result<()> {
    let mut findings = Findings::default();
    match settings.store() {
        Ok(Location::File(file)) => files::check(&file, &mut findings).await,
        Ok(Location::Server(server)) => {
            server::check(&server, settings.store_path().ok().as_deref(), &mut findings).await;
        }
        Err(error) => findings.fix(format!("{error:#}")),
    }
    match settings.nats() {
        Ok(Some(servers)) => match cluster::probe(&servers).await {
            Ok(()) => findings.ok(format!("NATS answers at {servers}")),
            Err(error) => findings.fix(format!("{error:#}")),
        },
        Ok(None) => {}
        Err(error) => findings.fix(format!("{error:#}")),
    }
    network::check(settings, &mut findings);
    route::check(settings, &mut findings).await?;
    if settings.local_node {
        let node = settings.built_in_node();
        findings.try_engines(&node, &NativeCommand::this_program()?).await;
    } else {
        findings.note("LOCAL_NODE is off, so the pool needs a node that is marked --trusted");
    }
    if settings.portal.download_url.is_none() {
        DownloadFolder::new(settings)?.advice().into_iter().for_each(|it| findings.note(it));
    }
    findings.conclude(json)
}
