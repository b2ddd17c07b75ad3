//! The pages that show a secret, once.

use leptos::prelude::*;
use url::form_urlencoded::byte_serialize;

use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{IssuedKey, IssuedLink, IssuedToken, IssuedTokens},
    ui::{Html, IntoHtml, Section, all, format::date, qr::qr, widgets::*},
};

/// One player token, with its setup links.
pub fn token(issued: &IssuedToken, _: &PageContext) -> Page {
    let setup = |title, link: &str, hint| {
        card(
            title,
            [
                qr(&fill!("qr-code-title", title = title), link),
                copyable(title, link),
                small(text(hint)),
            ],
        )
    };
    let links = [
        setup(t("this-hubs-board"), &issued.board_link, t("scan-it-or-open")),
        setup(t("daisychess-apps"), &issued.app_link, t("scan-it-on-a")),
    ];
    let programs = [copyable(t("token"), &issued.token), small(text(t("for-the-command-line")))];
    let lead = t("this-token-is-shown");
    let use_here = view! { <a class="button" href=issued.board_link.as_str() target="_blank">{t("use-it-in-this")}</a> };
    let actions =
        [use_here.html(), primary_link(&format!("/portal/tokens/{}", issued.id), t("done"))];
    let parts = [
        back("/portal/tokens", t("tokens")),
        heading(&issued.label, lead, actions),
        loopback_warning(&issued.board_link),
        card(t("the-token"), programs),
        arrange("columns", links),
    ];
    Page::new(&issued.label, Section::Tokens, parts)
}

/// A group's tokens, as cards to print and cut out.
pub fn tokens(issued: &IssuedTokens, context: &PageContext) -> Page {
    let title = &issued.group;
    let lead = fill!("tokens-shown-once", count = issued.tokens.len());
    // The hub keeps no secret that it could export later, so the file is in the page.
    let csv = byte_serialize(issued.csv().as_bytes()).collect::<String>().replace('+', "%20");
    let actions = view! {
        <a class="button" download="tokens.csv" href=format!("data:text/csv;charset=utf-8,{csv}")>{t("export-csv")}</a>
        <button type="button" data-print="">{t("print")}</button>
    };
    let parts = [
        back("/portal/tokens", t("tokens")),
        arrange(
            "screen-only",
            [heading(title, &lead, [actions.html(), primary_link(&context.address, t("done"))])],
        ),
        all(issued.tokens.first().map(|first| loopback_warning(&first.board_link))),
        arrange("handouts", issued.tokens.iter().map(printed_card)),
    ];
    Page::new(title, Section::Tokens, parts)
}

/// An API key.
pub fn key(issued: &IssuedKey, _: &PageContext) -> Page {
    let example = format!(
        "curl -H 'Authorization: Bearer {}' {}",
        issued.key,
        crate::commands::quoted(&format!("{}/nodes", issued.api_url))
    );
    let parts = [
        back("/portal/account", t("account")),
        heading(t("your-api-key"), t("it-can-do-all"), []),
        arrange(
            "medium stack",
            [
                card(t("the-key"), [copyable(t("api-key"), &issued.key)]),
                card(t("try-it"), [copyable(t("example"), &example)]),
            ],
        ),
    ];
    Page::new(t("your-api-key"), Section::Account, parts)
}

/// An invitation or a link that resets a password.
pub fn link(issued: &IssuedLink, context: &PageContext) -> Page {
    let lead = fill!("it-works-once-until", date = date(issued.expires_at));
    let parts = [
        back(&context.address, t("back")),
        heading(t("send-this-link"), &lead, []),
        loopback_warning(&issued.link),
        arrange(
            "card medium",
            [copyable(t("link"), &issued.link), qr(t("qr-code-of-the"), &issued.link)],
        ),
    ];
    Page::new(t("send-this-link"), Section::Admin, parts)
}

fn printed_card(issued: &IssuedToken) -> Html {
    let code = |title, link| {
        arrange("field", [qr(&fill!("qr-code-title", title = title), link), small(text(title))])
    };
    let codes = arrange(
        "row",
        [
            code(t("this-hubs-board"), &issued.board_link),
            code(t("daisychess-apps"), &issued.app_link),
        ],
    );
    let expiry = issued.expires_at.map(|at| small(text(fill!("until-date", date = date(at)))));
    card(&issued.label, [codes, copyable(t("setup-link"), &issued.board_link), all(expiry)])
}
