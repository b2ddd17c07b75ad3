//! Jobs in words for people.

use outpost_protocol::{
    display_text,
    jobs::{Job, JobKind, JobState},
};

use crate::{HubAddress, cli::show};

pub const NO_JOBS: &str = "you have no jobs: `outpost review FILE --detach` makes one";

/// What a job's file holds.
pub fn noun(job: &Job) -> &'static str {
    if job.kind.has_games() { "game" } else { "position" }
}

pub fn id(job: &Job) -> String {
    display_text(&job.id, 64)
}

/// `3 of 347 games`.
pub fn finished(job: &Job) -> String {
    format!("{} of {}", job.items_done, show::plural(job.items, noun(job)))
}

pub fn time_left(job: &Job) -> Option<String> {
    let seconds = job.seconds_left.filter(|_| job.state == JobState::Running)?;
    Some(match seconds {
        ..90 => format!("about {} s left", seconds.max(1)),
        90..5400 => format!("about {} min left", (seconds + 30) / 60),
        _ => format!("about {} left", show::duration(seconds.saturating_mul(1000))),
    })
}

pub fn note(job: &Job) -> Option<String> {
    job.note.as_deref().map(|note| display_text(note, 300))
}

pub fn list(jobs: &[Job]) -> String {
    if jobs.is_empty() {
        return format!("So far {NO_JOBS}.");
    }
    let row = |id: &str, kind: &str, state: &str, done: &str, name: &str| {
        format!("{id:16}  {kind:10}  {state:9}  {done:>4}  {name}")
    };
    let rows = jobs.iter().map(|job| {
        let percent = job.done.saturating_mul(100).checked_div(job.total).unwrap_or(100);
        let shared = (!job.own).then(|| "from your group".to_owned());
        let remarks = [Some(finished(job)), time_left(job), note(job), shared];
        let remarks: Vec<_> = remarks.into_iter().flatten().collect();
        let name = format!("{} ({})", display_text(&job.name, 100), remarks.join("; "));
        let (kind, state) = (job.kind.to_string(), job.state.to_string());
        row(&id(job), &kind, &state, &format!("{percent}%"), &name)
    });
    let heading = row("id", "kind", "state", "done", "name");
    [heading].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

/// `Job 5e1f: season.pgn`.
pub fn title(job: &Job) -> String {
    format!("Job {}: {}", id(job), display_text(&job.name, 100))
}

pub fn details(job: &Job, hub: &HubAddress) -> String {
    let joined = |parts: &[Option<String>]| {
        let parts: Vec<_> = parts.iter().flatten().map(String::as_str).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    };
    let searched = (job.kind == JobKind::Review)
        .then(|| format!("{} of {}", job.done, show::plural(job.total, "position")));
    let engine = job.build.as_deref().or(job.engine.as_ref().map(|engine| engine.as_str()));
    let effort = [
        engine.map(|name| display_text(name, 200)),
        job.nodes.map(|nodes| format!("{} nodes a position", show::count(nodes))),
        job.depth.map(|depth| format!("depth {depth}")),
    ];
    let group = if job.own { "Its tokens can read it" } else { "Another of its tokens owns it" };
    let fields = [
        ("State", joined(&[Some(job.state.to_string()), time_left(job), note(job)])),
        ("Finished", joined(&[Some(finished(job)), searched])),
        ("Search", joined(&effort)),
        ("Cost", (job.cost_ms > 0).then(|| format!("{} of one core", show::duration(job.cost_ms)))),
        ("Made", show::local_time(job.created_at)),
        ("Link", job.link.as_deref().map(|key| show::board_address(hub, &[("link", key)]))),
        ("Group", job.shared_with_group.then(|| group.to_owned())),
    ];
    let fields =
        fields.into_iter().filter_map(|(name, value)| Some(format!("{name:9} {}", value?)));
    let problems = problems(job).map(|problem| format!("Left out  {problem}"));
    [title(job)].into_iter().chain(fields).chain(problems).collect::<Vec<_>>().join("\n")
}

/// A line for each game or position that was left out.
pub fn problems(job: &Job) -> impl Iterator<Item = String> {
    let listed = job.problems.iter().map(|problem| {
        let place = match problem.line {
            _ if job.kind == JobKind::Positions => format!("line {}", problem.number),
            Some(line) => format!("game {}, line {line}", problem.number),
            None => format!("game {}", problem.number),
        };
        format!("{place}: {}", display_text(&problem.cause, 300))
    });
    let more = job.rejected.saturating_sub(job.problems.len() as u64);
    listed.chain((more > 0).then(|| format!("{more} more")))
}
