//! A job outlives its hub and its nodes.

use std::{fs, path::Path};

use outpost_e2e::{Credential, JobsApi, TestHub, TestNodeSetup, stand_in, test_data};
use serde_json::Value;

use super::random_pgn;
use crate::cluster::TestCluster;

const SETTINGS: [(&str, &str); 1] = [("RATE_LIMITS", "off")];
/// What a job keeps submitted for two slots, at most.
const IN_FLIGHT: usize = 8;

/// A job of a token with two private nodes, whose engines log their searches.
struct LoggedJob {
    nodes: [TestNodeSetup; 2],
    token: Credential,
}

impl LoggedJob {
    fn new(hubs: [&TestHub; 2], operator: &str, log: &Path) -> Self {
        let credentials = hubs.map(|hub| hub.add_node(operator, &[]));
        let engine = stand_in("toy", &["--log", log.to_str().unwrap()]);
        let nodes = [0, 1].map(|n| hubs[n].node(&credentials[n]).only(engine.clone()));
        let [first, second] = credentials.each_ref().map(|it| &*it.id);
        Self { nodes, token: hubs[0].add_token(operator, &["--node", first, "--node", second]) }
    }
}

async fn add(api: &JobsApi, file: &[u8]) -> String {
    api.add("kind=review&depth=2&name=season", file.to_vec()).await
}

async fn wait_for_part(api: &JobsApi, id: &str, percent: u64) {
    let count = |job: &Value, field| job[field].as_u64().unwrap();
    let has_come = |job: &Value| count(job, "done") * 100 >= count(job, "total") * percent;
    let job = api.wait_until(id, "part of the job", has_come).await;
    assert_eq!(job["state"], "running", "the file is too short to be disturbed");
}

fn searches(log: &Path) -> usize {
    fs::read_to_string(log)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("go ") && line.contains("depth 2"))
        .count()
}

/// The result of an undisturbed run, and its number of positions.
async fn undisturbed(file: &[u8]) -> (Vec<Value>, usize) {
    let hub = TestHub::bare(&SETTINGS).await;
    let job = LoggedJob::new([&hub; 2], "ann", &hub.folder().join("log"));
    let _nodes = [job.nodes[0].start().await, job.nodes[1].start().await];
    let api = hub.api(Some(&job.token));
    let id = add(&api, file).await;
    let total = api.finish(&id).await["total"].as_u64().unwrap();
    (api.lines(&id).await, total as usize)
}

/// Without a result store or a shared cache, only the job's own state can save a search.
async fn through_kills(file: &[u8]) -> (Vec<Value>, usize) {
    let mut hub = TestHub::bare(&[SETTINGS[0], ("RESULT_STORE_MB", "0")]).await;
    let log = hub.folder().join("log");
    let job = LoggedJob::new([&hub; 2], "ann", &log);
    let mut nodes = [job.nodes[0].start().await, job.nodes[1].start().await];
    let api = hub.api(Some(&job.token));
    let id = add(&api, file).await;
    wait_for_part(&api, &id, 15).await;
    hub.restart("KILL").await;
    hub.wait_for_metric("outpost_nodes", 2).await;
    wait_for_part(&api, &id, 40).await;
    nodes[0].kill();
    api.finish(&id).await;
    (api.lines(&id).await, searches(&log))
}

async fn through_a_hubs_death(file: &[u8]) -> Option<(Vec<Value>, usize)> {
    let mut cluster = TestCluster::start(&[SETTINGS[0], ("RESULT_STORE_MB", "0")]).await?;
    let log = cluster.hubs[0].folder().join("log");
    let job = LoggedJob::new([&cluster.hubs[1], &cluster.hubs[2]], "ann", &log);
    let _nodes = [job.nodes[0].start().await, job.nodes[1].start().await];
    // The hub that is given a job is the first to hear of it, and so nearly always takes it.
    let id = add(&cluster.hubs[0].api(Some(&job.token)), file).await;
    let api = cluster.hubs[1].api(Some(&job.token));
    wait_for_part(&api, &id, 20).await;
    let mut running = Vec::new();
    for hub in &cluster.hubs {
        running.push(hub.metric("outpost_jobs_running").await);
    }
    let holder = running.iter().position(|&jobs| jobs == 1.0).unwrap();
    cluster.hubs[holder].process.kill();
    let api = cluster.hubs[(holder + 1) % 3].api(Some(&job.token));
    api.finish(&id).await;
    Some((api.lines(&id).await, searches(&log)))
}

/// Gives the number of games.
async fn survives(file: &[u8]) -> usize {
    let ((expected, positions), killed, taken_over) =
        tokio::join!(undisturbed(file), through_kills(file), through_a_hubs_death(file));
    for (lines, searches) in [killed].into_iter().chain(taken_over) {
        println!("{searches} searches for {positions} positions");
        assert!(lines == expected, "the results differ");
        assert!(searches <= positions + 2 * IN_FLIGHT, "{searches} searches for {positions}");
    }
    expected.len()
}

#[tokio::test]
async fn a_job_survives_the_death_of_hubs_and_nodes() {
    assert_eq!(survives(random_pgn(3, 100).as_bytes()).await, 100);
}

#[tokio::test]
#[ignore = "takes minutes"]
async fn so_does_a_season_of_real_games() {
    let Some(file) = test_data("pgn/real/chessbase-dortmund-latin1-crlf.pgn") else { return };
    assert_eq!(survives(&fs::read(file).unwrap()).await, 347);
}
