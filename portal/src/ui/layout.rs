//! What surrounds every page.

use leptos::prelude::*;

use super::{
    Form, Html, IntoHtml, Notice, PageContext, Viewer, all,
    format::sentence,
    when,
    widgets::{Tone, note, tabs},
};
use crate::assets::{ICON, SCRIPT, STYLE};

/// Where a page belongs in the navigation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Public,
    SignIn,
    Nodes,
    Tokens,
    Jobs,
    Account,
    Admin,
}

/// A page without its surroundings.
pub struct Page {
    title: String,
    section: Section,
    body: Html,
}

impl Page {
    pub(crate) fn new(
        title: &str,
        section: Section,
        parts: impl IntoIterator<Item = Html>,
    ) -> Self {
        Self { title: format!("{title} · Outpost"), section, body: all(parts) }
    }

    /// The whole document.
    pub fn render(self, context: &PageContext) -> String {
        let document = view! {
            <html lang="en">
                {head(&self.title)}
                <body data-address=context.address.as_str()>
                    <a class="skip" href="#main">"Skip to the content"</a>
                    {masthead(context, self.section)}
                    <main id="main" class="width">{messages(context)} {self.body}</main>
                    {footer()}
                </body>
            </html>
        };
        format!("<!DOCTYPE html>{}", document.html().to_html())
    }
}

fn head(title: &str) -> Html {
    view! {
        <head>
            <meta charset="utf-8" />
            <meta name="viewport" content="width=device-width, initial-scale=1" />
            <title>{title}</title>
            <link rel="icon" href=ICON.address() />
            <link rel="stylesheet" href=STYLE.address() />
            <script type="module" src=SCRIPT.address()></script>
        </head>
    }
    .html()
}

fn masthead(context: &PageContext, current: Section) -> Html {
    let corner = match &context.viewer {
        Some(viewer) => view! {
            <bdi class="viewer push">{viewer.name.as_str()}</bdi>
            {Form::new(context, "/portal/sign-out").button("Sign out")}
        }
        .html(),
        None if current == Section::SignIn => all([]),
        None => view! { <a class="button push" href="/portal/sign-in">"Sign in"</a> }.html(),
    };
    view! {
        <header class="masthead">
            <div class="width">
                <div class="row">
                    <a class="brand" href="/portal/">
                        <img src=ICON.address() alt="" width="26" height="26" />
                        "Outpost"
                    </a>
                    {corner}
                </div>
                {all(context.viewer.as_ref().map(|viewer| navigation(viewer, current)))}
            </div>
        </header>
    }
    .html()
}

fn navigation(viewer: &Viewer, current: Section) -> Html {
    let sections = [
        (Section::Nodes, "Nodes", "/portal/nodes"),
        (Section::Tokens, "Tokens", "/portal/tokens"),
        (Section::Jobs, "Jobs", "/portal/jobs"),
        (Section::Account, "Account", "/portal/account"),
        (Section::Admin, "Admin", "/portal/admin"),
    ];
    let links = sections
        .into_iter()
        .filter(|&(section, ..)| section != Section::Admin || viewer.admin)
        .map(|(section, text, address)| (text, address.to_owned(), section == current));
    tabs("tabs", "Portal", links)
}

/// What the last request did, and any problem that no field could show.
fn messages(context: &PageContext) -> Html {
    let unshown = context.rejection.as_ref().filter(|_| !context.problem_shown.get());
    let problem = unshown.map(|rejection| {
        view! { <div role="alert">{note(Tone::Bad, &sentence(&rejection.problem.error))}</div> }
            .html()
    });
    let stale = when(context.viewer.is_some(), || {
        view! { <p class="note warn when-stale">"This page has stopped updating. Reload it."</p> }
            .html()
    });
    all(context.notice.map(notice).into_iter().chain(problem).chain([stale]))
}

fn notice(notice: Notice) -> Html {
    let (tone, text) = match notice {
        Notice::Saved => (Tone::Good, "Saved."),
        Notice::Revoked => (Tone::Good, "Revoked. Anything that was using it has been cut off."),
        Notice::Deleted => (Tone::Good, "Deleted."),
        Notice::Ended => (Tone::Good, "Ended."),
        Notice::Blocked => (Tone::Good, "Blocked. That address now needs a token to analyse."),
        Notice::SignedOut => (Tone::Good, "Signed out."),
        Notice::PasswordSet => (Tone::Good, "Your password is set. Other browsers are signed out."),
        Notice::AccountDeleted => (Tone::Good, "Your account and everything in it are deleted."),
        Notice::Cancelled => (Tone::Info, "You cancelled at Lichess, so you are not signed in."),
    };
    view! { <div role="status">{note(tone, text)}</div> }.html()
}

fn footer() -> Html {
    view! {
        <footer class="width">
            <div class="row">
                <span>"Outpost " {env!("CARGO_PKG_VERSION")}</span>
                <a class="push" href="/">"Board"</a>
                <a href="/api/portal/openapi.json">"API"</a>
                <a href="/portal/privacy">"Privacy"</a>
                <a href="/portal/terms">"Terms"</a>
            </div>
        </footer>
    }
    .html()
}
