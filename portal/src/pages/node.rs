//! One node, for its owner and for an administrator.

use leptos::prelude::*;

use super::{
    install,
    nodes::{badges, pool_switch, state},
};
use crate::{
    Page, PageContext,
    language::{fill, relayed, t},
    model::{
        Contribution, ConvictionDetail, EngineSummary, LiveNode, NodeDetail, NodeState,
        NodeSummary, StandingSummary,
    },
    ui::{
        Form, Html, IntoHtml, Section, all, chart,
        format::{count, date, duration, large},
        table::{TableColumn, table},
        when,
        widgets::*,
    },
};

/// A node with its owner's controls.
pub fn own(detail: &NodeDetail, context: &PageContext) -> Page {
    let node = &detail.node;
    let in_use = node.state != NodeState::Revoked;
    let new_token = format!("/portal/tokens/new?node={}", node.id);
    let actions = [when(in_use, || primary_link(&new_token, t("create-a-token-for")))];
    let controls = [when(in_use, || settings(node, context)), access(node, context)];
    let convictions = convictions(&detail.convictions, None);
    let parts = [
        back("/portal/nodes", t("nodes")),
        heading(&node.name, "", actions),
        body(detail, convictions, all(controls)),
        view! { <div hidden>{install::connection(node)}</div> }.html(),
    ];
    Page::new(&node.name, Section::Nodes, parts)
}

/// A node with an administrator's controls.
pub fn administered(detail: &NodeDetail, context: &PageContext) -> Page {
    let node = &detail.node;
    let owner = node.operator.as_ref();
    let owner =
        owner.map(|owner| link(&format!("/portal/admin/operators/{}", owner.id), &owner.name));
    let controls = match node.operator {
        Some(_) => sanctions(detail, context),
        None => card(t("built-in"), [quiet(t("the-hubs-own-node"))]),
    };
    let parts = [
        back("/portal/admin/nodes", t("all-nodes")),
        heading(&node.name, "", owner.map(|owner| all([small(text(t("operator"))), owner]))),
        body(detail, convictions(&detail.convictions, Some(context)), controls),
    ];
    Page::new(&node.name, Section::Admin, parts)
}

fn body(detail: &NodeDetail, convictions: Html, controls: Html) -> Html {
    let node = &detail.node;
    let engines = all(node.live.as_ref().map(engines));
    let usage =
        card(t("what-it-has-done"), [shares(detail), chart::usage(node.usage, &detail.days)]);
    let main = arrange(
        "stack",
        [live("status", [status(detail)]), convictions, live("work", [engines, usage])],
    );
    arrange("split", [main, arrange("stack", [controls])])
}

fn shares(detail: &NodeDetail) -> Html {
    let (usage, Contribution { games, positions, checked }) =
        (&detail.node.usage, &detail.contribution);
    let helped = (*positions > 0)
        .then(|| text(fill!("games-and-positions", games = games, positions = positions)));
    let checked = (checked * 100)
        .checked_div(*positions)
        .map(|percent| text(fill!("percent-of-those-positions", percent = percent)));
    let private_ms = usage.thread_ms.saturating_sub(usage.pool_ms);
    facts([
        (t("given-to-the-pool"), Some(text(duration(usage.pool_ms)))),
        (t("helped-others-with"), helped),
        (t("checked-or-trusted"), checked),
        (t("used-privately"), Some(text(duration(private_ms)))),
    ])
}

fn status(detail: &NodeDetail) -> Html {
    let node = &detail.node;
    let live = node.live.as_ref();
    let standing = match node.standing {
        StandingSummary::Probation => t("on-probation"),
        StandingSummary::Good => t("good"),
        StandingSummary::Suspended => t("suspended"),
        StandingSummary::Banned => t("banned"),
    };
    let load = |live: &LiveNode| {
        fill!("load-on-cores", busy = live.busy, slots = live.slots, cores = live.cores)
    };
    let ends = &detail.old_tokens_expire_at;
    let facts = facts([
        (
            t("pool"),
            live.filter(|_| !is_sanctioned(node)).map(|live| text(relayed(&live.pool_reason))),
        ),
        (t("standing"), Some(text(format!("{standing}. {}", relayed(&detail.standing_reason))))),
        (t("load"), live.map(|live| text(load(live)))),
        (t("version"), live.map(|live| name(&live.version))),
        (t("last-contact"), node.last_seen_at.map(moment)),
        (
            if ends.len() == 1 { t("old-token-ends") } else { t("old-tokens-end") },
            (!ends.is_empty()).then(|| arrange("field", ends.iter().copied().map(moment))),
        ),
        (t("added"), Some(text(date(detail.created_at)))),
        (t("id"), Some(code(&node.id))),
    ]);
    let summary = arrange("row", [state(node.state), all(badges(node))]);
    card(t("status"), [summary, advice(detail), facts])
}

fn is_sanctioned(node: &NodeSummary) -> bool {
    matches!(node.standing, StandingSummary::Suspended | StandingSummary::Banned)
}

