//! Small parts that many pages use. Whatever a user named is isolated in `<bdi>`, so that
//! right-to-left text cannot reorder what surrounds it.

use jiff::Timestamp;
use leptos::prelude::*;

use super::{Html, IntoHtml, all, format, when};
use crate::{language::t, loopback::is_loopback};

/// What a colour says.
#[derive(Debug, Clone, Copy)]
pub enum Tone {
    Plain,
    Info,
    Good,
    Warn,
    Bad,
}

impl Tone {
    fn class(self, base: &str) -> String {
        match self {
            Self::Plain => base.to_owned(),
            Self::Info => format!("{base} info"),
            Self::Good => format!("{base} good"),
            Self::Warn => format!("{base} warn"),
            Self::Bad => format!("{base} bad"),
        }
    }
}

pub fn text(text: impl AsRef<str>) -> Html {
    text.as_ref().html()
}

/// Stands in a message for the element that [`around`] puts there.
pub const ELEMENT: &str = "\0";

pub fn around(message: &str, element: Html) -> Html {
    let (before, after) = message.split_once(ELEMENT).unwrap_or((message, ""));
    all([text(before), element, text(after)])
}

pub fn name(name: &str) -> Html {
    view! { <bdi>{name}</bdi> }.html()
}

pub fn code(code: &str) -> Html {
    view! { <code>{code}</code> }.html()
}

pub fn small(content: Html) -> Html {
    view! { <small>{content}</small> }.html()
}

pub fn paragraph(text: &str) -> Html {
    view! { <p>{text}</p> }.html()
}

pub fn quiet(text: &str) -> Html {
    view! { <p class="quiet">{text}</p> }.html()
}

pub fn link(address: &str, label: &str) -> Html {
    view! { <a href=address>{name(label)}</a> }.html()
}

pub fn button_link(address: &str, text: &str) -> Html {
    view! { <a class="button" href=address>{text}</a> }.html()
}

pub fn primary_link(address: &str, text: &str) -> Html {
    view! { <a class="button primary" href=address>{text}</a> }.html()
}

pub fn back(address: &str, text: &str) -> Html {
    view! { <a class="back" href=address>{name(text)}</a> }.html()
}

pub fn badge(tone: Tone, text: &str) -> Html {
    view! { <span class=tone.class("badge")>{text}</span> }.html()
}

pub fn dot(tone: Tone, text: &str) -> Html {
    view! { <span class=tone.class("dot")>{text}</span> }.html()
}

pub fn note(tone: Tone, text: &str) -> Html {
    view! { <p class=tone.class("note")>{text}</p> }.html()
}

/// Warns that `address` is of no use on another device, if that is so.
pub fn loopback_warning(address: &str) -> Html {
    let warning = t("this-names-the-hub");
    when(is_loopback(address), || note(Tone::Warn, warning))
}

pub fn moment(at: Timestamp) -> Html {
    let exact = at.strftime("%Y-%m-%d %H:%M:%S UTC").to_string();
    let relative = format::relative(at, Timestamp::now());
    view! { <time datetime=format!("{at:.0}") title=exact>{relative}</time> }.html()
}

/// Parts arranged by one of the stylesheet's classes, such as `row`, `stack` or `columns`.
pub fn arrange(class: &str, parts: impl IntoIterator<Item = Html>) -> Html {
    div(class, all(parts))
}

/// Apart from its generic callers, so that the view is compiled once.
fn div(class: &str, content: Html) -> Html {
    view! { <div class=class>{content}</div> }.html()
}

/// A region that the script keeps up to date. It must hold no input.
pub fn live(id: &str, parts: impl IntoIterator<Item = Html>) -> Html {
    view! { <div id=id class="stack" data-live="">{all(parts)}</div> }.html()
}

pub fn heading(title: &str, lead: &str, actions: impl IntoIterator<Item = Html>) -> Html {
    arrange("heading", [title_and_lead(title, lead), arrange("row", actions)])
}

fn title_and_lead(title: &str, lead: &str) -> Html {
    view! { <div><h1>{name(title)}</h1> {when(!lead.is_empty(), || paragraph(lead))}</div> }.html()
}

pub fn subheading(title: &str) -> Html {
    view! { <h2>{name(title)}</h2> }.html()
}

pub fn card(title: &str, parts: impl IntoIterator<Item = Html>) -> Html {
    titled_section(title, all(parts))
}

fn titled_section(title: &str, content: Html) -> Html {
    view! { <section class="card">{subheading(title)} {content}</section> }.html()
}

pub fn disclosure(summary: &str, open: bool, parts: impl IntoIterator<Item = Html>) -> Html {
    view! { <details open=open><summary>{summary}</summary> {arrange("tight", parts)}</details> }
        .html()
}

/// What stands in for a list with nothing in it.
pub fn empty(title: &str, help: &str, actions: impl IntoIterator<Item = Html>) -> Html {
    arrange("empty", [subheading(title), paragraph(help), arrange("row", actions)])
}

/// Links, each a text, an address and whether it is the current one.
pub fn tabs<'a>(
    class: &str,
    label: &str,
    links: impl Iterator<Item = (&'a str, String, bool)>,
) -> Html {
    let links = links.map(|(text, address, current)| {
        view! { <a href=address aria-current=current.then_some("page")>{name(text)}</a> }.html()
    });
    view! { <nav class=class aria-label=label>{all(links)}</nav> }.html()
}

/// Figures, in large type.
pub fn stats<'a>(figures: impl IntoIterator<Item = (&'a str, String)>) -> Html {
    let figures = figures
        .into_iter()
        .map(|(label, value)| view! { <div><dt>{label}</dt> <dd>{value}</dd></div> }.html());
    view! { <dl class="stats">{all(figures)}</dl> }.html()
}

/// Labelled values; those that are `None` are left out.
pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Option<Html>)>) -> Html {
    let facts = facts.into_iter().filter_map(|(label, value)| {
        value.map(|value| view! { <dt>{label}</dt> <dd>{value}</dd> }.html())
    });
    view! { <dl class="facts">{all(facts)}</dl> }.html()
}

/// Text with a button that copies it.
pub fn copyable(what: &str, text: &str) -> Html {
    view! {
        <div class="copy" role="group" aria-label=what>
            {code(text)}
            <button type="button" data-copy="" data-copied=t("copied") data-selected=t("selected") aria-live="polite">{t("copy")}</button>
        </div>
    }
    .html()
}
