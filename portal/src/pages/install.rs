//! A node's token, inside the commands that start it.

use leptos::prelude::*;

use crate::{
    Page, PageContext,
    model::{IssuedNode, NodeCommands, NodeState, NodeSummary},
    ui::{Html, IntoHtml, Section, widgets::*},
};

/// The one page that shows a node's token.
pub fn commands(issued: &IssuedNode, _: &PageContext) -> Page {
    let IssuedNode { node, commands, .. } = issued;
    let ways = [
        (
            "In a terminal",
            &commands.shell,
            "For Linux and macOS. It saves the settings, and runs until you close the terminal.",
        ),
        ("As a systemd service", &commands.systemd, "For Linux. It starts with the computer."),
        (
            "In PowerShell",
            &commands.powershell,
            "For Windows. It saves the settings, and runs until you close the window.",
        ),
        ("With Docker", &commands.docker, "This needs no step 1, and brings Stockfish with it."),
    ];
    let ways = ways.into_iter().enumerate().map(|(index, (title, command, hint))| {
        disclosure(title, index == 0, [copyable(title, command), small(text(hint))])
    });
    let settings = [copyable("HUB_URL", &issued.hub_url), copyable("NODE_TOKEN", &issued.token)];
    let progress = match issued.old_token_expires_at {
        Some(end) => arrange(
            "note info",
            [text("The token that this replaces stops working "), moment(end), text(".")],
        ),
        None => connection(node),
    };
    let steps = [
        card("1. Get the program", obtain(commands)),
        card(
            "2. Start it",
            ways.chain([disclosure("Just the address and token", false, settings)]),
        ),
    ];
    let onward =
        arrange("row", [button_link(&format!("/portal/nodes/{}", node.id), "Go to the node")]);
    let lead = "These commands hold its token, which is shown only this once.";
    let parts = [
        back("/portal/nodes", "Nodes"),
        heading(&node.name, lead, []),
        loopback_warning(&issued.hub_url),
        arrange("split", [arrange("stack", steps), card("3. See it connect", [progress, onward])]),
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

fn obtain(commands: &NodeCommands) -> [Html; 2] {
    let source = match &commands.windows_download {
        Some(url) => view! {
            <p class="quiet">"On Linux or macOS, paste this. On Windows, " {link(url, "download the program")} "."</p>
        }
        .html(),
        None => quiet("With Rust installed, run this in a copy of Outpost's source."),
    };
    [source, copyable("Install", &commands.install)]
}
