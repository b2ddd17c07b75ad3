//! Lists of nodes, and the form that adds one.

use super::admin;
use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{NodeState, NodeSummary, Paged, StandingSummary},
    ui::{
        Form, Html, Section, all,
        format::{count, duration},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

/// The operator's own nodes.
pub fn list(nodes: &Paged<NodeSummary>, _: &PageContext) -> Page {
    let add = || primary_link("/portal/nodes/new", t("add-node"));
    let lead = t("the-computers-that-run");
    if nodes.total == 0 && nodes.search.is_empty() {
        let help = t("any-computer-that-stays");
        let parts = [heading(t("nodes"), lead, []), empty(t("add-your-first-node"), help, [add()])];
        return Page::new(t("nodes"), Section::Nodes, parts);
    }
    let list = searchable(nodes, "/portal/nodes", t("search-by-name-or"), |node| code(&node.id));
    Page::new(t("nodes"), Section::Nodes, [heading(t("nodes"), lead, [add()]), list])
}

/// Everybody's nodes.
pub fn list_all(nodes: &Paged<NodeSummary>, _: &PageContext) -> Page {
    let owner = |node: &NodeSummary| {
        name(node.operator.as_ref().map_or(t("this-hub"), |owner| &owner.name))
    };
    let list = if nodes.total == 0 && nodes.search.is_empty() {
        empty(t("no-nodes-yet"), t("every-operators-nodes-appear"), [])
    } else {
        searchable(nodes, "/portal/admin/nodes", t("search-nodes-and-operators"), owner)
    };
    admin::page(t("nodes"), [list])
}

/// The form that adds a node.
pub fn new(_: &(), context: &PageContext) -> Page {
    let form = Form::new(context, "/portal/nodes");
    let fields = [
        form.field("name", t("name")).hint(t("such-as-study-desktop")).required().text(),
        pool_switch(&form, false),
    ];
    let parts = [
        back("/portal/nodes", t("nodes")),
        heading(t("add-a-node"), t("name-it-now-the"), []),
        arrange("card medium", [form.primary(t("add-node"), fields)]),
    ];
    Page::new(t("add-a-node"), Section::Nodes, parts)
}

pub(super) fn pool_switch(form: &Form, initially: bool) -> Html {
    let hint = t("others-searches-run-when");
    form.field("pool", t("give-spare-time-to")).hint(hint).checkbox(initially)
}

fn searchable(
    nodes: &Paged<NodeSummary>,
    path: &str,
    prompt: &str,
    subtitle: fn(&NodeSummary) -> Html,
) -> Html {
    let columns = [
        TableColumn::Text(t("node")),
        TableColumn::Text(t("status")),
        TableColumn::Text(t("pool")),
        TableColumn::WideText(t("engines")),
        TableColumn::WideNumber(t("searches")),
        TableColumn::WideNumber(t("cpu-time")),
    ];
    let rows = nodes.items.iter().map(|node| {
        [
            all([link(&format!("{path}/{}", node.id), &node.name), small(subtitle(node))]),
            all([state(node.state), activity(node)]),
            arrange("row", badges(node)),
            engines(node),
            text(count(node.usage.searches)),
            text(duration(node.usage.thread_ms)),
        ]
    });
    let location = ListLocation::at(path);
    let results = location.results(nodes, table(columns, rows));
    all([location.search_box(prompt, &nodes.search), live("nodes", [results])])
}

pub(super) fn state(state: NodeState) -> Html {
    match state {
        NodeState::Waiting => dot(Tone::Warn, t("waiting")),
        NodeState::Connected => dot(Tone::Good, t("connected")),
        NodeState::Offline => dot(Tone::Plain, t("offline")),
        NodeState::Revoked => dot(Tone::Bad, t("revoked")),
    }
}

fn activity(node: &NodeSummary) -> Html {
    match (&node.live, node.last_seen_at) {
        (Some(live), _) => small(text(fill!("slots-in-use", busy = live.busy, slots = live.slots))),
        (None, Some(at)) => small(around(&fill!("seen-when", when = ELEMENT), moment(at))),
        (None, None) => small(text(t("never-connected"))),
    }
}

pub(super) fn badges(node: &NodeSummary) -> [Html; 3] {
    let pool = match (node.standing, &node.live) {
        (StandingSummary::Banned, _) => badge(Tone::Bad, t("banned")),
        (StandingSummary::Suspended, _) => badge(Tone::Bad, t("suspended")),
        _ if !node.pool => badge(Tone::Plain, t("private")),
        (_, Some(live)) if live.in_pool => badge(Tone::Good, t("in-the-pool")),
        (_, Some(_)) => badge(Tone::Warn, t("no-pool-work")),
        (_, None) => badge(Tone::Plain, t("away")),
    };
    let update_due = node.live.as_ref().is_some_and(|live| live.update_due);
    [
        pool,
        when(node.trusted, || badge(Tone::Info, t("trusted"))),
        when(update_due, || badge(Tone::Warn, t("update-due"))),
    ]
}

fn engines(node: &NodeSummary) -> Html {
    const NAMED: usize = 2;
    let engines = node.live.as_ref().map_or(&[][..], |live| &live.engines);
    let named: Vec<_> = engines.iter().take(NAMED).map(|engine| engine.build.as_str()).collect();
    let others = engines.len() - named.len();
    all([
        name(&named.join(", ")),
        when(others > 0, || small(text(fill!("and-count-more", count = others)))),
    ])
}
