//! Lending a browser tab to the pool. The board's `donate.js` runs the node.

use leptos::prelude::*;

use crate::{
    Page, PageContext, board,
    language::t,
    model::IssuedTab,
    ui::{Form, Html, IntoHtml, Section, when, widgets::*},
};

const SCRIPT: &str = "donate.js";

/// The button that leads to [`page`], in a build that has WebAssembly.
pub(super) fn offer(context: &PageContext) -> Html {
    when(context.viewer.is_some() && board::file(SCRIPT).is_some(), || {
        Form::new(context, "/portal/tab").button(t("donate-from-this-tab"))
    })
}

/// The page that is a node for as long as it stays open.
pub fn page(issued: &IssuedTab, _: &PageContext) -> Page {
    let title = t("donate-from-this-tab");
    let lead = t("while-this-page-is");
    let node = view! {
        <div id="donation" class="card medium" data-token=issued.token.as_str()></div>
        <script type="module" src=board::address(SCRIPT)></script>
    };
    let record = view! {
        <a href=format!("/portal/nodes/{}", issued.node) target="_blank">{t("what-all-your-tabs")}</a>
    };
    Page::new(title, Section::Nodes, [heading(title, lead, []), node.html(), record.html()])
}
