//! What surrounds every page.

use std::cell::Cell;

use leptos::prelude::*;
use serde::Deserialize;

use super::{
    Html, IntoHtml, Rejection, all,
    format::sentence,
    when,
    widgets::{Tone, note, tabs},
};
use crate::assets::{ICON, SCRIPT, STYLE};

/// What a page needs to know about the request.
#[derive(Debug, Default)]
pub struct Frame {
    /// Who is signed in.
    pub viewer: Option<Viewer>,
    /// The value that forms send back to prove that they came from here.
    pub csrf: String,
    /// The address that shows this page again.
    pub address: String,
    /// What has just been done.
    pub notice: Option<Notice>,
    /// The form that has just been refused.
    pub rejection: Option<Rejection>,
    /// Whether a field has shown the rejection's problem.
    pub problem_shown: Cell<bool>,
}

/// Someone who is signed in.
#[derive(Debug, Clone)]
pub struct Viewer {
    /// Their name.
    pub name: String,
    /// Whether they run the hub.
    pub admin: bool,
}

/// What has just been done. It travels in an address, so it is never free text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Notice {
    /// A change was saved.
    Saved,
    /// A token was revoked.
    Revoked,
    /// Something was deleted.
    Deleted,
    /// A browser was signed out.
    SignedOut,
    /// A password was set.
    PasswordSet,
    /// An account was deleted.
    AccountDeleted,
    /// Signing in at Lichess was cancelled.
    Cancelled,
}

/// Where a page belongs in the navigation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Public,
    Entrance,
    Nodes,
    Tokens,
    Account,
    Admin,
}

/// A page without its surroundings.
pub struct Page {
    title: String,
    section: Section,
    body: Html,
}

impl Notice {
    /// `address` with this notice in place of any other.
    pub fn added_to(self, address: &str) -> String {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let kept = query.split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("notice="));
        format!("{path}?{}notice={self:?}", kept.map(|pair| format!("{pair}&")).collect::<String>())
    }

    fn show(self) -> Html {
        let (tone, text) = match self {
            Self::Saved => (Tone::Good, "Saved."),
            Self::Revoked => (Tone::Good, "Revoked. Anything that was using it has been cut off."),
            Self::Deleted => (Tone::Good, "Deleted."),
            Self::SignedOut => (Tone::Good, "Signed out."),
            Self::PasswordSet => {
                (Tone::Good, "Your password is set. Other browsers are signed out.")
            }
            Self::AccountDeleted => (Tone::Good, "Your account and everything in it are deleted."),
            Self::Cancelled => (Tone::Info, "You cancelled at Lichess, so you are not signed in."),
        };
        view! { <div role="status">{note(tone, text)}</div> }.html()
    }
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
    pub fn render(self, frame: &Frame) -> String {
        let document = view! {
            <html lang="en">
                {head(&self.title)}
                <body data-address=frame.address.as_str()>
                    <a class="skip" href="#main">"Skip to the content"</a>
                    {masthead(frame, self.section)}
                    <main id="main" class="width">{messages(frame)} {self.body}</main>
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

fn masthead(frame: &Frame, current: Section) -> Html {
    let corner = match &frame.viewer {
        Some(viewer) => view! {
            <bdi class="viewer push">{viewer.name.as_str()}</bdi>
            {frame.form("/portal/sign-out").button("Sign out")}
        }
        .html(),
        None if current == Section::Entrance => all([]),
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
                {all(frame.viewer.as_ref().map(|viewer| navigation(viewer, current)))}
            </div>
        </header>
    }
    .html()
}

fn navigation(viewer: &Viewer, current: Section) -> Html {
    let sections = [
        (Section::Nodes, "Nodes", "/portal/nodes"),
        (Section::Tokens, "Tokens", "/portal/tokens"),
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
fn messages(frame: &Frame) -> Html {
    let unshown = frame.rejection.as_ref().filter(|_| !frame.problem_shown.get());
    let problem = unshown.map(|rejection| {
        view! { <div role="alert">{note(Tone::Bad, &sentence(&rejection.problem.error))}</div> }
            .html()
    });
    let stale = when(frame.viewer.is_some(), || {
        view! { <p class="note warn when-stale">"This page has stopped updating. Reload it."</p> }
            .html()
    });
    all(frame.notice.map(Notice::show).into_iter().chain(problem).chain([stale]))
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
