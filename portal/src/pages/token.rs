//! One player token.

use crate::{
    Page, PageContext,
    model::{NodeChoices, TokenDetail, TokenState, TokenSummary},
    ui::{
        Form, Html, Section, all, chart,
        format::{address, date, plural},
        when,
        widgets::*,
    },
};

/// A token's usage and settings.
pub fn detail(detail: &TokenDetail, context: &PageContext) -> Page {
    let token = &detail.token;
    let in_use = token.state != TokenState::Revoked;
    let group = |group: &str| link(&group_address(group), group);
    let facts = facts([
        ("State", Some(state(token.state))),
        ("Group", token.group.as_deref().map(group)),
        ("Last day", token.expires_at.map(|at| text(date(at)))),
        ("Created", Some(text(date(token.created_at)))),
        ("Id", Some(code(&token.id))),
    ]);
    let main = [
        live("usage", [card("Usage", [chart::usage(token.usage, &detail.days)])]),
        when(in_use, || settings(detail, context)),
    ];
    let side = [card("Status", [facts]), access(token, context)];
    let parts = [
        back("/portal/tokens", "Tokens"),
        heading(&token.label, "", []),
        when(token.state == TokenState::Stranded, || {
            note(
                Tone::Warn,
                "Its nodes are revoked or deleted. It works again once you give it a node or the pool.",
            )
        }),
        arrange("split", [arrange("stack", main), arrange("stack", side)]),
    ];
    Page::new(&token.label, Section::Tokens, parts)
}

/// Where a group's tokens are listed.
pub fn group_address(group: &str) -> String {
    address("/portal/tokens", &[("group", group)])
}

pub(super) fn state(state: TokenState) -> Html {
    match state {
        TokenState::Active => dot(Tone::Good, "Active"),
        TokenState::Expired => dot(Tone::Plain, "Expired"),
        TokenState::Stranded => dot(Tone::Warn, "No node"),
        TokenState::Revoked => dot(Tone::Bad, "Revoked"),
    }
}

/// The fields that say what a token may use, filled in from `token` if it exists already.
pub(super) fn limits(form: &Form, choices: &NodeChoices, token: Option<&TokenSummary>) -> Html {
    let offered = choices.offered.iter();
    let offered = offered.map(|node| (&*node.id, &*node.name, choices.chosen.contains(&node.id)));
    let nodes = when(!choices.offered.is_empty(), || {
        form.field("nodes", "Your nodes that it may use").choices(offered)
    });
    let others = format!(
        "You have {} not listed above. Separate ids with spaces.",
        plural(choices.others, "node")
    );
    let others = when(choices.others > 0, || {
        form.field("moreNodes", "More nodes, by id").hint(&others).text()
    });
    let pool = form
        .field("pool", "Use the pool when none of its nodes can serve")
        .hint("This spends your pool time, and volunteers' nodes see the positions.")
        .checkbox(token.map_or(choices.offered.is_empty(), |token| token.pool));
    let last_day = token.and_then(|token| token.expires_at).map(|at| at.strftime("%F"));
    let caps = [
        form.field("lastDay", "Last day").hint("In UTC. Empty: no end.").initial(last_day).date(),
        form.field("maxThreads", "Threads a search")
            .hint("Empty: the node's limit.")
            .initial(token.and_then(|token| token.max_threads))
            .number(),
        form.field("dailyMinutes", "CPU minutes a day")
            .hint("Empty: no limit.")
            .initial(token.and_then(|token| token.daily_minutes))
            .number(),
    ];
    let origin = form
        .field("origin", "Only for this site")
        .hint("Such as https://chess.example.org, for a token in that site's pages. Empty: any.")
        .initial(token.and_then(|token| token.origin.as_ref()))
        .text();
    all([nodes, others, pool, arrange("fields", caps), origin])
}

fn settings(TokenDetail { token, choices, .. }: &TokenDetail, context: &PageContext) -> Html {
    let form = Form::new(context, format!("/portal/tokens/{}", token.id));
    let names = [
        form.field("label", "Label").initial(Some(&token.label)).required().text(),
        form.field("group", "Group").initial(token.group.as_ref()).text(),
    ];
    card(
        "Settings",
        [form.plain("Save", [arrange("fields", names), limits(&form, choices, Some(token))])],
    )
}

fn access(token: &TokenSummary, context: &PageContext) -> Html {
    let form = |action| Form::new(context, format!("/portal/tokens/{}/{action}", token.id));
    let reissue =
        "You get a new link and QR code, and the old ones stop at once. Settings and usage stay.";
    let revoke = "It stops at once and for good, even in the middle of a search. Its usage stays.";
    let delete = "It stops at once, and its usage, jobs and games are deleted.";
    let in_use = token.state != TokenState::Revoked;
    let actions = [
        when(in_use, || form("reissue").confirm("Lost? Reissue it", reissue, "Reissue token", [])),
        when(in_use, || form("revoke").confirm("Revoke it", revoke, "Revoke token", [])),
        form("delete").confirm("Delete it", delete, "Delete token", []),
    ];
    card("Access", actions)
}
