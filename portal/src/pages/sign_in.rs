//! Signing in, joining and resetting a password.

use crate::{
    Page, PageContext,
    language::{fill, t},
    model::{OneTimeLink, SignInOptions},
    ui::{Form, Html, Section, all, format::address, when, widgets::*},
};

/// The ways to sign in.
pub fn form(options: &SignInOptions, context: &PageContext) -> Page {
    let form = Form::new(context, "/portal/sign-in");
    let fields = [
        form.hidden("next", &options.next),
        form.field("name", t("name")).required().username(),
        form.field("password", t("password")).required().password("current-password"),
    ];
    let lead =
        if options.sign_up_open { t("new-here-signing-in") } else { t("new-here-ask-whoever") };
    let forgotten = small(text(t("forgotten-your-password-an")));
    let lichess = when(options.lichess, || {
        by_lichess(&address("/portal/lichess", &[("next", &options.next)]))
    });
    narrow_page(t("sign-in"), lead, [lichess, form.primary(t("sign-in"), fields), forgotten])
}

/// Where a one-time link leads.
pub fn welcome(welcome: &OneTimeLink, context: &PageContext) -> Page {
    let form = Form::new(context, &welcome.path);
    if let Some(operator) = &welcome.resets {
        let whose = facts([(t("account"), Some(name(operator)))]);
        let form = form.primary(
            t("set-password"),
            [new_password(&form), end_keys(&form, welcome.api_keys, true)],
        );
        return narrow_page(t("choose-a-password"), t("this-link-works-once"), [whose, form]);
    }
    let (title, lead) = if welcome.admin {
        (t("run-this-hub"), t("create-an-administrators-account"))
    } else {
        (t("you-are-invited"), t("create-an-account-to"))
    };
    let fields = [form.field("name", t("name")).required().username(), new_password(&form)];
    let lichess = when(welcome.lichess, || by_lichess(&format!("{}/lichess", welcome.path)));
    narrow_page(title, lead, [lichess, form.primary(t("create-account"), fields)])
}

pub(super) fn new_password(form: &Form) -> Html {
    form.field("password", t("new-password"))
        .hint(t("at-least-10-characters"))
        .required()
        .password("new-password")
}

/// The offer to delete API keys with a new password, if there are any.
pub(super) fn end_keys(form: &Form, keys: usize, initially: bool) -> Html {
    let label = fill!("also-delete-keys", count = keys);
    let hint = t("a-key-works-without");
    when(keys > 0, || form.field("endKeys", &label).hint(hint).checkbox(initially))
}

fn by_lichess(address: &str) -> Html {
    all([button_link(address, t("continue-with-lichess")), arrange("or", [text(t("or"))])])
}

fn narrow_page(title: &str, lead: &str, parts: impl IntoIterator<Item = Html>) -> Page {
    Page::new(
        title,
        Section::SignIn,
        [arrange("narrow stack", [heading(title, lead, []), arrange("tight", parts)])],
    )
}
