//! The jobs of an operator's tokens, and everybody's for an administrator.

use super::admin;
use crate::{
    Page, PageContext,
    model::{JobSummary, Paged},
    ui::{
        Form, Html, Section, all,
        format::{count, duration},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

/// The jobs of the operator's tokens.
pub fn own(jobs: &Paged<JobSummary>, context: &PageContext) -> Page {
    let lead = "What your tokens have handed to the hub. Only their holders can read the results.";
    let none = empty("No jobs yet", "A token's holder starts one in the board's Library.", []);
    let list = list("/portal/jobs", jobs, context).unwrap_or(none);
    Page::new("Jobs", Section::Jobs, [heading("Jobs", lead, []), list])
}

/// Everybody's unfinished jobs.
pub fn unfinished(jobs: &Paged<JobSummary>, context: &PageContext) -> Page {
    let help = "Jobs appear here with their size and cost, but never their games.";
    let none = empty("No job is unfinished", help, []);
    admin::page("Jobs", [list("/portal/admin/jobs", jobs, context).unwrap_or(none)])
}

/// It is not live, since its rows would move under their buttons.
fn list(path: &str, jobs: &Paged<JobSummary>, context: &PageContext) -> Option<Html> {
    if jobs.total == 0 && jobs.search.is_empty() {
        return None;
    }
    let row = |job: &JobSummary| {
        let consequence = "It cannot be resumed. What is finished stays.";
        let form = Form::new(context, format!("{path}/{}/end", job.id));
        let progress = format!("{} of {}", count(job.done), count(job.total));
        [
            title(job),
            all([dot(tone(job), &job.state), small(text(progress))]),
            text(duration(job.cost_ms)),
            moment(job.created_at),
            when(job.can_end, || form.confirm("End", consequence, "End job", [])),
        ]
    };
    let columns = [
        TableColumn::Text("Job"),
        TableColumn::Text("Positions"),
        TableColumn::WideNumber("CPU time"),
        TableColumn::WideText("Added"),
        TableColumn::Actions,
    ];
    let location = ListLocation::at(path);
    let results = location.results(jobs, table(columns, jobs.items.iter().map(row)));
    Some(all([location.search_box("Search by name, state or id", &jobs.search), results]))
}

fn title(job: &JobSummary) -> Html {
    match (&job.name, &job.token, &job.operator) {
        (Some(title), Some(token), _) => {
            all([name(title), small(link(&format!("/portal/tokens/{}", token.id), &token.name))])
        }
        (.., Some(operator)) => all([
            link(&format!("/portal/admin/operators/{}", operator.id), &operator.name),
            small(text(&job.kind)),
        ]),
        _ => all([text("No operator"), small(text(&job.kind))]),
    }
}

fn tone(job: &JobSummary) -> Tone {
    match job.state.as_str() {
        "running" => Tone::Good,
        "failed" => Tone::Bad,
        _ if job.can_end => Tone::Warn,
        _ => Tone::Plain,
    }
}
