//! Lists of nodes, and the form that adds one.

use super::admin;
use crate::{
    Page, PageContext,
    model::{NodeState, NodeSummary, Paged, StandingSummary},
    ui::{
        Form, Html, Section, all,
        format::{count, duration},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

pub(super) const POOL_SWITCH: &str = "Give spare time to the pool";
pub(super) const POOL_HINT: &str = "Others' searches run when yours do not, and earn you pool time. The node needs NODE_POOL=on too.";

/// The operator's own nodes.
pub fn list(nodes: &Paged<NodeSummary>, _: &PageContext) -> Page {
    let add = || primary_link("/portal/nodes/new", "Add node");
    let lead = "The computers that run engines for you and your tokens.";
    if nodes.total == 0 && nodes.search.is_empty() {
        let help = "Any computer that stays on can be one. It takes a name and one pasted command.";
        let parts = [heading("Nodes", lead, []), empty("Add your first node", help, [add()])];
        return Page::new("Nodes", Section::Nodes, parts);
    }
    let list = searchable(nodes, "/portal/nodes", "Search by name or id", |node| code(&node.id));
    Page::new("Nodes", Section::Nodes, [heading("Nodes", lead, [add()]), list])
}

/// Everybody's nodes.
pub fn list_all(nodes: &Paged<NodeSummary>, _: &PageContext) -> Page {
    let owner =
        |node: &NodeSummary| name(node.operator.as_ref().map_or("This hub", |owner| &owner.name));
    let list = if nodes.total == 0 && nodes.search.is_empty() {
        empty("No nodes yet", "Every operator's nodes appear here as they are added.", [])
    } else {
        searchable(nodes, "/portal/admin/nodes", "Search nodes and operators", owner)
    };
    admin::page("Nodes", [list])
}

/// The form that adds a node.
pub fn new(_: &(), context: &PageContext) -> Page {
    let form = Form::new(context, "/portal/nodes");
    let fields = [
        form.field("name", "Name").hint("Such as “Study desktop”.").required().text(),
        form.field("pool", POOL_SWITCH).hint(POOL_HINT).checkbox(false),
    ];
    let parts = [
        back("/portal/nodes", "Nodes"),
        heading("Add a node", "Name it now. The next page has the command to paste on it.", []),
        arrange("card medium", [form.primary("Add node", fields)]),
    ];
    Page::new("Add a node", Section::Nodes, parts)
}

fn searchable(
    nodes: &Paged<NodeSummary>,
    path: &str,
    prompt: &str,
    subtitle: fn(&NodeSummary) -> Html,
) -> Html {
    let columns = [
        TableColumn::Text("Node"),
        TableColumn::Text("Status"),
        TableColumn::Text("Pool"),
        TableColumn::WideText("Engines"),
        TableColumn::WideNumber("Searches"),
        TableColumn::WideNumber("CPU time"),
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
        NodeState::Waiting => dot(Tone::Warn, "Waiting"),
        NodeState::Connected => dot(Tone::Good, "Connected"),
        NodeState::Offline => dot(Tone::Plain, "Offline"),
        NodeState::Revoked => dot(Tone::Bad, "Revoked"),
    }
}

fn activity(node: &NodeSummary) -> Html {
    match (&node.live, node.last_seen_at) {
        (Some(live), _) => small(text(format!("{} of {} busy", live.busy, live.slots))),
        (None, Some(at)) => small(all([text("Seen "), moment(at)])),
        (None, None) => small(text("Never connected")),
    }
}

pub(super) fn badges(node: &NodeSummary) -> [Html; 3] {
    let pool = match (node.standing, &node.live) {
        (StandingSummary::Banned, _) => badge(Tone::Bad, "Banned"),
        (StandingSummary::Suspended, _) => badge(Tone::Bad, "Suspended"),
        _ if !node.pool => badge(Tone::Plain, "Private"),
        (_, Some(live)) if live.in_pool => badge(Tone::Good, "In the pool"),
        (_, Some(_)) => badge(Tone::Warn, "No pool work"),
        (_, None) => badge(Tone::Plain, "Away"),
    };
    let update_due = node.live.as_ref().is_some_and(|live| live.update_due);
    [
        pool,
        when(node.trusted, || badge(Tone::Info, "Trusted")),
        when(update_due, || badge(Tone::Warn, "Update due")),
    ]
}

fn engines(node: &NodeSummary) -> Html {
    const NAMED: usize = 2;
    let engines = node.live.as_ref().map_or(&[][..], |live| &live.engines);
    let named: Vec<_> = engines.iter().take(NAMED).map(|engine| engine.build.as_str()).collect();
    let others = engines.len() - named.len();
    all([name(&named.join(", ")), when(others > 0, || small(text(format!("and {others} more"))))])
}
