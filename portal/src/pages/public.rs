//! What anyone sees.

use leptos::prelude::*;

use super::donate;
use crate::{
    Page, PageContext,
    language::{fill, t},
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
        Some(_) => primary_link("/portal/nodes", t("go-to-your-nodes")),
        None => primary_link("/portal/sign-in", t("get-started")),
    };
    let hero = view! {
        <div class="hero tight">
            <h1>{t("strong-chess-engines-lent")}</h1>
            <p>
                {t("run-engines-on-one")}
            </p>
            {arrange("row", [start, button_link("/", t("open-the-board")), donate::offer(context)])}
        </div>
    };
    let size = stats([
        (t("nodes-in-the-pool"), count(pool.nodes)),
        (t("searches-at-once"), count(pool.slots)),
        (t("daily-pool-time"), duration(pool.daily_ms)),
    ]);
    let builds = when(!pool.builds.is_empty(), || {
        quiet(&fill!("the-pool-runs-builds", builds = pool.builds.join(", ")))
    });
    let admission =
        if pool.sign_up_open { t("any-lichess-account-will") } else { t("this-hub-is-by") };
    let steps = [
        (t("sign-in-label"), admission),
        (t("add-a-node-label"), t("paste-one-command-on")),
        (t("hand-out-tokens"), t("a-link-or-a")),
    ];
    let steps = arrange("columns", steps.map(|(title, text)| card(title, [quiet(text)])));
    Page::new(t("the-pool"), Section::Public, [hero.html(), live("pool", [size, builds]), steps])
}

/// How a request failed.
#[derive(Debug, Clone, Copy)]
pub enum FailureKind {
    /// The viewer may not do it.
    Forbidden,
    /// A form named something that no longer exists.
    Gone,
    /// There is no such page.
    NotFound,
    /// Anything else.
    Other,
}

/// A request that led nowhere.
pub fn failure(kind: FailureKind, reason: &str, context: &PageContext) -> Page {
    let title = match kind {
        FailureKind::Forbidden => t("not-allowed"),
        FailureKind::Gone => t("already-gone"),
        FailureKind::NotFound => t("not-found"),
        FailureKind::Other => t("that-did-not-work"),
    };
    let way_out = match context.viewer {
        Some(_) => button_link("/portal/nodes", t("go-to-your-nodes")),
        None => button_link("/portal/sign-in", t("go-to-sign-in")),
    };
    let message = all([heading(title, &sentence(reason), []), arrange("row", [way_out])]);
    Page::new(title, Section::Public, [arrange("narrow stack", [message])])
}
