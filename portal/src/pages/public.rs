//! What anyone sees.

use leptos::prelude::*;

use crate::{
    Page, PageContext,
    model::PoolSummary,
    ui::{
        IntoHtml, Section, all,
        format::{count, duration, sentence},
        when,
        widgets::*,
    },
};

/// The pool's size and how to join.
pub fn home(pool: &PoolSummary, context: &PageContext) -> Page {
    let start = match context.viewer {
        Some(_) => primary_link("/portal/nodes", "Go to your nodes"),
        None => primary_link("/portal/sign-in", "Get started"),
    };
    let hero = view! {
        <div class="hero tight">
            <h1>"Strong chess engines, lent over the network"</h1>
            <p>
                "Run engines on one computer and use them from any other. Keep them to yourself, \
                 share them with your students, or give their spare time to the pool."
            </p>
            {arrange("row", [start, button_link("/", "Open the board")])}
        </div>
    };
    let size = stats([
        ("Nodes in the pool", count(pool.nodes)),
        ("Searches at once", count(pool.slots)),
        ("Daily pool time", duration(pool.daily_ms)),
    ]);
    let builds = when(!pool.builds.is_empty(), || {
        quiet(&format!("The pool runs {}.", pool.builds.join(", ")))
    });
    let admission = if pool.sign_up_open {
        "Any Lichess account will do. The hub learns only its name."
    } else {
        "This hub is by invitation. Ask whoever runs it for a link."
    };
    let steps = [
        ("1. Sign in", admission),
        (
            "2. Add a node",
            "Paste one command on any computer. It connects out, so no port needs opening.",
        ),
        (
            "3. Hand out tokens",
            "A link or a QR code sets up a browser or a phone. Revoke it whenever you like.",
        ),
    ];
    let steps = arrange("columns", steps.map(|(title, text)| card(title, [quiet(text)])));
    Page::new("The pool", Section::Public, [hero.html(), live("pool", [size, builds]), steps])
}

/// A request that led nowhere.
pub fn failure(title: &str, reason: &str, context: &PageContext) -> Page {
    let way_out = match context.viewer {
        Some(_) => button_link("/portal/nodes", "Go to your nodes"),
        None => button_link("/portal/sign-in", "Go to sign-in"),
    };
    let message = all([heading(title, &sentence(reason), []), arrange("row", [way_out])]);
    Page::new(title, Section::Public, [arrange("narrow stack", [message])])
}
