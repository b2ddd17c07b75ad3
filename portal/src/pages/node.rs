//! One node, for its owner and for an administrator.

use leptos::prelude::*;

use super::{
    install,
    nodes::{POOL_HINT, POOL_SWITCH, badges, state},
};
use crate::{
    Page, PageContext,
    model::{
        Contribution, ConvictionDetail, EngineSummary, LiveNode, NodeDetail, NodeState,
        NodeSummary, StandingSummary,
    },
    ui::{
        Form, Html, IntoHtml, Section, all, chart,
        format::{count, date, duration, large, plural},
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
    let actions = [when(in_use, || primary_link(&new_token, "Create a token for it"))];
    let controls = [when(in_use, || settings(node, context)), access(node, context)];
    let convictions = convictions(&detail.convictions, None);
    let parts = [
        back("/portal/nodes", "Nodes"),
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
        None => card(
            "Built in",
            [quiet("The hub's own node is always trusted. LOCAL_NODE=off removes it.")],
        ),
    };
    let parts = [
        back("/portal/admin/nodes", "All nodes"),
        heading(&node.name, "", owner.map(|owner| all([small(text("Operator")), owner]))),
        body(detail, convictions(&detail.convictions, Some(context)), controls),
    ];
    Page::new(&node.name, Section::Admin, parts)
}

fn body(detail: &NodeDetail, convictions: Html, controls: Html) -> Html {
    let node = &detail.node;
    let engines = all(node.live.as_ref().map(engines));
    let usage = card("What it has done", [shares(detail), chart::usage(node.usage, &detail.days)]);
    let main = arrange(
        "stack",
        [live("status", [status(detail)]), convictions, live("work", [engines, usage])],
    );
    arrange("split", [main, arrange("stack", [controls])])
}

fn shares(detail: &NodeDetail) -> Html {
    let (usage, Contribution { games, positions, checked }) =
        (&detail.node.usage, &detail.contribution);
    let helped = (*positions > 0).then(|| {
        let [games, positions] = [(games, "game"), (positions, "position")]
            .map(|(&number, noun)| plural(number as usize, noun));
        text(format!("{games} and {positions}"))
    });
    let checked = (checked * 100)
        .checked_div(*positions)
        .map(|percent| text(format!("{percent}% of those positions")));
    let private_ms = usage.thread_ms.saturating_sub(usage.pool_ms);
    facts([
        ("Given to the pool", Some(text(duration(usage.pool_ms)))),
        ("Helped others with", helped),
        ("Checked or trusted", checked),
        ("Used privately", Some(text(duration(private_ms)))),
    ])
}

fn status(detail: &NodeDetail) -> Html {
    let node = &detail.node;
    let live = node.live.as_ref();
    let standing = match node.standing {
        StandingSummary::Probation => "On probation",
        StandingSummary::Good => "Good",
        StandingSummary::Suspended => "Suspended",
        StandingSummary::Banned => "Banned",
    };
    let load = |live: &LiveNode| {
        let [slots, cores] = [(live.slots, "slot"), (live.cores, "core")]
            .map(|(number, noun)| plural(number as usize, noun));
        format!("{} of {slots} busy, on {cores}", live.busy)
    };
    let ends = &detail.old_tokens_expire_at;
    let facts = facts([
        ("Pool", live.filter(|_| !is_sanctioned(node)).map(|live| text(&live.pool_reason))),
        ("Standing", Some(text(format!("{standing}. {}", detail.standing_reason)))),
        ("Load", live.map(|live| text(load(live)))),
        ("Version", live.map(|live| name(&live.version))),
        ("Last contact", node.last_seen_at.map(moment)),
        (
            if ends.len() == 1 { "Old token ends" } else { "Old tokens end" },
            (!ends.is_empty()).then(|| arrange("field", ends.iter().copied().map(moment))),
        ),
        ("Added", Some(text(date(detail.created_at)))),
        ("Id", Some(code(&node.id))),
    ]);
    let summary = arrange("row", [state(node.state), all(badges(node))]);
    card("Status", [summary, advice(detail), facts])
}

fn is_sanctioned(node: &NodeSummary) -> bool {
    matches!(node.standing, StandingSummary::Suspended | StandingSummary::Banned)
}

fn advice(NodeDetail { node, operator_disabled, .. }: &NodeDetail) -> Html {
    let advice = match node.state {
        NodeState::Waiting | NodeState::Offline if *operator_disabled => {
            "Its operator is disabled. It connects by itself once they are enabled."
        }
        NodeState::Waiting => {
            "It has not connected yet. If its command is lost, rotate its token for a new one."
        }
        NodeState::Offline => {
            "It is not connected. On its computer, “outpost-node check” says why."
        }
        NodeState::Connected if node.live.as_ref().is_some_and(|live| live.update_due) => {
            "The hub runs a later release. Update this node so that the pool keeps taking its engine."
        }
        NodeState::Connected | NodeState::Revoked => return all([]),
    };
    note(Tone::Warn, advice)
}

fn engines(live: &LiveNode) -> Html {
    let row = |engine: &EngineSummary| {
        let speed = engine.nodes_per_second.map(|speed| format!("{}/s", large(speed)));
        let verdict = match engine.accepted {
            true => all([badge(Tone::Good, "Accepted"), small(name(&engine.reason))]),
            false => all([badge(Tone::Plain, "Private only"), small(name(&engine.reason))]),
        };
        [
            all([name(&engine.build), small(code(&engine.id))]),
            verdict,
            text(speed.as_deref().unwrap_or("–")),
        ]
    };
    let columns =
        [TableColumn::Text("Engine"), TableColumn::Text("Pool"), TableColumn::Number("Speed")];
    let refused =
        live.engines.iter().any(|engine| !engine.accepted) && !live.pool_builds.is_empty();
    let wanted =
        when(refused, || small(text(format!("The pool takes {}.", live.pool_builds.join(", ")))));
    card("Engines", [table(columns, live.engines.iter().map(row)), wanted])
}

/// The evidence, with a button to undo each conviction if `undo` is given.
pub(super) fn convictions(convictions: &[ConvictionDetail], undo: Option<&PageContext>) -> Html {
    let one = |(index, conviction): (usize, &ConvictionDetail)| {
        let moves = conviction.moves.join(" ");
        let evidence = facts([
            ("Node", Some(code(&conviction.node))),
            ("Position", Some(code(&conviction.fen))),
            ("Moves", (!moves.is_empty()).then(|| code(&moves))),
            ("Lines", Some(text(count(conviction.multipv)))),
            ("It reported", Some(lines(&conviction.reported))),
            ("Replay found", Some(lines(&conviction.replayed))),
            ("Undone", conviction.undone_at.map(moment)),
        ]);
        let undo = undo.filter(|_| conviction.undone_at.is_none()).map(|context| {
            Form::new(context, format!("/portal/admin/convictions/{}/undo", conviction.id))
                .button("Undo")
        });
        let summary = format!("{}: {}", date(conviction.created_at), conviction.build);
        disclosure(&summary, index == 0, [evidence, all(undo)])
    };
    when(!convictions.is_empty(), || {
        let title = format!("Evidence ({})", count(convictions.len()));
        let lead =
            quiet("A trusted node repeated each of these searches twice and got another answer.");
        card(&title, [lead, all(convictions.iter().enumerate().map(one))])
    })
}

fn lines(lines: &[String]) -> Html {
    match lines {
        [] => text("The end of the search"),
        lines => arrange("field", lines.iter().map(|line| code(line))),
    }
}

fn settings(node: &NodeSummary, context: &PageContext) -> Html {
    let form = Form::new(context, format!("/portal/nodes/{}", node.id));
    let share =
        form.field("poolShare", "Pool share (%)").hint("How many of its slots the pool may fill.");
    let fields = [
        form.field("name", "Name").initial(Some(&node.name)).required().text(),
        form.field("pool", POOL_SWITCH).hint(POOL_HINT).checkbox(node.pool),
        share.initial(Some(node.pool_share)).required().number(),
    ];
    card("Settings", [form.plain("Save", fields)])
}

fn access(node: &NodeSummary, context: &PageContext) -> Html {
    let form = |action| Form::new(context, format!("/portal/nodes/{}/{action}", node.id));
    let rotate = "You get a new token and new commands. The present token works for 24 more hours, and earlier ones keep their own time.";
    let revoke = "The node is cut off at once and for good, and so are tokens that have nothing else to use. Its history stays.";
    let delete = "The node is cut off, and its history is deleted.";
    let in_use = node.state != NodeState::Revoked;
    let actions = [
        when(in_use, || form("rotate").confirm("Rotate its token", rotate, "Rotate token", [])),
        when(in_use, || form("revoke").confirm("Revoke it", revoke, "Revoke node", [])),
        form("delete").confirm("Delete it", delete, "Delete node", []),
    ];
    card("Access", actions)
}

fn sanctions(NodeDetail { node, operator_banned, .. }: &NodeDetail, context: &PageContext) -> Html {
    let form = |action| Form::new(context, format!("/portal/admin/nodes/{}/{action}", node.id));
    let trust = "Its results are no longer replayed, and it can convict others. Trust only computers you control.";
    let trust = match node.trusted {
        true => form("distrust").button("Stop trusting"),
        false => form("trust").confirm("Trust it", trust, "Trust node", []),
    };
    let suspend = "It leaves the pool for 24 hours. Private use goes on.";
    let ban = "It leaves the pool until you reinstate it. Private use goes on.";
    let actions = [
        match operator_banned {
            true => quiet(
                "Its operator is banned, which keeps it out of the pool. Unban them to let it back.",
            ),
            false => when(is_sanctioned(node), || form("reinstate").button("Reinstate")),
        },
        trust,
        form("suspend").confirm("Suspend it", suspend, "Suspend node", []),
        form("ban").confirm("Ban it", ban, "Ban node", []),
    ];
    card("Trust and sanctions", actions)
}