fn advice(NodeDetail { node, operator_disabled, .. }: &NodeDetail) -> Html {
    let advice = match node.state {
        NodeState::Waiting | NodeState::Offline if *operator_disabled => {
            t("its-operator-is-disabled")
        }
        NodeState::Waiting => t("it-has-not-connected"),
        NodeState::Offline => t("it-is-not-connected"),
        NodeState::Connected if node.live.as_ref().is_some_and(|live| live.update_due) => {
            t("the-hub-runs-a")
        }
        NodeState::Connected | NodeState::Revoked => return all([]),
    };
    note(Tone::Warn, advice)
}

fn engines(live: &LiveNode) -> Html {
    let row = |engine: &EngineSummary| {
        let speed = engine.nodes_per_second.map(|speed| format!("{}/s", large(speed)));
        let verdict = match engine.accepted {
            true => all([badge(Tone::Good, t("accepted")), small(name(&relayed(&engine.reason)))]),
            false => {
                all([badge(Tone::Plain, t("private-only")), small(name(&relayed(&engine.reason)))])
            }
        };
        [
            all([name(&engine.build), small(code(&engine.id))]),
            verdict,
            text(speed.as_deref().unwrap_or("–")),
        ]
    };
    let columns = [
        TableColumn::Text(t("engine")),
        TableColumn::Text(t("pool")),
        TableColumn::Number(t("speed")),
    ];
    let refused =
        live.engines.iter().any(|engine| !engine.accepted) && !live.pool_builds.is_empty();
    let wanted = when(refused, || {
        small(text(fill!("the-pool-takes-builds", builds = live.pool_builds.join(", "))))
    });
    card(t("engines"), [table(columns, live.engines.iter().map(row)), wanted])
}

/// The evidence, with a button to undo each conviction if `undo` is given.
pub(super) fn convictions(convictions: &[ConvictionDetail], undo: Option<&PageContext>) -> Html {
    let one = |(index, conviction): (usize, &ConvictionDetail)| {
        let moves = conviction.moves.join(" ");
        let evidence = facts([
            (t("node"), Some(code(&conviction.node))),
            (t("position"), Some(code(&conviction.fen))),
            (t("moves"), (!moves.is_empty()).then(|| code(&moves))),
            (t("lines"), Some(text(count(conviction.multipv)))),
            (t("it-reported"), Some(lines(&conviction.reported))),
            (t("replay-found"), Some(lines(&conviction.replayed))),
            (t("undone"), conviction.undone_at.map(moment)),
        ]);
        let undo = undo.filter(|_| conviction.undone_at.is_none()).map(|context| {
            Form::new(context, format!("/portal/admin/convictions/{}/undo", conviction.id))
                .button(t("undo"))
        });
        let summary = format!("{}: {}", date(conviction.created_at), conviction.build);
        disclosure(&summary, index == 0, [evidence, all(undo)])
    };
    when(!convictions.is_empty(), || {
        let title = fill!("evidence-count", count = convictions.len());
        let lead = quiet(t("a-trusted-node-repeated"));
        card(&title, [lead, all(convictions.iter().enumerate().map(one))])
    })
}

fn lines(lines: &[String]) -> Html {
    match lines {
        [] => text(t("the-end-of-the")),
        lines => arrange("field", lines.iter().map(|line| code(line))),
    }
}

fn settings(node: &NodeSummary, context: &PageContext) -> Html {
    let form = Form::new(context, format!("/portal/nodes/{}", node.id));
    let share = form.field("poolShare", t("pool-share")).hint(t("how-many-of-its"));
    let fields = [
        form.field("name", t("name")).initial(Some(&node.name)).required().text(),
        pool_switch(&form, node.pool),
        share.initial(Some(node.pool_share)).required().number(),
    ];
    card(t("settings"), [form.plain(t("save"), fields)])
}

fn access(node: &NodeSummary, context: &PageContext) -> Html {
    let form = |action| Form::new(context, format!("/portal/nodes/{}/{action}", node.id));
    let rotate = t("you-get-a-new");
    let revoke = t("the-node-is-cut");
    let delete = t("the-node-is-cut-off");
    let in_use = node.state != NodeState::Revoked;
    let actions = [
        when(in_use, || {
            form("rotate").confirm(t("rotate-its-token"), rotate, t("rotate-token"), [])
        }),
        when(in_use, || form("revoke").confirm(t("revoke-it"), revoke, t("revoke-node"), [])),
        form("delete").confirm(t("delete-it"), delete, t("delete-node"), []),
    ];
    card(t("access"), actions)
}

fn sanctions(NodeDetail { node, operator_banned, .. }: &NodeDetail, context: &PageContext) -> Html {
    let form = |action| Form::new(context, format!("/portal/admin/nodes/{}/{action}", node.id));
    let trust = t("its-results-are-no");
    let trust = match node.trusted {
        true => form("distrust").button(t("stop-trusting")),
        false => form("trust").confirm(t("trust-it"), trust, t("trust-node"), []),
    };
    let suspend = t("it-leaves-the-pool");
    let ban = t("it-leaves-the-pool-until");
    let actions = [
        match operator_banned {
            true => quiet(t("its-operator-is-banned")),
            false => when(is_sanctioned(node), || form("reinstate").button(t("reinstate"))),
        },
        trust,
        form("suspend").confirm(t("suspend-it"), suspend, t("suspend-node"), []),
        form("ban").confirm(t("ban-it"), ban, t("ban-node"), []),
    ];
    card(t("trust-and-sanctions"), actions)
}
