//! Privacy and terms.

use leptos::prelude::*;

use crate::{
    Page,
    language::t,
    ui::{IntoHtml, Section, all, widgets::*},
};

/// What the hub keeps.
pub fn privacy() -> Page {
    document(
        t("privacy"),
        &[
            (
                t("what-the-hub-keeps"),
                &[
                    t("your-name-and-your"),
                    t("for-each-browser-that"),
                    t("the-names-and-settings"),
                    t("searches-and-cpu-time"),
                    t("if-one-of-your"),
                    t("whose-node-did-how"),
                    t("for-guests-that-days"),
                    t("the-answer-to-each"),
                ],
            ),
            (
                t("what-happens-to-positions"),
                &[
                    t("the-node-that-searches"),
                    t("results-are-stored-until"),
                    t("a-pool-result-that"),
                    t("reviews-that-an-app"),
                    t("a-jobs-games-results"),
                    t("a-game-with-a"),
                    t("a-rated-game-goes"),
                    t("a-photo-of-a"),
                ],
            ),
            (t("cookies"), &[t("one-signs-you-in")]),
            (
                t("what-you-can-do"),
                &[t("your-account-page-exports"), t("this-hubs-administrators-can")],
            ),
        ],
    )
}

/// What is asked of operators.
pub fn terms() -> Page {
    document(
        t("terms"),
        &[
            (t("using-engines"), &[t("do-not-use-them"), t("you-answer-for-the")]),
            (t("lending-engines"), &[t("run-nodes-only-on"), t("pool-results-are-replayed")]),
            (t("this-hub"), &[t("it-comes-with-no"), t("outpost-is-free-software")]),
        ],
    )
}

fn document(title: &str, sections: &[(&str, &[&str])]) -> Page {
    let sections = sections.iter().map(|(title, points)| {
        let points = points.iter().map(|&point| view! { <li>{point}</li> }.html());
        view! { {subheading(title)} <ul>{all(points)}</ul> }.html()
    });
    Page::new(
        title,
        Section::Public,
        [arrange("prose medium tight", [heading(title, "", []), all(sections)])],
    )
}
