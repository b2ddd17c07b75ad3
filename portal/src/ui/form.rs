//! Forms that work without scripts, and that come back with what was typed and what is wrong.

use std::{
    cell::RefCell,
    hash::{DefaultHasher, Hash, Hasher},
};

use leptos::prelude::*;

use super::{Html, IntoHtml, PageContext, RejectedForm, all, format::sentence, when};

/// One form of a page.
pub struct Form<'a> {
    context: &'a PageContext,
    action: String,
    /// What its fields start with; none if it has no field.
    initial_values: RefCell<Option<DefaultHasher>>,
}

/// One input of a form, with its label.
pub struct FormField<'a> {
    form: &'a Form<'a>,
    name: &'a str,
    label: &'a str,
    hint: &'a str,
    initial: String,
    required: bool,
}

impl<'a> Form<'a> {
    pub fn new(context: &'a PageContext, action: impl Into<String>) -> Self {
        Self { context, action: action.into(), initial_values: RefCell::default() }
    }

    pub fn field(&'a self, name: &'a str, label: &'a str) -> FormField<'a> {
        self.initial_values.borrow_mut().get_or_insert_default();
        FormField { form: self, name, label, hint: "", initial: String::new(), required: false }
    }

    pub fn hidden(&self, name: &str, value: &str) -> Html {
        view! { <input type="hidden" name=name value=value /> }.html()
    }

    /// The form with its page's main button.
    pub fn primary(&self, text: &str, fields: impl IntoIterator<Item = Html>) -> Html {
        self.render(Some("primary"), text, all(fields))
    }

    /// The form with an ordinary button.
    pub fn plain(&self, text: &str, fields: impl IntoIterator<Item = Html>) -> Html {
        self.render(None, text, all(fields))
    }

    /// A form that is only a button.
    pub fn button(&self, text: &str) -> Html {
        self.plain(text, [])
    }

    /// The form folded away behind `summary`, so that its consequence is read before it is sent.
    pub fn confirm(
        &self,
        summary: &str,
        consequence: &str,
        text: &str,
        fields: impl IntoIterator<Item = Html>,
    ) -> Html {
        let consequence = view! { <p class="quiet">{consequence}</p> }.html();
        view! {
            <details open=self.rejection().is_some()>
                <summary>{summary}</summary>
                {self.render(Some("danger"), text, all([consequence, all(fields)]))}
            </details>
        }
        .html()
    }

    fn render(&self, class: Option<&str>, text: &str, fields: Html) -> Html {
        let seen = self.initial_values.take().map(|hasher| {
            let seen = format!("{:x}", hasher.finish());
            self.context.seen.borrow_mut().insert(self.action.clone(), seen.clone());
            self.hidden("seen", &seen)
        });
        let PageContext { csrf, once, address, .. } = self.context;
        let marks = [("csrf", csrf), ("once", once), ("from", address)];
        let marks =
            all(marks.map(|(name, value)| self.hidden(name, value)).into_iter().chain(seen));
        view! {
            <form method="post" action=self.action.as_str()>
                {marks}
                {fields}
                <button class=class>{text}</button>
            </form>
        }
        .html()
    }

    fn rejection(&self) -> Option<&RejectedForm> {
        self.context.rejection.as_ref().filter(|rejection| rejection.action == self.action)
    }

    /// What was sent as `name`, if this is the form that was refused.
    fn sent(&self, name: &str) -> Option<Vec<&str>> {
        let values = self.rejection()?.values.get(name);
        Some(values.into_iter().flatten().map(String::as_str).collect())
    }
}

impl<'a> FormField<'a> {
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn initial(self, value: Option<impl ToString>) -> Self {
        Self { initial: value.map(|value| value.to_string()).unwrap_or_default(), ..self }
    }

    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub fn text(&self) -> Html {
        self.input("text", "off", None, &self.value())
    }

    pub fn username(&self) -> Html {
        self.input("text", "username", None, &self.value())
    }

    pub fn number(&self) -> Html {
        self.input("text", "off", Some("numeric"), &self.value())
    }

    pub fn date(&self) -> Html {
        self.input("date", "off", None, &self.value())
    }

    /// A password, which is never sent back.
    pub fn password(&self, autocomplete: &str) -> Html {
        self.input("password", autocomplete, None, "")
    }

    pub fn lines(&self) -> Html {
        let value = self.value();
        // Leptos does not escape the content of a textarea, so it is given rendered text.
        let content = when(!value.is_empty(), || value.html());
        let invalid = self.problem().is_some();
        let control = view! {
            <textarea
                id=self.id()
                name=self.name
                rows="8"
                required=self.required
                autofocus=invalid
                aria-invalid=invalid.then_some("true")
                aria-describedby=self.help_id()
            >
                {content}
            </textarea>
        };
        self.labelled(control.html())
    }

