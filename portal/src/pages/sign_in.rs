//! Signing in, joining and resetting a password.

use crate::{
    Page, PageContext,
    model::{OneTimeLink, SignInOptions},
    ui::{
        Form, Html, Section, all,
        format::{address, plural},
        when,
        widgets::*,
    },
};

/// The ways to sign in.
pub fn form(options: &SignInOptions, context: &PageContext) -> Page {
    let form = Form::new(context, "/portal/sign-in");
    let fields = [
        form.hidden("next", &options.next),
        form.field("name", "Name").required().username(),
        form.field("password", "Password").required().password("current-password"),
    ];
    let lead = if options.sign_up_open {
        "New here? Signing in with Lichess creates your account."
    } else {
        "New here? Ask whoever runs this hub for an invitation."
    };
    let forgotten = small(text("Forgotten your password? An administrator can send you a link."));
    let lichess = when(options.lichess, || {
        by_lichess(&address("/portal/lichess", &[("next", &options.next)]))
    });
    narrow_page("Sign in", lead, [lichess, form.primary("Sign in", fields), forgotten])
}

/// Where a one-time link leads.
pub fn welcome(welcome: &OneTimeLink, context: &PageContext) -> Page {
    let form = Form::new(context, &welcome.path);
    if let Some(operator) = &welcome.resets {
        let whose = facts([("Account", Some(name(operator)))]);
        let form = form.primary(
            "Set password",
            [new_password(&form), end_keys(&form, welcome.api_keys, true)],
        );
        return narrow_page("Choose a password", "This link works once.", [whose, form]);
    }
    let (title, lead) = if welcome.admin {
        ("Run this hub", "Create an administrator's account. This link works once.")
    } else {
        ("You are invited", "Create an account to run nodes and hand out tokens.")
    };
    let fields = [form.field("name", "Name").required().username(), new_password(&form)];
    let lichess = when(welcome.lichess, || by_lichess(&format!("{}/lichess", welcome.path)));
    narrow_page(title, lead, [lichess, form.primary("Create account", fields)])
}

pub(super) fn new_password(form: &Form) -> Html {
    form.field("password", "New password")
        .hint("At least 10 characters.")
        .required()
        .password("new-password")
}

/// The offer to delete API keys with a new password, if there are any.
pub(super) fn end_keys(form: &Form, keys: usize, initially: bool) -> Html {
    let label = format!("Also delete the account's {}", plural(keys, "API key"));
    let hint = "A key works without the password. Delete them if someone else may have got in.";
    when(keys > 0, || form.field("endKeys", &label).hint(hint).checkbox(initially))
}

fn by_lichess(address: &str) -> Html {
    all([button_link(address, "Continue with Lichess"), arrange("or", [text("or")])])
}

fn narrow_page(title: &str, lead: &str, parts: impl IntoIterator<Item = Html>) -> Page {
    Page::new(
        title,
        Section::SignIn,
        [arrange("narrow stack", [heading(title, lead, []), arrange("tight", parts)])],
    )
}
