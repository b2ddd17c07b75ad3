//! The routes that read a repertoire's findings, and read and steer a tree.

use axum::{
    Extension, Json,
    extract::{Path, State},
};
use outpost_protocol::{
    Game, Uci,
    jobs::{Job, JobState},
    repertoire::Finding,
    tree::{Steering, TreeMove, TreeOptions},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    fair_play,
    input::{ApiJson, ApiQuery},
    job_options, jobs, plan_results, position,
    routes::ApiRoutes,
};
use crate::{
    http::{
        Hub,
        error::{ApiError, ApiResult},
    },
    jobs::{PLANNED_BYTES, StoredPlan, tree_moves},
    net::ClientAddress,
    store::{JobOwner, JobReader},
};

const MAX_STEERED_LINES: usize = 100;
const MAX_STEERED_PLIES: usize = 50;
const STEERING_TRIES: usize = 5;

#[derive(Deserialize, JsonSchema)]
struct LineQuery {
    /// Moves from the root as UCI writes them, joined by commas.
    play: Option<String>,
}

#[rustfmt::skip]
pub fn add_routes(routes: &mut ApiRoutes) {
    routes.add_linkable("GET /jobs/{id}/findings", "List a repertoire's errors and gaps", findings).gives::<Vec<Finding>>(200);
    routes.add_linkable("GET /jobs/{id}/tree", "List a tree's moves in one position", moves).query::<LineQuery>().gives::<Vec<TreeMove>>(200);
    routes.add("PUT /jobs/{id}/tree", "Steer a tree, or let it grow further", steer).body::<Steering>().gives::<Job>(200);
}

async fn findings(
    State(hub): State<Hub>,
    Extension(address): Extension<ClientAddress>,
    reader: JobReader,
    Path(id): Path<String>,
) -> ApiResult<Json<Vec<Finding>>> {
    let job = jobs::find(&hub, &reader, &id).await?;
    job.repertoire.as_ref().ok_or_else(|| ApiError::conflict("this job is no repertoire"))?;
    let turn = hub.plan_readers.turn(address).await?;
    let stored = StoredPlan::read(hub.registry.store(), job).await?;
    Ok(Json(plan_results::findings(&hub, &turn, &reader, stored).await?.1))
}

async fn moves(
    State(hub): State<Hub>,
    Extension(address): Extension<ClientAddress>,
    reader: JobReader,
    Path(id): Path<String>,
    ApiQuery(LineQuery { play }): ApiQuery<LineQuery>,
) -> ApiResult<Json<Vec<TreeMove>>> {
    let job = jobs::find(&hub, &reader, &id).await?;
    let line = legal_line(&root(&job)?.0, "play", &position::moves("play", play.as_deref())?)?;
    let turn = hub.plan_readers.turn(address).await?;
    let (stored, tablebases) =
        (StoredPlan::read(hub.registry.store(), job).await?, hub.tablebases.clone());
    turn.run(move || Ok(Json(tree_moves(&stored.tree(tablebases)?, &stored.job, &line)))).await
}

/// Doing it twice is no error.
async fn steer(
    State(hub): State<Hub>,
    owner: JobOwner,
    Path(id): Path<String>,
    ApiJson(asked): ApiJson<Steering>,
) -> ApiResult<Json<Job>> {
    fair_play::check(&hub, Some(owner))?;
    // Another request may steer it meanwhile.
    for _ in 0..STEERING_TRIES {
        let job = jobs::find_own(&hub, owner, &id).await?;
        let (root, old) = root(&job)?;
        if job.state == JobState::Cancelled {
            return Err(ApiError::conflict("the job is cancelled"));
        }
        let new = steered(&root, old.clone(), &asked)?;
        let size = new.positions.max(job.done);
        hub.jobs
            .check_growth(owner, size.saturating_sub(old.positions.max(job.done)) * PLANNED_BYTES)
            .await?;
        if new == old
            || hub.registry.store().steer_tree(&id, old, new, size * PLANNED_BYTES).await?
        {
            hub.jobs.wake.notify_one();
            return jobs::find_own(&hub, owner, &id).await.map(Json);
        }
    }
    Err(ApiError::conflict("the tree is being steered from elsewhere; try again"))
}

fn root(job: &Job) -> ApiResult<(Game, TreeOptions)> {
    let options = job.tree.clone().ok_or_else(|| ApiError::conflict("this job is no tree"))?;
    Ok((options.root().map_err(anyhow::Error::from)?, options))
}

/// `line` in the root's spelling of castling.
fn legal_line(root: &Game, field: &str, line: &[Uci]) -> ApiResult<Vec<Uci>> {
    Ok(position::play(root.clone(), field, line)?.uci_moves().split_off(root.moves().len()))
}

fn steered(root: &Game, mut options: TreeOptions, asked: &Steering) -> ApiResult<TreeOptions> {
    for (field, line) in [("more", &asked.more), ("none", &asked.none), ("normal", &asked.normal)] {
        let Some(line) = line else { continue };
        if !(1..=MAX_STEERED_PLIES).contains(&line.len()) {
            return Err(ApiError::invalid(
                field,
                format!("a line has 1 to {MAX_STEERED_PLIES} moves"),
            ));
        }
        let line = legal_line(root, field, line)?;
        for (name, lines) in [("more", &mut options.more), ("none", &mut options.none)] {
            lines.retain(|other| *other != line);
            lines.extend((name == field).then(|| line.clone()));
        }
        if options.more.len() + options.none.len() > MAX_STEERED_LINES {
            return Err(ApiError::invalid(
                field,
                format!("a tree may have {MAX_STEERED_LINES} steered lines"),
            ));
        }
    }
    options.positions = job_options::check_size(asked.positions.unwrap_or(options.positions))?;
    Ok(options)
}
