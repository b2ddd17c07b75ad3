//! Works out what a repertoire's or a tree's searches show, when someone asks.

use outpost_prepare::repertoire::PlayedMoves;
use outpost_protocol::{
    jobs::{Job, ResultFormat},
    repertoire::Finding,
};

use crate::{
    http::{Hub, error::ApiResult, paced_work::Turn},
    jobs::{StoredPlan, findings_text, tree_text},
    net::ClientAddress,
    store::{GameQuery, JobReader},
};

pub async fn text(
    hub: &Hub,
    address: ClientAddress,
    reader: &JobReader,
    job: Job,
    format: ResultFormat,
) -> ApiResult<String> {
    let turn = hub.plan_readers.turn(address).await?;
    let (stored, tablebases) =
        (StoredPlan::read(hub.registry.store(), job).await?, hub.tablebases.clone());
    if stored.job.tree.is_some() {
        return turn
            .run(move || Ok(tree_text(&stored.tree(tablebases)?, &stored.job, format)))
            .await;
    }
    let (stored, findings) = findings(hub, &turn, reader, stored).await?;
    turn.run(move || findings_text(&stored, &findings, format)).await
}

/// What is common goes by the games that `reader` may see now.
pub async fn findings(
    hub: &Hub,
    turn: &Turn<'_>,
    reader: &JobReader,
    stored: StoredPlan,
) -> ApiResult<(StoredPlan, Vec<Finding>)> {
    let (check, stored) = turn.run(move || Ok((stored.check()?, stored))).await?;
    let (positions, all) = (check.opponents_positions(), GameQuery::default());
    let mut played = PlayedMoves::new();
    for total in hub.registry.store().move_totals(reader, &all, &positions).await? {
        played.entry(total.position).or_default().push((total.uci, total.results.games()));
    }
    turn.run(move || {
        let mut findings = check.findings(&played);
        findings.iter_mut().for_each(|finding| finding.build.clone_from(&stored.job.build));
        Ok((stored, findings))
    })
    .await
}
