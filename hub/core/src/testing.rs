//! Small values for the components' unit tests.

use std::{sync::Arc, time::Duration};

use outpost_protocol::{
    Game, Line, NodeToken, Score,
    client::{EndReason, Verification},
    link::{BuildVerdict, EngineOffer, NodeLimits, Offer, Standing, Status},
};

use crate::{
    fleet::{
        Assignment, EndedRun, EngineAdmission, Fleet, FleetEvent, NodeAdmission, NodeEvent, RunId,
        Work,
    },
    ledger::{BudgetPolicy, Ledger},
    model::{
        Audience, Bounds, Build, Caller, Directory, Iteration, KeptResult, MAX_DEPTH, NodeEntry,
        NodeId, OperatorId, PlayerId, Provenance, Question, ResultKey, SearchKey, SearchRequest,
        Subject, Time, Trace, result_build,
    },
    trust::{Assessment, Claim},
};

pub const START: Time = Time(1_800_000_000_000);
pub const SECOND: Duration = Duration::from_secs(1);

/// The true iteration at `depth`, which costs twice the one before.
pub fn iteration(depth: u32) -> Iteration {
    let pv = ["e2e4", "e7e5"].map(|m| m.parse().unwrap()).to_vec();
    let line = Line::builder().depth(depth).score(Score::Cp(20)).pv(pv).nodes(100 << depth.min(40));
    Iteration::new(vec![line.build()]).unwrap()
}

pub fn edited(iteration: &Iteration, edit: impl Fn(&mut Line)) -> Iteration {
    let mut lines = iteration.lines().to_vec();
    lines.iter_mut().for_each(edit);
    Iteration::new(lines).unwrap()
}

pub fn trace(depth: u32, ended: bool) -> Trace {
    Trace { iterations: (1..=depth).map(iteration).collect(), ended }
}

pub fn node(name: char) -> NodeId {
    name.to_string().repeat(8).parse().unwrap()
}

/// The owner of the node of the same name.
pub fn operator(name: char) -> OperatorId {
    OperatorId(node(name).0)
}

pub fn build() -> Build {
    Build { engine: "fish".parse().unwrap(), name: "Fish 1".into() }
}

pub fn question() -> Arc<Question> {
    Arc::new(Question::new(Game::default(), 1, Vec::new()))
}

pub fn claim(trace: Trace, bounds: Bounds) -> Claim {
    Claim::new(node('c'), build(), question(), bounds, trace)
}

pub fn depth(depth: u32) -> Bounds {
    Bounds { depth: Some(depth), ..Bounds::default() }
}

pub fn key(serial: u64) -> SearchKey {
    SearchKey { origin: 1, serial }
}

/// A pool token, and its operator, of this name.
pub fn caller(name: char) -> Arc<Caller> {
    let (token, account) = (PlayerId(node(name).0), operator(name));
    let (token, account) = (Subject::Token(token), Subject::Operator(account));
    Arc::new(Caller { token, account, nodes: Vec::new(), pool: true, ..Caller::shared() })
}

pub fn request(name: char, bounds: Bounds) -> SearchRequest {
    SearchRequest::new(caller(name), build().engine, Game::default(), bounds)
}

/// Node `t` is trusted.
pub fn entry(name: char) -> NodeEntry {
    let built_in = NodeEntry::built_in(&NodeToken::from_random(node(name).0, [0; 32]), START);
    NodeEntry { operator: Some(operator(name)), trusted: name == 't', ..built_in }
}

pub fn directory(names: &str) -> Arc<Directory> {
    let nodes = names.chars().map(|name| (node(name), entry(name))).collect();
    Arc::new(Directory { nodes, ..Directory::default() })
}

pub fn offer(slots: u32) -> Offer {
    let engine = EngineOffer::builder().id(build().engine).name("Fish").build("Fish 1");
    let limits = NodeLimits::builder().max_threads(slots).max_hash_mb(64).max_depth(99);
    Offer::builder()
        .engines(vec![engine.fingerprint("a").finish()])
        .slots(slots)
        .cores(slots)
        .pool_slots(slots)
        .limits(limits.max_multipv(5).max_movetime_ms(600_000).build())
        .build()
}

/// Volunteer `v`'s unchecked iterations up to `depth`.
pub fn kept(depth: u32, audience: Audience) -> KeptResult {
    let key = ResultKey {
        question: question().digest,
        build: result_build(&offer(1).engines[0]),
        audience,
    };
    let provenance = Provenance {
        build: build(),
        verification: Verification::Unchecked,
        producer: (&entry('v')).into(),
        witness: None,
        checked_depth: 0,
    };
    KeptResult { key, iterations: trace(depth, true).iterations, node_limit: None, provenance }
}

pub fn ledger(daily_budget: Duration) -> Ledger {
    let policy = BudgetPolicy { daily_budget, guest_budget: None, idle_work: true };
    Ledger::new(policy, directory(""), [].into())
}

pub fn no_words(node: &Assessment<'_>) -> Status {
    let status = Status::builder().standing(node.standing).pool(node.state).reason(String::new());
    status
        .engines(Vec::new())
        .pool_builds(node.pool_builds.iter().map(|it| it.name.clone()).collect())
        .build()
}

/// Nodes that serve the pool with `slots` each, the later ones faster.
pub fn fleet(names: &str, slots: u32) -> Fleet {
    let mut fleet = Fleet::default();
    for (name, exam_nps) in names.chars().zip((1..).map(Some)) {
        fleet.connect(entry(name), "1".to_owned(), offer(slots), START);
        let verdict = BuildVerdict::Accepted;
        let engines =
            vec![EngineAdmission { verdict, exam_nps, checkable_depth: MAX_DEPTH, twin: None }];
        let admission =
            NodeAdmission { standing: Standing::Good, in_pool: true, engines, next_review: START };
        fleet.admit(node(name), admission);
    }
    fleet_events(&mut fleet);
    fleet
}

pub fn fleet_events(fleet: &mut Fleet) -> Vec<FleetEvent> {
    std::iter::from_fn(|| fleet.next_event()).collect()
}

pub fn ended_runs(fleet: &mut Fleet) -> Vec<EndedRun> {
    let ended = |event| if let FleetEvent::RunEnded(ended) = event { Some(*ended) } else { None };
    fleet_events(fleet).into_iter().filter_map(ended).collect()
}

/// A pool search of caller `a` to depth 6.
pub fn pool_search() -> Assignment {
    Assignment::exact(Work::Search(key(1), caller('a')), build().engine, question(), depth(6))
}

pub fn report(fleet: &mut Fleet, run: RunId, to_depth: u32, now: Time) {
    (1..=to_depth).for_each(|depth| fleet.hear(run, NodeEvent::Report(iteration(depth)), now));
}

pub const COMPLETED: NodeEvent = NodeEvent::Done(EndReason::Completed, None);

/// `assignment`, as node `name` ends it with `last` after a second and six iterations.
pub fn ended_run(name: char, assignment: Assignment, last: NodeEvent) -> EndedRun {
    let mut fleet = fleet(&name.to_string(), 1);
    let run = fleet.start(node(name), assignment, START).unwrap();
    report(&mut fleet, run, 6, START + SECOND);
    fleet.hear(run, last, START + SECOND);
    ended_runs(&mut fleet).remove(0)
}
