//! The administrators' overview, invitations and log.

use crate::{
    Page, PageContext,
    model::{Admission, Invitation, Latency, LogEntry, Overview, Paged},
    ui::{
        Form, Html, Section, all,
        format::{count, date},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

const PAGES: [(&str, &str); 9] = [
    ("Overview", "/portal/admin"),
    ("Searches", "/portal/admin/searches"),
    ("Jobs", "/portal/admin/jobs"),
    ("Usage", "/portal/admin/usage"),
    ("Guests", "/portal/admin/guests"),
    ("Operators", "/portal/admin/operators"),
    ("Nodes", "/portal/admin/nodes"),
    ("Invitations", "/portal/admin/invitations"),
    ("Log", "/portal/admin/log"),
];

/// One of [`PAGES`], under the links to the others.
pub(super) fn page(title: &str, parts: impl IntoIterator<Item = Html>) -> Page {
    let links = PAGES.into_iter().map(|(text, address)| (text, address.to_owned(), text == title));
    let top = heading("Administration", "", [tabs("pills", "Administration", links)]);
    Page::new(&format!("{title} · Admin"), Section::Admin, [top, all(parts)])
}

/// The hub at this moment.
pub fn overview(overview: &Overview, _: &PageContext) -> Page {
    let of = |part, whole| format!("{part} of {whole}");
    let now = stats([
        ("Nodes connected", of(count(overview.nodes_connected), count(overview.nodes))),
        ("Nodes in the pool", count(overview.pool.nodes)),
        ("Slots busy", of(count(overview.busy), count(overview.slots))),
        ("Searches waiting", count(overview.queued)),
        ("Operators", count(overview.operators)),
    ]);
    let latency = |latency: &Option<Latency>| {
        let spread = |it: &Latency| format!("{:.0} ms (95%: {:.0} ms)", it.median_ms, it.p95_ms);
        Some(text(latency.as_ref().map_or("–".to_owned(), spread)))
    };
    let number = |number: u64| Some(text(count(number)));
    let searches = facts([
        ("Wait for a slot", latency(&overview.wait)),
        ("First line", latency(&overview.first_line)),
        ("Cache hits", number(overview.cache_hits)),
        ("Failovers", number(overview.failovers)),
    ]);
    let audits = facts([
        ("Waiting", Some(text(count(overview.audit_backlog)))),
        ("Passed", number(overview.audits_passed)),
        ("Convicted", number(overview.audits_convicted)),
        ("Undecided", number(overview.audits_undecided)),
    ]);
    let builds = match &overview.pool.builds[..] {
        [] => quiet(
            "None, because no trusted node is connected. Volunteers get no pool work until one is.",
        ),
        builds => all(builds.iter().map(|build| name(build))),
    };
    let cards = [
        card("Searches", [searches]),
        card("Audits", [audits]),
        card("Builds that the pool takes", [builds]),
    ];
    let since = small(text(
        "Counts begin at the hub's last start. Times are medians of the latest searches.",
    ));
    page("Overview", [live("overview", [now, arrange("columns", cards), since])])
}

/// Who may join.
pub fn invitations(admission: &Admission, context: &PageContext) -> Page {
    let row = |invitation: &Invitation| {
        let note = name(if invitation.note.is_empty() { "Anyone" } else { &invitation.note });
        let withdraw =
            Form::new(context, format!("/portal/admin/invitations/{}/delete", invitation.id));
        let role = when(invitation.admin, || badge(Tone::Info, "Administrator"));
        [
            arrange("row", [note, role]),
            text(date(invitation.expires_at)),
            withdraw.button("Withdraw"),
        ]
    };
    let list = &admission.invitations;
    let columns = [TableColumn::Text("For"), TableColumn::Text("Until"), TableColumn::Actions];
    let open = match list.total {
        0 => empty(
            "No open invitations",
            "An invitation is a link that creates one account, with or without Lichess.",
            [],
        ),
        _ => ListLocation::at("/portal/admin/invitations")
            .results(list, table(columns, list.items.iter().map(row))),
    };

    let form = Form::new(context, "/portal/admin/invitations");
    let fields = [
        form.field("note", "Who it is for").hint("Only administrators see this.").text(),
        form.field("admin", "Make them an administrator").checkbox(false),
    ];
    let invite = card("Invite someone", [form.primary("Create invitation", fields)]);
    let form = Form::new(context, "/portal/admin/sign-up");
    let switch = form.field("open", "Anyone with a Lichess account may join");
    let switch =
        switch.hint("Each operator gets pool time every day.").checkbox(admission.sign_up_open);
    let sign_up = match admission.lichess {
        true => form.plain("Save", [switch]),
        false => quiet("People can join only by invitation, because LICHESS_URL is off."),
    };
    let side = [invite, card("Sign-up", [sign_up])];
    page("Invitations", [arrange("split", [arrange("stack", [open]), arrange("stack", side)])])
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
    let columns = [TableColumn::Text("Who"), TableColumn::Text("Did"), TableColumn::Text("To")];
    let location = ListLocation::at("/portal/admin/log");
    let results = location.results(log, table(columns, log.items.iter().map(row)));
    page("Log", [location.search_box("Search by name, action or id", &log.search), results])
}
