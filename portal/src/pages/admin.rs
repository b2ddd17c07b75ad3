//! The administrators' overview, invitations and log.

use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{Admission, Invitation, Latency, LogEntry, Overview, Paged},
    ui::{
        Form, Html, Section, all,
        format::{count, date},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

/// One of the administrators' pages, under the links to the others.
pub(super) fn page(title: &str, parts: impl IntoIterator<Item = Html>) -> Page {
    let pages = [
        (t("overview"), "/portal/admin"),
        (t("searches"), "/portal/admin/searches"),
        (t("jobs"), "/portal/admin/jobs"),
        (t("usage"), "/portal/admin/usage"),
        (t("guests"), "/portal/admin/guests"),
        (t("operators"), "/portal/admin/operators"),
        (t("nodes"), "/portal/admin/nodes"),
        (t("invitations"), "/portal/admin/invitations"),
        (t("log"), "/portal/admin/log"),
    ];
    let links = pages.into_iter().map(|(text, address)| (text, address.to_owned(), text == title));
    let top = heading(t("administration"), "", [tabs("pills", t("administration"), links)]);
    Page::new(&format!("{title} · {}", t("admin")), Section::Admin, [top, all(parts)])
}

/// The hub at this moment.
pub fn overview(overview: &Overview, _: &PageContext) -> Page {
    let of = |part, whole| fill!("part-of-whole", part = part, whole = whole);
    let now = stats([
        (t("nodes-connected"), of(count(overview.nodes_connected), count(overview.nodes))),
        (t("nodes-in-the-pool"), count(overview.pool.nodes)),
        (t("slots-busy"), of(count(overview.busy), count(overview.slots))),
        (t("searches-waiting"), count(overview.queued)),
        (t("operators"), count(overview.operators)),
    ]);
    let latency = |latency: &Option<Latency>| {
        let spread = |it: &Latency| format!("{:.0} ms (95%: {:.0} ms)", it.median_ms, it.p95_ms);
        Some(text(latency.as_ref().map_or("–".to_owned(), spread)))
    };
    let number = |number: u64| Some(text(count(number)));
    let searches = facts([
        (t("wait-for-a-slot"), latency(&overview.wait)),
        (t("first-line"), latency(&overview.first_line)),
        (t("cache-hits"), number(overview.cache_hits)),
        (t("failovers"), number(overview.failovers)),
    ]);
    let audits = facts([
        (t("waiting"), Some(text(count(overview.audit_backlog)))),
        (t("passed"), number(overview.audits_passed)),
        (t("convicted"), number(overview.audits_convicted)),
        (t("undecided"), number(overview.audits_undecided)),
    ]);
    let builds = match &overview.pool.builds[..] {
        [] => quiet(t("none-because-no-trusted")),
        builds => all(builds.iter().map(|build| name(build))),
    };
    let cards = [
        card(t("searches"), [searches]),
        card(t("audits"), [audits]),
        card(t("builds-that-the-pool"), [builds]),
    ];
    let since = small(text(t("counts-begin-at-the")));
    page(t("overview"), [live("overview", [now, arrange("columns", cards), since])])
}

/// Who may join.
pub fn invitations(admission: &Admission, context: &PageContext) -> Page {
    let row = |invitation: &Invitation| {
        let note = name(if invitation.note.is_empty() { t("anyone") } else { &invitation.note });
        let withdraw =
            Form::new(context, format!("/portal/admin/invitations/{}/delete", invitation.id));
        let role = when(invitation.admin, || badge(Tone::Info, t("administrator")));
        [
            arrange("row", [note, role]),
            text(date(invitation.expires_at)),
            withdraw.button(t("withdraw")),
        ]
    };
    let list = &admission.invitations;
    let columns =
        [TableColumn::Text(t("for")), TableColumn::Text(t("until")), TableColumn::Actions];
    let open = match list.total {
        0 => empty(t("no-open-invitations"), t("an-invitation-is-a"), []),
        _ => ListLocation::at("/portal/admin/invitations")
            .results(list, table(columns, list.items.iter().map(row))),
    };

    let form = Form::new(context, "/portal/admin/invitations");
    let fields = [
        form.field("note", t("who-it-is-for")).hint(t("only-administrators-see-this")).text(),
        form.field("admin", t("make-them-an-administrator")).checkbox(false),
    ];
    let invite = card(t("invite-someone"), [form.primary(t("create-invitation"), fields)]);
    let form = Form::new(context, "/portal/admin/sign-up");
    let switch = form.field("open", t("anyone-with-a-lichess"));
    let switch = switch.hint(t("each-operator-gets-pool")).checkbox(admission.sign_up_open);
    let sign_up = match admission.lichess {
        true => form.plain(t("save"), [switch]),
        false => quiet(t("people-can-join-only")),
    };
    let side = [invite, card(t("sign-up"), [sign_up])];
    page(t("invitations"), [arrange("split", [arrange("stack", [open]), arrange("stack", side)])])
}

/// Who did what.
pub fn log(log: &Paged<LogEntry>, _: &PageContext) -> Page {
    let row = |entry: &LogEntry| {
        let subject = if entry.subject.name.is_empty() {
            code(&entry.subject.id)
        } else {
            name(&entry.subject.name)
        };
        let detail = when(!entry.detail.is_empty(), || small(name(&entry.detail)));
        [
            all([name(&entry.actor.name), small(moment(entry.at))]),
            all([code(&entry.action), detail]),
            subject,
        ]
    };
    let columns =
        [TableColumn::Text(t("who")), TableColumn::Text(t("did")), TableColumn::Text(t("to"))];
    let location = ListLocation::at("/portal/admin/log");
    let results = location.results(log, table(columns, log.items.iter().map(row)));
    page(t("log"), [location.search_box(t("search-by-name-action"), &log.search), results])
}
