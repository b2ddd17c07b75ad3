//! A node's token, inside the commands that start it.

use leptos::prelude::*;

use crate::{
    Page, PageContext,
    model::{IssuedNode, NodeCommands, NodeState, NodeSummary},
    ui::{Html, IntoHtml, Section, all, when, widgets::*},
};

/// The one page that shows a node's token.
pub fn commands(issued: &IssuedNode, _: &PageContext) -> Page {
    let IssuedNode { node, commands, .. } = issued;
    let progress = match issued.old_token_expires_at {
        Some(end) => arrange(
            "note info",
            [text("The token that this replaces stops working "), moment(end), text(".")],
        ),
        None => connection(node),
    };
    let steps = [
        all(issued.missing.as_deref().map(|advice| note(Tone::Warn, advice))),
        if commands.one_line.is_some() || commands.one_line_powershell.is_some() {
            card("1. Paste one line", [one_line(commands)])
        } else {
            card("1. Build the program", [from_source(commands)])
        },
        card("With the program installed", other_ways(issued)),
    ];
    let onward =
        arrange("row", [button_link(&format!("/portal/nodes/{}", node.id), "Go to the node")]);
    let lead = "These commands hold its token, which is shown only this once.";
    let parts = [
        back("/portal/nodes", "Nodes"),
        heading(&node.name, lead, []),
        loopback_warning(&issued.hub_url),
        arrange("split", [arrange("stack", steps), card("2. See it connect", [progress, onward])]),
    ];
    Page::new(&node.name, Section::Nodes, parts)
}

/// Whether the node has arrived. The node's own page carries a hidden copy for the script to fetch.
pub(super) fn connection(node: &NodeSummary) -> Html {
    let message = match node.state {
        NodeState::Connected => {
            let next =
                link(&format!("/portal/tokens/new?node={}", node.id), "Create a token for it");
            arrange("note good", [text("Connected. "), next, text(" and start analysing.")])
        }
        _ => note(Tone::Info, "Waiting for the node to connect…"),
    };
    view! { <div id="connection" role="status" data-live="">{message}</div> }.html()
}

fn one_line(commands: &NodeCommands) -> Html {
    let lead = "It downloads the node, checks it, saves its settings, fetches the pool's Stockfish, \
        and asks whether to start with the machine.";
    let shell = commands.one_line.as_deref().map(|line| {
        let platforms = commands.platforms.join(", ");
        all([copyable("For a shell", line), small(text(format!("For {platforms}.")))])
    });
    let powershell = commands.one_line_powershell.as_deref();
    let powershell = powershell
        .map(|line| disclosure("On Windows", shell.is_none(), [copyable("For PowerShell", line)]));
    arrange("stack", [quiet(lead), all(shell), all(powershell)])
}

fn from_source(commands: &NodeCommands) -> Html {
    let lead = "This hub has no programs to hand out. With Rust installed, run this in a copy of \
        Outpost's source, and then start it in one of the ways below.";
    arrange("stack", [quiet(lead), copyable("Install", &commands.install)])
}

fn other_ways(IssuedNode { commands, hub_url, token, .. }: &IssuedNode) -> Vec<Html> {
    let way = |title, command: &str, hint| {
        disclosure(title, false, [copyable(title, command), small(text(hint))])
    };
    let until_closed = "It saves the settings, and runs until you close the window.";
    let settings = [copyable("HUB_URL", hub_url), copyable("NODE_TOKEN", token)];
    vec![
        way("In a terminal", &commands.shell, until_closed),
        way("As a systemd service", &commands.systemd, "For Linux. It starts with the computer."),
        way("In PowerShell", &commands.powershell, until_closed),
        when(commands.has_image, || {
            way("With Docker", &commands.docker, "It brings Stockfish with it.")
        }),
        disclosure("Just the address and token", false, settings),
    ]
}
