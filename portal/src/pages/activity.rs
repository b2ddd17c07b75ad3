//! Who is using the hub, for an administrator.

use super::admin;
use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{
        ActiveSearch, ActiveSearches, BlockedGuest, HeaviestUser, HeaviestUsers, Named, Paged,
    },
    ui::{
        Form, Html, all,
        format::{address, count, duration},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

/// What runs and waits. It is not live, since its rows would move under their buttons.
pub fn searches(searches: &ActiveSearches, context: &PageContext) -> Page {
    let (location, list) = (ListLocation::at("/portal/admin/searches"), &searches.list);
    let row = |search: &ActiveSearch| {
        let token =
            search.token.as_deref().map(|id| small(all([text(t("token")), text(" "), code(id)])));
        let state = match &search.node {
            Some(node) => all([dot(Tone::Good, t("running")), small(name(&node.name))]),
            None => dot(Tone::Warn, t("waiting")),
        };
        let end =
            Form::new(context, format!("{}/{}/end", location.path, search.id)).button(t("end"));
        [
            all([user(search.operator.as_ref(), search.guest.as_deref()), all(token)]),
            state,
            all([name(&search.engine), small(text(&search.kind))]),
            text(duration(search.age_ms)),
            arrange("actions", [all(search.guest.as_deref().map(|id| block(id, context))), end]),
        ]
    };
    let columns = [
        TableColumn::Text(t("for")),
        TableColumn::Text(t("state")),
        TableColumn::WideText(t("engine")),
        TableColumn::WideNumber(t("age")),
        TableColumn::Actions,
    ];
    let results = if list.total == 0 && list.search.is_empty() {
        empty(t("nothing-is-being-searched"), t("searches-appear-here-with"), [])
    } else {
        let results = location.results(list, table(columns, list.items.iter().map(row)));
        all([location.search_box(t("search-by-name-id"), &list.search), results])
    };
    let summary = fill!(
        "running-running-and-waiting",
        running = searches.running,
        waiting = searches.waiting
    );
    let again = button_link(&address(location.path, &[("search", &list.search)]), t("refresh"));
    let silent = when(searches.silent_hubs > 0, || {
        note(Tone::Warn, &fill!("silent-hubs", count = searches.silent_hubs))
    });
    admin::page(
        t("searches"),
        [arrange("row", [quiet(&summary), arrange("push", [again])]), silent, results],
    )
}

/// The heaviest users.
pub fn heaviest(heaviest: &HeaviestUsers, context: &PageContext) -> Page {
    let row = |entry: &HeaviestUser| {
        let action = match entry.guest.as_deref() {
            Some(_) if entry.blocked => badge(Tone::Bad, t("blocked")),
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
        TableColumn::Text(t("who")),
        TableColumn::Number(t("pool-time")),
        TableColumn::WideNumber(t("all-cpu-time")),
        TableColumn::WideNumber(t("searches")),
        TableColumn::Actions,
    ];
    let periods = [(t("today"), 1), (t("days-7"), 7), (t("days-30"), 30)].into_iter();
    let periods = periods.map(|(text, days)| {
        (text, format!("/portal/admin/usage?days={days}"), days == heaviest.days)
    });
    let users = match &heaviest.users[..] {
        [] => empty(t("no-usage"), t("nobody-has-searched-in"), []),
        users => table(columns, users.iter().map(row)),
    };
    let scope = small(text(t("the-50-heaviest-users")));
    admin::page(t("usage"), [tabs("pills", t("period"), periods), users, scope])
}

/// The guests that are blocked.
pub fn blocked_guests(guests: &Paged<BlockedGuest>, context: &PageContext) -> Page {
    let location = ListLocation::at("/portal/admin/guests");
    if guests.total == 0 && guests.search.is_empty() {
        let help = t("block-one-under-searches");
        return admin::page(t("guests"), [empty(t("no-guest-is-blocked"), help, [])]);
    }
    let row = |guest: &BlockedGuest| {
        let unblock = Form::new(context, format!("{}/{}/unblock", location.path, guest.id));
        [code(&guest.id), moment(guest.blocked_at), unblock.button(t("unblock"))]
    };
    let columns =
        [TableColumn::Text(t("guest")), TableColumn::Text(t("blocked")), TableColumn::Actions];
    let results = location.results(guests, table(columns, guests.items.iter().map(row)));
    admin::page(
        t("guests"),
        [location.search_box(t("search-by-hashed-address"), &guests.search), results],
    )
}

fn user(operator: Option<&Named>, guest: Option<&str>) -> Html {
    match (operator, guest) {
        (Some(operator), _) => {
            link(&format!("/portal/admin/operators/{}", operator.id), &operator.name)
        }
        (_, Some(guest)) => all([text(t("guest")), small(code(guest))]),
        _ => text(t("the-shared-token")),
    }
}

fn block(guest: &str, context: &PageContext) -> Html {
    Form::new(context, format!("/portal/admin/guests/{guest}/block")).button(t("block"))
}
