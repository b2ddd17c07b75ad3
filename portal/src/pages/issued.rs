//! The pages that show a secret, once.

use leptos::prelude::*;
use url::form_urlencoded::byte_serialize;

use crate::{
    Page, PageContext,
    model::{IssuedKey, IssuedLink, IssuedToken, IssuedTokens},
    ui::{
        Html, IntoHtml, Section, all,
        format::{date, plural},
        qr::qr,
        widgets::*,
    },
};

const BOARD: &str = "This hub's board";
const APPS: &str = "DaisyChess apps";

/// One player token, with its setup links.
pub fn token(issued: &IssuedToken, _: &PageContext) -> Page {
    let setup = |title, link: &str, hint| {
        card(
            title,
            [qr(&format!("QR code: {title}"), link), copyable(title, link), small(text(hint))],
        )
    };
    let links = [
        setup(BOARD, &issued.board_link, "Scan it or open the link in any browser."),
        setup(
            APPS,
            &issued.app_link,
            "Scan it on a phone that has the app. The apps need a hub with https.",
        ),
    ];
    let programs = [
        copyable("Token", &issued.token),
        small(text(
            "For the command line, a chess program or Lichess, give it to “outpost login”.",
        )),
    ];
    let lead = "This token is shown only this once. If it is lost, reissue it.";
    let use_here = view! { <a class="button" href=issued.board_link.as_str() target="_blank">"Use it in this browser"</a> };
    let actions = [use_here.html(), primary_link(&format!("/portal/tokens/{}", issued.id), "Done")];
    let parts = [
        back("/portal/tokens", "Tokens"),
        heading(&issued.label, lead, actions),
        loopback_warning(&issued.board_link),
        card("The token", programs),
        arrange("columns", links),
    ];
    Page::new(&issued.label, Section::Tokens, parts)
}

/// A group's tokens, as cards to print and cut out.
pub fn tokens(issued: &IssuedTokens, context: &PageContext) -> Page {
    let title = &issued.group;
    let lead = format!(
        "{}, shown only this once. Print or export before you leave.",
        plural(issued.tokens.len(), "token")
    );
    // The hub keeps no secret that it could export later, so the file is in the page.
    let csv = byte_serialize(issued.csv().as_bytes()).collect::<String>().replace('+', "%20");
    let actions = view! {
        <a class="button" download="tokens.csv" href=format!("data:text/csv;charset=utf-8,{csv}")>"Export CSV"</a>
        <button type="button" data-print="">"Print"</button>
    };
    let parts = [
        back("/portal/tokens", "Tokens"),
        arrange(
            "screen-only",
            [heading(title, &lead, [actions.html(), primary_link(&context.address, "Done")])],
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
        back("/portal/account", "Account"),
        heading("Your API key", "It can do all that you can, and is shown only this once.", []),
        arrange(
            "medium stack",
            [
                card("The key", [copyable("API key", &issued.key)]),
                card("Try it", [copyable("Example", &example)]),
            ],
        ),
    ];
    Page::new("Your API key", Section::Account, parts)
}

/// An invitation or a link that resets a password.
pub fn link(issued: &IssuedLink, context: &PageContext) -> Page {
    let lead =
        format!("It works once, until {}, and is shown only this once.", date(issued.expires_at));
    let parts = [
        back(&context.address, "Back"),
        heading("Send this link", &lead, []),
        loopback_warning(&issued.link),
        arrange(
            "card medium",
            [copyable("Link", &issued.link), qr("QR code of the link", &issued.link)],
        ),
    ];
    Page::new("Send this link", Section::Admin, parts)
}

fn printed_card(issued: &IssuedToken) -> Html {
    let code = |title, link| {
        arrange("field", [qr(&format!("QR code: {title}"), link), small(text(title))])
    };
    let codes = arrange("row", [code(BOARD, &issued.board_link), code(APPS, &issued.app_link)]);
    let expiry = issued.expires_at.map(|at| small(text(format!("Until {}", date(at)))));
    card(&issued.label, [codes, copyable("Setup link", &issued.board_link), all(expiry)])
}
