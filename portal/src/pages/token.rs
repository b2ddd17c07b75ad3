//! One player token.

use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{NodeChoices, TokenDetail, TokenState, TokenSummary},
    ui::{
        Form, Html, Section, all, chart,
        format::{address, date},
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
        (t("state"), Some(state(token.state))),
        (t("group"), token.group.as_deref().map(group)),
        (t("last-day"), token.expires_at.map(|at| text(date(at)))),
        (t("created"), Some(text(date(token.created_at)))),
        (t("id"), Some(code(&token.id))),
    ]);
    let main = [
        live("usage", [card(t("usage"), [chart::usage(token.usage, &detail.days)])]),
        when(in_use, || settings(detail, context)),
    ];
    let side = [card(t("status"), [facts]), access(token, context)];
    let parts = [
        back("/portal/tokens", t("tokens")),
        heading(&token.label, "", []),
        when(token.state == TokenState::Stranded, || note(Tone::Warn, t("its-nodes-are-revoked"))),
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
        TokenState::Active => dot(Tone::Good, t("active")),
        TokenState::Expired => dot(Tone::Plain, t("expired")),
        TokenState::Stranded => dot(Tone::Warn, t("no-node")),
        TokenState::Revoked => dot(Tone::Bad, t("revoked")),
    }
}

/// The fields that say what a token may use, filled in from `token` if it exists already.
pub(super) fn limits(form: &Form, choices: &NodeChoices, token: Option<&TokenSummary>) -> Html {
    let offered = choices.offered.iter();
    let offered = offered.map(|node| (&*node.id, &*node.name, choices.chosen.contains(&node.id)));
    let nodes = when(!choices.offered.is_empty(), || {
        form.field("nodes", t("your-nodes-that-it")).choices(offered)
    });
    let others = fill!("nodes-not-listed", count = choices.others);
    let others = when(choices.others > 0, || {
        form.field("moreNodes", t("more-nodes-by-id")).hint(&others).text()
    });
    let pool = form
        .field("pool", t("use-the-pool-when"))
        .hint(t("this-spends-your-pool"))
        .checkbox(token.map_or(choices.offered.is_empty(), |token| token.pool));
    let last_day = token.and_then(|token| token.expires_at).map(|at| at.strftime("%F"));
    let caps = [
        form.field("lastDay", t("last-day")).hint(t("in-utc-empty-no")).initial(last_day).date(),
        form.field("maxThreads", t("threads-a-search"))
            .hint(t("empty-the-nodes-limit"))
            .initial(token.and_then(|token| token.max_threads))
            .number(),
        form.field("dailyMinutes", t("cpu-minutes-a-day"))
            .hint(t("empty-no-limit"))
            .initial(token.and_then(|token| token.daily_minutes))
            .number(),
    ];
    let origin = form
        .field("origin", t("only-for-this-site"))
        .hint(t("such-as-https-chess"))
        .initial(token.and_then(|token| token.origin.as_ref()))
        .text();
    all([nodes, others, pool, arrange("fields", caps), origin])
}

fn settings(TokenDetail { token, choices, .. }: &TokenDetail, context: &PageContext) -> Html {
    let form = Form::new(context, format!("/portal/tokens/{}", token.id));
    let names = [
        form.field("label", t("label")).initial(Some(&token.label)).required().text(),
        form.field("group", t("group")).initial(token.group.as_ref()).text(),
    ];
    card(
        t("settings"),
        [form.plain(t("save"), [arrange("fields", names), limits(&form, choices, Some(token))])],
    )
}

fn access(token: &TokenSummary, context: &PageContext) -> Html {
    let form = |action| Form::new(context, format!("/portal/tokens/{}/{action}", token.id));
    let reissue = t("you-get-a-new-link");
    let revoke = t("it-stops-at-once");
    let delete = t("it-stops-at-once-and");
    let in_use = token.state != TokenState::Revoked;
    let actions = [
        when(in_use, || {
            form("reissue").confirm(t("lost-reissue-it"), reissue, t("reissue-token"), [])
        }),
        when(in_use, || form("revoke").confirm(t("revoke-it"), revoke, t("revoke-token"), [])),
        form("delete").confirm(t("delete-it"), delete, t("delete-token"), []),
    ];
    card(t("access"), actions)
}
