//! The list of player tokens, and the forms that add them.

use super::{
    group,
    token::{group_address, limits, state},
};
use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{NodeChoices, TokenSummary, Tokens},
    ui::{
        Form, Html, Section, all,
        format::{count, date, duration},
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
            button_link("/portal/groups/new", t("create-for-a-class")),
            primary_link("/portal/tokens/new", t("create-token")),
        ]
    };
    let lead = t("a-token-lets-one");
    if list.total == 0 && list.search.is_empty() && group.is_none() {
        let help = t("make-one-for-yourself");
        let parts = [heading(t("tokens"), lead, []), empty(t("no-tokens-yet"), help, add())];
        return Page::new(t("tokens"), Section::Tokens, parts);
    }
    let columns = [
        TableColumn::Text(t("token")),
        TableColumn::Text(t("status")),
        TableColumn::WideText(t("may-use")),
        TableColumn::WideNumber(t("searches")),
        TableColumn::Number(t("cpu-time")),
    ];
    let location = ListLocation { path: PATH, group: group.as_deref().unwrap_or_default() };
    let results =
        live("tokens", [location.results(list, table(columns, list.items.iter().map(row)))]);
    let results = match group.as_deref().filter(|_| list.total > 0) {
        Some(group) => arrange("split", [results, group::controls(group, tokens, context)]),
        None => results,
    };
    let parts = [
        heading(t("tokens"), lead, add()),
        location.search_box(t("search-by-label-group"), &list.search),
        when(!tokens.groups.is_empty(), || groups(tokens)),
        results,
        when(list.total > 0, || ladder(tokens, context)),
    ];
    Page::new(t("tokens"), Section::Tokens, parts)
}

/// The form that adds one token.
pub fn new(choices: &NodeChoices, context: &PageContext) -> Page {
    let form = Form::new(context, PATH);
    let label = form.field("label", t("label")).hint(t("who-or-what-it"));
    let form =
        form.primary(t("create-token"), [label.required().text(), limits(&form, choices, None)]);
    creation(t("create-a-token"), t("you-get-a-link"), form)
}

/// The form that adds a token for each of several names.
pub fn new_group(choices: &NodeChoices, context: &PageContext) -> Page {
    let form = Form::new(context, "/portal/groups");
    let fields = [
        form.field("group", t("group")).hint(t("such-as-juniors-spring")).required().text(),
        form.field("names", t("names")).hint(t("one-a-line-up")).required().lines(),
        limits(&form, choices, None),
    ];
    let lead = t("each-name-gets-its");
    creation(t("create-tokens-for-a"), lead, form.primary(t("create-tokens"), fields))
}

fn ladder(Tokens { group, ladder, .. }: &Tokens, context: &PageContext) -> Html {
    let form = Form::new(context, "/portal/ladder");
    let lead = match group {
        Some(_) => t("on-a-ladder-this"),
        None => t("on-a-ladder-the"),
    };
    let group = all(group.as_ref().map(|group| form.hidden("group", group)));
    let form = match ladder {
        true => form.plain(t("take-the-ladder-down"), [group]),
        false => form.plain(t("keep-a-ladder"), [group, form.hidden("ladder", "true")]),
    };
    card(t("ladder"), [quiet(lead), form])
}

fn creation(title: &str, lead: &str, form: Html) -> Page {
    let parts = [back(PATH, t("tokens")), heading(title, lead, []), arrange("card medium", [form])];
    Page::new(title, Section::Tokens, parts)
}

fn groups(tokens: &Tokens) -> Html {
    let current = tokens.group.as_deref();
    let unlisted = tokens.group.iter().filter(|group| !tokens.groups.contains(group));
    let groups = unlisted
        .chain(&tokens.groups)
        .map(|group| (group.as_str(), group_address(group), current == Some(group)));
    tabs(
        "pills",
        t("groups"),
        [(t("all"), PATH.to_owned(), current.is_none())].into_iter().chain(groups),
    )
}

fn row(token: &TokenSummary) -> [Html; 5] {
    let subtitle = token.group.as_deref().map_or_else(|| code(&token.id), name);
    let nodes = match &token.nodes[..] {
        [] => None,
        [node] => Some(name(&node.name)),
        nodes => Some(text(fill!("count-nodes", count = nodes.len()))),
    };
    let reach = match nodes {
        Some(nodes) => all([nodes, when(token.pool, || small(text(t("then-the-pool"))))]),
        None => text(if token.pool { t("the-pool") } else { t("nothing") }),
    };
    let expiry = token.expires_at.map(|at| small(text(fill!("until-date", date = date(at)))));
    [
        all([link(&format!("{PATH}/{}", token.id), &token.label), small(subtitle)]),
        all([state(token.state), all(expiry)]),
        reach,
        text(count(token.usage.searches)),
        text(duration(token.usage.thread_ms)),
    ]
}
