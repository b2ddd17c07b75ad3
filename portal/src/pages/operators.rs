//! Operators, for an administrator.

use super::{admin, node::convictions};
use crate::{
    Page, PageContext,
    model::{Operator, OperatorDetail, Paged},
    ui::{
        Form, Html, Section, all, chart,
        format::{address, count, date, plural},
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
        TableColumn::Text("Operator"),
        TableColumn::Text("Status"),
        TableColumn::Number("Nodes"),
        TableColumn::WideNumber("Tokens"),
        TableColumn::WideNumber("Joined"),
    ];
    let location = ListLocation::at(PATH);
    let results = location.results(operators, table(columns, operators.items.iter().map(row)));
    admin::page(
        "Operators",
        [location.search_box("Search by name or id", &operators.search), results],
    )
}

/// One operator, with an administrator's controls.
pub fn detail(detail: &OperatorDetail, context: &PageContext) -> Page {
    let operator = &detail.operator;
    let about = |path| address(path, &[("search", &operator.id)]);
    let facts = facts([
        ("Nodes", Some(link(&about("/portal/admin/nodes"), &plural(operator.nodes, "node")))),
        ("Tokens", Some(text(count(operator.tokens)))),
        ("Lichess account", detail.lichess.as_deref().map(name)),
        ("Password", Some(text(if detail.has_password { "Set" } else { "None" }))),
        ("Joined", Some(text(date(operator.created_at)))),
        ("Id", Some(code(&operator.id))),
    ]);
    let form = Form::new(context, format!("{PATH}/{}/budget", operator.id));
    let minutes = form.field("dailyMinutes", "Minutes a day").hint("Empty: the hub's default.");
    let budget = form.plain("Set budget", [minutes.initial(detail.budget_minutes).number()]);
    let main = [
        card("Status", [badges(operator), facts]),
        card("Pool time", [chart::budget(&detail.budget), budget]),
        convictions(&detail.convictions, Some(context)),
    ];
    let parts = [
        back(PATH, "Operators"),
        heading(&operator.name, "", [button_link(&about("/portal/admin/log"), "Show in the log")]),
        arrange("split", [arrange("stack", main), controls(operator, context)]),
    ];
    Page::new(&operator.name, Section::Admin, parts)
}

fn badges(operator: &Operator) -> Html {
    let badges = [
        if operator.disabled { dot(Tone::Bad, "Disabled") } else { dot(Tone::Good, "Active") },
        when(operator.admin, || badge(Tone::Info, "Administrator")),
        when(operator.banned, || badge(Tone::Bad, "Banned")),
        when(operator.strikes > 0, || {
            badge(Tone::Warn, &plural(operator.strikes as usize, "strike"))
        }),
    ];
    arrange("row", badges)
}

fn controls(operator: &Operator, context: &PageContext) -> Html {
    let control = |action: &str, verb: &str, consequence| {
        let form = Form::new(context, format!("{PATH}/{}/{action}", operator.id));
        form.confirm(&format!("{verb} them"), consequence, &format!("{verb} operator"), [])
    };
    let reset = Form::new(context, format!("{PATH}/{}/reset-link", operator.id));
    let consequence =
        "Whoever opens the link within a day can set their password and sign in as them.";
    let controls = [
        reset.confirm("Reset their password", consequence, "Create reset link", []),
        match operator.admin {
            true => control("demote", "Demote", "They stop being an administrator."),
            false => control("promote", "Promote", "They become an administrator, like you."),
        },
        match operator.banned {
            true => control(
                "unban",
                "Unban",
                "Their nodes may rejoin the pool, and their convictions are undone.",
            ),
            false => control(
                "ban",
                "Ban",
                "All their nodes, new ones too, leave the pool. Private use goes on.",
            ),
        },
        match operator.disabled {
            true => control(
                "enable",
                "Enable",
                "They can sign in again, and their nodes and tokens work.",
            ),
            false => control(
                "disable",
                "Disable",
                "They are locked out, their tokens stop at once, and their nodes wait until you enable them.",
            ),
        },
    ];
    card("Access", controls)
}
