//! What surrounds every page.

use leptos::prelude::*;

use super::{
    Form, Html, IntoHtml, Notice, PageContext, Viewer, all,
    format::sentence,
    when,
    widgets::{Tone, note, paragraph, tabs},
};
use crate::{
    Language,
    assets::{ICON, SCRIPT, STYLE},
    language::t,
};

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
            <html lang=Language::current().code()>
                {head(&self.title)}
                <body data-address=context.address.as_str()>
                    <a class="skip" href="#main">{t("skip-to-the-content")}</a>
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
            <bdi class="viewer">{viewer.name.as_str()}</bdi>
            {Form::new(context, "/portal/sign-out").button(t("sign-out"))}
        }
        .html(),
        None if current == Section::SignIn => all([]),
        None => view! { <a class="button" href="/portal/sign-in">{t("sign-in")}</a> }.html(),
    };
    view! {
        <header class="masthead">
            <div class="width">
                <div class="row">
                    <a class="brand" href="/portal/">
                        <img src=ICON.address() alt="" width="26" height="26" />
                        "Outpost"
                    </a>
                    {language_switch()}
                    {corner}
                </div>
                {all(context.viewer.as_ref().map(|viewer| navigation(viewer, current)))}
            </div>
        </header>
    }
    .html()
}

/// The script keeps the choice in a cookie.
fn language_switch() -> Html {
    let options = Language::ALL.map(|language| {
        let selected = language == Language::current();
        view! { <option value=language.code() selected=selected>{language.code().to_uppercase()}</option> }.html()
    });
    view! { <select class="language push" aria-label=t("language")>{all(options)}</select> }.html()
}

fn navigation(viewer: &Viewer, current: Section) -> Html {
    let sections = [
        (Section::Nodes, t("nodes"), "/portal/nodes"),
        (Section::Tokens, t("tokens"), "/portal/tokens"),
        (Section::Jobs, t("jobs"), "/portal/jobs"),
        (Section::Account, t("account"), "/portal/account"),
        (Section::Admin, t("admin"), "/portal/admin"),
    ];
    let links = sections
        .into_iter()
        .filter(|&(section, ..)| section != Section::Admin || viewer.admin)
        .map(|(section, text, address)| (text, address.to_owned(), section == current));
    tabs("tabs", t("portal"), links)
}

/// What the last request did, and any problem that no field could show.
fn messages(context: &PageContext) -> Html {
    let unshown = context.rejection.as_ref().filter(|_| !context.problem_shown.get());
    let problem = unshown.map(|rejection| {
        view! { <div role="alert">{note(Tone::Bad, &sentence(&rejection.problem.error))}</div> }
            .html()
    });
    let stale = when(context.viewer.is_some(), || {
        view! { <p class="note warn when-stale">{t("this-page-has-stopped")}</p> }.html()
    });
    all(context.notice.map(notice).into_iter().chain(problem).chain([stale]))
}

fn notice(notice: Notice) -> Html {
    let (tone, text) = match notice {
        Notice::Saved => (Tone::Good, t("saved")),
        Notice::Revoked => (Tone::Good, t("revoked-anything-that-was")),
        Notice::Deleted => (Tone::Good, t("deleted")),
        Notice::Ended => (Tone::Good, t("ended")),
        Notice::Blocked => (Tone::Good, t("blocked-that-address-now")),
        Notice::SignedOut => (Tone::Good, t("signed-out")),
        Notice::PasswordSet => (Tone::Good, t("your-password-is-set")),
        Notice::AccountDeleted => (Tone::Good, t("your-account-and-everything")),
        Notice::Cancelled => (Tone::Info, t("you-cancelled-at-lichess")),
    };
    view! { <div role="status">{note(tone, text)}</div> }.html()
}

fn footer() -> Html {
    view! {
        <footer class="width">
            <div class="row">
                <span>"Outpost " {env!("CARGO_PKG_VERSION")}</span>
                <a class="push" href="/">{t("board")}</a>
                <a href="/api/portal/openapi.json">"API"</a>
                <a href="/portal/privacy">{t("privacy")}</a>
                <a href="/portal/terms">{t("terms")}</a>
                {when(Language::current() != Language::English, || paragraph(t("model-made")))}
            </div>
        </footer>
    }
    .html()
}
