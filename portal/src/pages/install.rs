//! A node's token, inside the commands that start it.

use leptos::prelude::*;

use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{IssuedNode, NodeCommands, NodeState, NodeSummary},
    ui::{Html, IntoHtml, Section, all, when, widgets::*},
};

/// The one page that shows a node's token.
pub fn commands(issued: &IssuedNode, _: &PageContext) -> Page {
    let IssuedNode { node, commands, .. } = issued;
    let progress = match issued.old_token_expires_at {
        Some(end) => arrange(
            "note info",
            [around(&fill!("the-token-that-this", when = ELEMENT), moment(end))],
        ),
        None => connection(node),
    };
    let steps = [
        all(issued.missing.as_deref().map(|advice| note(Tone::Warn, advice))),
        if commands.one_line.is_some() || commands.one_line_powershell.is_some() {
            card(t("paste-one-line"), [one_line(commands)])
        } else {
            card(t("build-the-program"), [from_source(commands)])
        },
        card(t("with-the-program-installed"), other_ways(issued)),
    ];
    let onward =
        arrange("row", [button_link(&format!("/portal/nodes/{}", node.id), t("go-to-the-node"))]);
    let lead = t("these-commands-hold-its");
    let parts = [
        back("/portal/nodes", t("nodes")),
        heading(&node.name, lead, []),
        loopback_warning(&issued.hub_url),
        arrange("split", [arrange("stack", steps), card(t("see-it-connect"), [progress, onward])]),
    ];
    Page::new(&node.name, Section::Nodes, parts)
}

/// Whether the node has arrived. The node's own page carries a hidden copy for the script to fetch.
pub(super) fn connection(node: &NodeSummary) -> Html {
    let message = match node.state {
        NodeState::Connected => {
            let next =
                link(&format!("/portal/tokens/new?node={}", node.id), t("create-a-token-for"));
            arrange("note good", [around(&fill!("connected-link-and-start", link = ELEMENT), next)])
        }
        _ => note(Tone::Info, t("waiting-for-the-node")),
    };
    view! { <div id="connection" role="status" data-live="">{message}</div> }.html()
}

fn one_line(commands: &NodeCommands) -> Html {
    let lead = t("it-downloads-the-node");
    let shell = commands.one_line.as_deref().map(|line| {
        let platforms = commands.platforms.join(", ");
        all([
            copyable(t("for-a-shell"), line),
            small(text(fill!("for-platforms", platforms = platforms))),
        ])
    });
    let powershell = commands.one_line_powershell.as_deref();
    let powershell = powershell.map(|line| {
        disclosure(t("on-windows"), shell.is_none(), [copyable(t("for-powershell"), line)])
    });
    arrange("stack", [quiet(lead), all(shell), all(powershell)])
}

fn from_source(commands: &NodeCommands) -> Html {
    let lead = t("this-hub-has-no");
    arrange("stack", [quiet(lead), copyable(t("install"), &commands.install)])
}

fn other_ways(IssuedNode { commands, hub_url, token, .. }: &IssuedNode) -> Vec<Html> {
    let way = |title, command: &str, hint| {
        disclosure(title, false, [copyable(title, command), small(text(hint))])
    };
    let until_closed = t("it-saves-the-settings");
    let settings = [copyable("HUB_URL", hub_url), copyable("NODE_TOKEN", token)];
    vec![
        way(t("in-a-terminal"), &commands.shell, until_closed),
        way(t("as-a-systemd-service"), &commands.systemd, t("for-linux-it-starts")),
        way(t("in-powershell"), &commands.powershell, until_closed),
        when(commands.has_image, || {
            way(t("with-docker"), &commands.docker, t("it-brings-stockfish-with"))
        }),
        disclosure(t("just-the-address-and"), false, settings),
    ]
}
