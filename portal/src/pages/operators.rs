//! Operators, for an administrator.

use super::{admin, node::convictions};
use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{Operator, OperatorDetail, Paged},
    ui::{
        Form, Html, Section, all, chart,
        format::{address, count, date},
        table::{ListLocation, TableColumn, table},
        when,
        widgets::*,
    },
};

const PATH: &str = "/portal/admin/operators";

/// Every operator.
pub fn list(operators: &Paged<Operator>, _: &PageContext) -> Page {
    let row = |operator: &Operator| {
        [
            all([
                link(&format!("{PATH}/{}", operator.id), &operator.name),
                small(code(&operator.id)),
            ]),
            badges(operator),
            text(count(operator.nodes)),
            text(count(operator.tokens)),
            text(date(operator.created_at)),
        ]
    };
    let columns = [
        TableColumn::Text(t("operator")),
        TableColumn::Text(t("status")),
        TableColumn::Number(t("nodes")),
        TableColumn::WideNumber(t("tokens")),
        TableColumn::WideNumber(t("joined")),
    ];
    let location = ListLocation::at(PATH);
    let results = location.results(operators, table(columns, operators.items.iter().map(row)));
    admin::page(
        t("operators"),
        [location.search_box(t("search-by-name-or"), &operators.search), results],
    )
}

/// One operator, with an administrator's controls.
pub fn detail(detail: &OperatorDetail, context: &PageContext) -> Page {
    let operator = &detail.operator;
    let about = |path| address(path, &[("search", &operator.id)]);
    let facts = facts([
        (
            t("nodes"),
            Some(link(
                &about("/portal/admin/nodes"),
                &fill!("count-nodes", count = operator.nodes),
            )),
        ),
        (t("tokens"), Some(text(count(operator.tokens)))),
        (t("lichess-account"), detail.lichess.as_deref().map(name)),
        (t("password"), Some(text(if detail.has_password { t("set") } else { t("none") }))),
        (t("joined"), Some(text(date(operator.created_at)))),
        (t("id"), Some(code(&operator.id))),
    ]);
    let form = Form::new(context, format!("{PATH}/{}/budget", operator.id));
    let minutes = form.field("dailyMinutes", t("minutes-a-day")).hint(t("empty-the-hubs-default"));
    let budget = form.plain(t("set-budget"), [minutes.initial(detail.budget_minutes).number()]);
    let main = [
        card(t("status"), [badges(operator), facts]),
        card(t("pool-time"), [chart::budget(&detail.budget), budget]),
        convictions(&detail.convictions, Some(context)),
    ];
    let parts = [
        back(PATH, t("operators")),
        heading(
            &operator.name,
            "",
            [button_link(&about("/portal/admin/log"), t("show-in-the-log"))],
        ),
        arrange("split", [arrange("stack", main), controls(operator, context)]),
    ];
    Page::new(&operator.name, Section::Admin, parts)
}

fn badges(operator: &Operator) -> Html {
    let badges = [
        if operator.disabled {
            dot(Tone::Bad, t("disabled"))
        } else {
            dot(Tone::Good, t("active"))
        },
        when(operator.admin, || badge(Tone::Info, t("administrator"))),
        when(operator.banned, || badge(Tone::Bad, t("banned"))),
        when(operator.strikes > 0, || {
            badge(Tone::Warn, &fill!("count-strikes", count = operator.strikes))
        }),
    ];
    arrange("row", badges)
}

fn controls(operator: &Operator, context: &PageContext) -> Html {
    let control = |action: &str, summary, button, consequence| {
        let form = Form::new(context, format!("{PATH}/{}/{action}", operator.id));
        form.confirm(summary, consequence, button, [])
    };
    let reset = Form::new(context, format!("{PATH}/{}/reset-link", operator.id));
    let consequence = t("whoever-opens-the-link");
    let controls = [
        reset.confirm(t("reset-their-password"), consequence, t("create-reset-link"), []),
        match operator.admin {
            true => {
                control("demote", t("demote-them"), t("demote-operator"), t("they-stop-being-an"))
            }
            false => control(
                "promote",
                t("promote-them"),
                t("promote-operator"),
                t("they-become-an-administrator"),
            ),
        },
        match operator.banned {
            true => {
                control("unban", t("unban-them"), t("unban-operator"), t("their-nodes-may-rejoin"))
            }
            false => control("ban", t("ban-them"), t("ban-operator"), t("all-their-nodes-new")),
        },
        match operator.disabled {
            true => {
                control("enable", t("enable-them"), t("enable-operator"), t("they-can-sign-in"))
            }
            false => control(
                "disable",
                t("disable-them"),
                t("disable-operator"),
                t("they-are-locked-out"),
            ),
        },
    ];
    card(t("access"), controls)
}
