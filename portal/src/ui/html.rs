//! Rendered markup.

use leptos::{prelude::RenderHtml, tachys::html::InertElement};

/// Markup that Leptos has rendered, and so escaped.
pub type Html = InertElement;

/// Renders a view at once. Nothing is hydrated, so unlike `into_any` this keeps none of the DOM
/// code, which is most of what a view costs to compile.
pub trait IntoHtml: RenderHtml + Sized {
    fn html(self) -> Html {
        without_markers(&self.to_html())
    }
}

impl<View: RenderHtml> IntoHtml for View {}

/// Escaped text has no `<`, so only the markers for hydration match.
fn without_markers(markup: &str) -> Html {
    Html::new(markup.replace("<!>", ""))
}

/// Several parts, one after the other.
pub fn all(parts: impl IntoIterator<Item = Html>) -> Html {
    Html::new(parts.into_iter().map(RenderHtml::to_html).collect::<String>())
}

/// `part` if `condition` holds, else nothing.
pub fn when(condition: bool, part: impl FnOnce() -> Html) -> Html {
    all(condition.then(part))
}
