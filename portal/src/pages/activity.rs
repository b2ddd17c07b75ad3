//! Who is using the hub, for an administrator.

use super::admin;
use crate::{
    Page, PageContext,
    model::{
        ActiveSearch, ActiveSearches, BlockedGuest, HeaviestUser, HeaviestUsers, Named, Paged,
    },
    ui::{
        Form, Html, all,
        format::{address, count, duration, plural},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

/// What runs and waits. It is not live, since its rows would move under their buttons.
pub fn searches(searches: &ActiveSearches, context: &PageContext) -> Page {
    let (location, list) = (ListLocation::at("/portal/admin/searches"), &searches.list);
    let row = |search: &ActiveSearch| {
        let token = search.token.as_deref().map(|id| small(all([text("Token "), code(id)])));
        let state = match &search.node {
            Some(node) => all([dot(Tone::Good, "Running"), small(name(&node.name))]),
            None => dot(Tone::Warn, "Waiting"),
        };
        let end = Form::new(context, format!("{}/{}/end", location.path, search.id)).button("End");
        [
            all([user(search.operator.as_ref(), search.guest.as_deref()), all(token)]),
            state,
            all([name(&search.engine), small(text(&search.kind))]),
            text(duration(search.age_ms)),
            arrange("actions", [all(search.guest.as_deref().map(|id| block(id, context))), end]),
        ]
    };
    let columns = [
        TableColumn::Text("For"),
        TableColumn::Text("State"),
        TableColumn::WideText("Engine"),
        TableColumn::WideNumber("Age"),
        TableColumn::Actions,
    ];
    let results = if list.total == 0 && list.search.is_empty() {
        empty(
            "Nothing is being searched",
            "Searches appear here with who asked, but never the position.",
            [],
        )
    } else {
        let results = location.results(list, table(columns, list.items.iter().map(row)));
        all([location.search_box("Search by name, id or engine", &list.search), results])
    };
    let summary = format!(
        "{} running and {} waiting when you opened this page.",
        count(searches.running),
        count(searches.waiting)
    );
    let again = button_link(&address(location.path, &[("search", &list.search)]), "Refresh");
    let silent = when(searches.silent_hubs > 0, || {
        note(
            Tone::Warn,
            &format!(
                "This leaves out {} that did not answer.",
                plural(searches.silent_hubs, "hub")
            ),
        )
    });
    admin::page(
        "Searches",
        [arrange("row", [quiet(&summary), arrange("push", [again])]), silent, results],
    )
}

/// The heaviest users.
pub fn heaviest(heaviest: &HeaviestUsers, context: &PageContext) -> Page {
    let row = |entry: &HeaviestUser| {
        let action = match entry.guest.as_deref() {
            Some(_) if entry.blocked => badge(Tone::Bad, "Blocked"),
            guest => all(guest.map(|id| block(id, context))),
        };
        [
            user(entry.operator.as_ref(), entry.guest.as_deref()),
            text(duration(entry.usage.pool_ms)),
            text(duration(entry.usage.thread_ms)),
            text(count(entry.usage.searches)),
            arrange("actions", [action]),
        ]
    };
    let columns = [
        TableColumn::Text("Who"),
        TableColumn::Number("Pool time"),
        TableColumn::WideNumber("All CPU time"),
        TableColumn::WideNumber("Searches"),
        TableColumn::Actions,
    ];
    let periods = [("Today", 1), ("7 days", 7), ("30 days", 30)].into_iter();
    let periods = periods.map(|(text, days)| {
        (text, format!("/portal/admin/usage?days={days}"), days == heaviest.days)
    });
    let users = match &heaviest.users[..] {
        [] => empty("No usage", "Nobody has searched in this time.", []),
        users => table(columns, users.iter().map(row)),
    };
    let scope = small(text(
        "The 50 heaviest users. Days are in UTC, and a guest's usage is kept only for the day.",
    ));
    admin::page("Usage", [tabs("pills", "Period", periods), users, scope])
}

/// The guests that are blocked.
pub fn blocked_guests(guests: &Paged<BlockedGuest>, context: &PageContext) -> Page {
    let location = ListLocation::at("/portal/admin/guests");
    if guests.total == 0 && guests.search.is_empty() {
        let help =
            "Block one under Searches or Usage. Their address then needs a token to analyse.";
        return admin::page("Guests", [empty("No guest is blocked", help, [])]);
    }
    let row = |guest: &BlockedGuest| {
        let unblock = Form::new(context, format!("{}/{}/unblock", location.path, guest.id));
        [code(&guest.id), moment(guest.blocked_at), unblock.button("Unblock")]
    };
    let columns = [TableColumn::Text("Guest"), TableColumn::Text("Blocked"), TableColumn::Actions];
    let results = location.results(guests, table(columns, guests.items.iter().map(row)));
    admin::page(
        "Guests",
        [location.search_box("Search by hashed address", &guests.search), results],
    )
}

fn user(operator: Option<&Named>, guest: Option<&str>) -> Html {
    match (operator, guest) {
        (Some(operator), _) => {
            link(&format!("/portal/admin/operators/{}", operator.id), &operator.name)
        }
        (_, Some(guest)) => all([text("Guest"), small(code(guest))]),
        _ => text("The shared token"),
    }
}

fn block(guest: &str, context: &PageContext) -> Html {
    Form::new(context, format!("/portal/admin/guests/{guest}/block")).button("Block")
}
