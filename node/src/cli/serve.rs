//! `outpost-node` with no command: serves the hub, and keeps itself fit for its pool.

use std::{future::pending, time::Duration};

use anyhow::Result;
use tokio::{sync::watch, time::sleep};
use tokio_util::sync::CancellationToken;
use tracing::{info, warn};

use super::{Cli, native_command};
use crate::{
    Node, os,
    stockfish::{StockfishSettings, StockfishVersion},
    update::Updater,
};

const LOOK_FOR_UPDATE_EVERY: Duration = Duration::from_hours(6);
const RETRY_DOWNLOAD_AFTER: Duration = Duration::from_mins(10);

/// Why a node that is working starts afresh.
enum Renewal {
    NewEngine,
    NewRelease,
}

pub async fn run(cli: &Cli) -> Result<()> {
    let (link, native) = (cli.link.resolve()?, native_command()?);
    let updater = cli.upkeep.auto_update.then(|| cli.updater()).transpose()?;
    let shutdown = CancellationToken::new();
    let (termination, stopper) = (os::termination()?, shutdown.clone());
    tokio::spawn(async move {
        termination.await;
        stopper.cancel();
    });
    while let Some(node) =
        shutdown.run_until_cancelled(Node::new(cli.settings.clone(), native.clone())).await
    {
        let (node, stop) = (node?, shutdown.child_token());
        let followed = cli.upkeep.stockfish_follow.then(|| node.missing_builds());
        let renewal = async {
            let _stop = stop.drop_guard_ref();
            tokio::select! {
                () = follow_pool(&cli.settings.stockfish, followed) => Renewal::NewEngine,
                () = await_update(updater.as_ref()) => Renewal::NewRelease,
            }
        };
        let serving = async {
            let _stop = stop.drop_guard_ref();
            node.run(link.clone(), stop.clone()).await
        };
        let (served, renewal) = tokio::join!(serving, stop.run_until_cancelled(renewal));
        served?;
        if let Some(Renewal::NewRelease) = renewal {
            return Ok(os::restart(native.program())?);
        }
    }
    Ok(())
}

/// Resolves once it has downloaded a Stockfish that the pool takes and the node lacked.
async fn follow_pool(stockfish: &StockfishSettings, missing: Option<watch::Receiver<Vec<String>>>) {
    let Some(mut missing) = missing else { return pending().await };
    let wanted = |builds: &Vec<String>| {
        let mut versions = builds.iter().filter_map(|name| StockfishVersion::of_build(name));
        versions.find(|version| stockfish.is_pinned(version) && !stockfish.has(version))
    };
    while let Ok(Some(version)) =
        missing.wait_for(|builds| wanted(builds).is_some()).await.map(|builds| wanted(&builds))
    {
        info!("downloading Stockfish {version}, which the pool takes");
        match stockfish.fetch(&version).await {
            Ok(_) => return,
            Err(error) => warn!("Stockfish {version} is not installed: {error:#}"),
        }
        sleep(RETRY_DOWNLOAD_AFTER).await;
    }
    pending().await
}

/// Resolves once this program's file is a later release.
async fn await_update(updater: Option<&Updater>) {
    let Some(updater) = updater else { return pending().await };
    loop {
        match updater.run().await {
            Ok(Some(version)) => return info!("updated to release {version}; restarting"),
            Ok(None) => {}
            Err(error) => warn!("not updated: {error:#}"),
        }
        sleep(LOOK_FOR_UPDATE_EVERY).await;
    }
}
