//! The parts that pages are built from.

pub mod chart;
mod form;
pub mod format;
mod layout;
pub mod qr;
pub mod table;
pub mod widgets;

use leptos::{prelude::RenderHtml, tachys::html::InertElement};

pub use self::{
    form::{Form, Rejection},
    layout::{Frame, Notice, Page, Section, Viewer},
};

/// Markup that Leptos has rendered, and so escaped.
pub type Html = InertElement;

/// Renders a view at once. Nothing is hydrated, so unlike `into_any` this keeps none of the DOM
/// code, which is most of what a view costs to compile.
pub trait IntoHtml: RenderHtml + Sized {
    fn html(self) -> Html {
        // Escaped text has no `<`, so only the markers for hydration match.
        Html::new(self.to_html().replace("<!>", ""))
    }
}

impl<View: RenderHtml> IntoHtml for View {}

/// Several parts, one after the other.
pub fn all(parts: impl IntoIterator<Item = Html>) -> Html {
    Html::new(parts.into_iter().map(RenderHtml::to_html).collect::<String>())
}

/// `part` if `condition` holds, else nothing.
pub fn when(condition: bool, part: impl FnOnce() -> Html) -> Html {
    all(condition.then(part))
}
