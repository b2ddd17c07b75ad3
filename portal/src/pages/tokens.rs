//! The list of player tokens, and the forms that add them.

use super::{
    group,
    token::{group_address, limits, state},
};
use crate::{
    Page, PageContext,
    model::{NodeChoices, TokenSummary, Tokens},
    ui::{
        Form, Html, Section, all,
        format::{count, date, duration, plural},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

const PATH: &str = "/portal/tokens";

/// The operator's tokens, or those of one group.
pub fn list(tokens: &Tokens, context: &PageContext) -> Page {
    let Tokens { list, group, .. } = tokens;
    let add = || {
        [
            button_link("/portal/groups/new", "Create for a class"),
            primary_link("/portal/tokens/new", "Create token"),
        ]
    };
    let lead = "A token lets one person or device use your nodes or the pool.";
    if list.total == 0 && list.search.is_empty() && group.is_none() {
        let help = "Make one for yourself, or paste a list of names to make one for each student.";
        let parts = [heading("Tokens", lead, []), empty("No tokens yet", help, add())];
        return Page::new("Tokens", Section::Tokens, parts);
    }
    let columns = [
        TableColumn::Text("Token"),
        TableColumn::Text("Status"),
        TableColumn::WideText("May use"),
        TableColumn::WideNumber("Searches"),
        TableColumn::Number("CPU time"),
    ];
    let location = ListLocation { path: PATH, group: group.as_deref().unwrap_or_default() };
    let results =
        live("tokens", [location.results(list, table(columns, list.items.iter().map(row)))]);
    let results = match group.as_deref().filter(|_| list.total > 0) {
        Some(group) => arrange("split", [results, group::controls(group, tokens, context)]),
        None => results,
    };
    let parts = [
        heading("Tokens", lead, add()),
        location.search_box("Search by label, group or id", &list.search),
        when(!tokens.groups.is_empty(), || groups(tokens)),
        results,
    ];
    Page::new("Tokens", Section::Tokens, parts)
}

/// The form that adds one token.
pub fn new(choices: &NodeChoices, context: &PageContext) -> Page {
    let form = Form::new(context, PATH);
    let label = form.field("label", "Label").hint("Who or what it is for, such as “My phone”.");
    let form =
        form.primary("Create token", [label.required().text(), limits(&form, choices, None)]);
    creation("Create a token", "You get a link and a QR code that set up a device.", form)
}

/// The form that adds a token for each of several names.
pub fn new_group(choices: &NodeChoices, context: &PageContext) -> Page {
    let form = Form::new(context, "/portal/groups");
    let fields = [
        form.field("group", "Group")
            .hint("Such as “Juniors, spring term”. An existing group is added to.")
            .required()
            .text(),
        form.field("names", "Names")
            .hint("One a line, up to 200. Columns pasted from a spreadsheet are fine.")
            .required()
            .lines(),
        limits(&form, choices, None),
    ];
    let lead = "Each name gets its own token, ready to print or export.";
    creation("Create tokens for a class", lead, form.primary("Create tokens", fields))
}

fn creation(title: &str, lead: &str, form: Html) -> Page {
    let parts = [back(PATH, "Tokens"), heading(title, lead, []), arrange("card medium", [form])];
    Page::new(title, Section::Tokens, parts)
}

fn groups(tokens: &Tokens) -> Html {
    let current = tokens.group.as_deref();
    let unlisted = tokens.group.iter().filter(|group| !tokens.groups.contains(group));
    let groups = unlisted
        .chain(&tokens.groups)
        .map(|group| (group.as_str(), group_address(group), current == Some(group)));
    tabs("pills", "Groups", [("All", PATH.to_owned(), current.is_none())].into_iter().chain(groups))
}

fn row(token: &TokenSummary) -> [Html; 5] {
    let subtitle = token.group.as_deref().map_or_else(|| code(&token.id), name);
    let nodes = match &token.nodes[..] {
        [] => None,
        [node] => Some(name(&node.name)),
        nodes => Some(text(plural(nodes.len(), "node"))),
    };
    let reach = match nodes {
        Some(nodes) => all([nodes, when(token.pool, || small(text("then the pool")))]),
        None => text(if token.pool { "The pool" } else { "Nothing" }),
    };
    let expiry = token.expires_at.map(|at| small(text(format!("Until {}", date(at)))));
    [
        all([link(&format!("{PATH}/{}", token.id), &token.label), small(subtitle)]),
        all([state(token.state), all(expiry)]),
        reach,
        text(count(token.usage.searches)),
        text(duration(token.usage.thread_ms)),
    ]
}