    pub fn checkbox(&self, initially: bool) -> Html {
        self.starts_with(if initially { "true" } else { "" });
        let checked = self.form.sent(self.name).map_or(initially, |sent| !sent.is_empty());
        view! {
            <div class="check">
                <input
                    type="checkbox"
                    id=self.id()
                    name=self.name
                    value="true"
                    checked=checked
                    aria-describedby=self.help_id()
                />
                <label for=self.id()>{self.label}</label>
                {self.help()}
            </div>
        }
        .html()
    }

    /// Checkboxes that share the name: each is a value, its label and whether it starts ticked.
    pub fn choices<'c>(&self, choices: impl Iterator<Item = (&'c str, &'c str, bool)>) -> Html {
        let sent = self.form.sent(self.name);
        let boxes = choices.map(|(value, label, initially)| {
            self.starts_with(if initially { value } else { "" });
            let checked = sent.as_ref().map_or(initially, |sent| sent.contains(&value));
            view! {
                <label class="check">
                    <input type="checkbox" name=self.name value=value checked=checked />
                    <bdi>{label}</bdi>
                </label>
            }
            .html()
        });
        view! {
            <fieldset class="field" aria-describedby=self.help_id()>
                <legend>{self.label}</legend>
                {all(boxes)}
                {self.help()}
            </fieldset>
        }
        .html()
    }

    fn input(&self, kind: &str, autocomplete: &str, keyboard: Option<&str>, value: &str) -> Html {
        let invalid = self.problem().is_some();
        let control = view! {
            <input
                type=kind
                id=self.id()
                name=self.name
                value=value
                dir="auto"
                inputmode=keyboard
                autocomplete=autocomplete
                required=self.required
                autofocus=invalid
                aria-invalid=invalid.then_some("true")
                aria-describedby=self.help_id()
            />
        };
        self.labelled(control.html())
    }

    fn labelled(&self, control: Html) -> Html {
        view! { <div class="field"><label for=self.id()>{self.label}</label> {control} {self.help()}</div> }
            .html()
    }

    /// The problem with this field, or else its hint.
    fn help(&self) -> Html {
        let Some(problem) = self.problem() else {
            let hint = || view! { <small id=self.help_id()>{self.hint}</small> }.html();
            return when(!self.hint.is_empty(), hint);
        };
        self.form.context.problem_shown.set(true);
        view! { <small class="error" role="alert" id=self.help_id()>{sentence(problem)}</small> }
            .html()
    }

    fn problem(&self) -> Option<&str> {
        let problem = &self.form.rejection()?.problem;
        (problem.field.as_deref() == Some(self.name)).then_some(&problem.error)
    }

    /// Empty values are left out, so that a new choice or field is no change of settings.
    fn starts_with(&self, value: &str) {
        if !value.is_empty() {
            (self.name, value).hash(self.form.initial_values.borrow_mut().get_or_insert_default());
        }
    }

    fn value(&self) -> String {
        self.starts_with(&self.initial);
        self.form.sent(self.name).map_or_else(|| self.initial.clone(), |sent| sent.concat())
    }

    fn id(&self) -> String {
        format!("{}-{}", self.form.action.rsplit('/').next().unwrap_or_default(), self.name)
    }

    fn help_id(&self) -> Option<String> {
        (!self.hint.is_empty() || self.problem().is_some()).then(|| format!("{}-help", self.id()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::ErrorBody;

    fn refused(values: &[(&str, &str)], field: &str) -> PageContext {
        let values =
            values.iter().map(|&(name, value)| (name.into(), vec![value.into()])).collect();
        let problem = ErrorBody { error: "too <long>".into(), field: Some(field.into()) };
        PageContext {
            rejection: Some(RejectedForm { action: "/a".into(), values, problem }),
            ..PageContext::default()
        }
    }

    #[test]
    fn typed_text_comes_back_as_text() {
        let context = refused(&[("x", "\"></textarea><script>")], "x");
        let form = Form::new(&context, "/a");
        for field in [form.field("x", "X").lines(), form.field("x", "X").text()] {
            let html = field.to_html();
            assert!(html.contains("&lt;/textarea&gt;&lt;script&gt;"), "{html}");
            assert!(html.contains("Too &lt;long&gt;.") && html.contains("aria-invalid"), "{html}");
        }
    }

    #[test]
    fn only_the_refused_form_changes() {
        let context = refused(&[("x", "typed")], "x");
        let (same, other) = (Form::new(&context, "/a"), Form::new(&context, "/b"));
        assert!(other.field("x", "X").initial(Some("kept")).text().to_html().contains("kept"));
        assert!(!context.problem_shown.get());
        assert!(other.field("on", "On").checkbox(true).to_html().contains("checked"));
        assert!(!same.field("on", "On").checkbox(true).to_html().contains("checked"));
    }

    #[test]
    fn passwords_do_not_come_back() {
        let context = refused(&[("x", "hunter2")], "x");
        assert!(
            !Form::new(&context, "/a")
                .field("x", "X")
                .password("off")
                .to_html()
                .contains("hunter2")
        );
    }
}
