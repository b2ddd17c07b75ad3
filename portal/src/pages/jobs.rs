//! The jobs of an operator's tokens, and everybody's for an administrator.

use super::admin;
use crate::{
    Page, PageContext,
    language::{fill, relayed, t},
    model::{JobSummary, Paged},
    ui::{
        Form, Html, Section, all,
        format::duration,
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

/// The jobs of the operator's tokens.
pub fn own(jobs: &Paged<JobSummary>, context: &PageContext) -> Page {
    let lead = t("what-your-tokens-have");
    let none = empty(t("no-jobs-yet"), t("a-tokens-holder-starts"), []);
    let list = list("/portal/jobs", jobs, context).unwrap_or(none);
    Page::new(t("jobs"), Section::Jobs, [heading(t("jobs"), lead, []), list])
}

/// Everybody's unfinished jobs.
pub fn unfinished(jobs: &Paged<JobSummary>, context: &PageContext) -> Page {
    let help = t("jobs-appear-here-with");
    let none = empty(t("no-job-is-unfinished"), help, []);
    admin::page(t("jobs"), [list("/portal/admin/jobs", jobs, context).unwrap_or(none)])
}

/// It is not live, since its rows would move under their buttons.
fn list(path: &str, jobs: &Paged<JobSummary>, context: &PageContext) -> Option<Html> {
    if jobs.total == 0 && jobs.search.is_empty() {
        return None;
    }
    let row = |job: &JobSummary| {
        let consequence = t("it-cannot-be-resumed");
        let form = Form::new(context, format!("{path}/{}/end", job.id));
        let progress = fill!("part-of-whole", part = job.done, whole = job.total);
        [
            title(job),
            all([dot(tone(job), &relayed(&job.state)), small(text(progress))]),
            text(duration(job.cost_ms)),
            moment(job.created_at),
            when(job.can_end, || form.confirm(t("end"), consequence, t("end-job"), [])),
        ]
    };
    let columns = [
        TableColumn::Text(t("job")),
        TableColumn::Text(t("positions")),
        TableColumn::WideNumber(t("cpu-time")),
        TableColumn::WideText(t("added")),
        TableColumn::Actions,
    ];
    let location = ListLocation::at(path);
    let results = location.results(jobs, table(columns, jobs.items.iter().map(row)));
    Some(all([location.search_box(t("search-by-name-state"), &jobs.search), results]))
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
        _ => all([text(t("no-operator")), small(text(&job.kind))]),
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
