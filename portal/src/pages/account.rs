//! The operator's own account.

use super::sign_in::{end_keys, new_password};
use crate::{
    Page, PageContext,
    model::{AccountDetail, ApiKey, SignIn},
    ui::{
        Form, Html, Section, chart,
        table::{TableColumn, table},
        when,
        widgets::*,
    },
};

/// Pool time, sign-ins, API keys and the way out.
pub fn account(account: &AccountDetail, context: &PageContext) -> Page {
    let main =
        [pool(account, context), sign_ins(account, context), keys(&account.api_keys, context)];
    let side = [password(account, context), data(context)];
    let parts = [
        heading("Account", "Your pool time, where you are signed in, and your data.", []),
        when(account.operator.banned, || {
            note(Tone::Bad, "Your nodes are banned from the pool. Private use goes on.")
        }),
        arrange("split", [arrange("stack", main), arrange("stack", side)]),
    ];
    Page::new("Account", Section::Account, parts)
}

fn pool(account: &AccountDetail, context: &PageContext) -> Html {
    let form = Form::new(context, "/portal/tokens");
    let form = form.primary(
        "Get a pool token",
        [form.hidden("label", "Pool token"), form.hidden("pool", "true")],
    );
    card("Pool time", [live("budget", [chart::budget(&account.budget)]), form])
}

fn sign_ins(account: &AccountDetail, context: &PageContext) -> Html {
    let row = |sign_in: &SignIn| {
        let action = match sign_in.current {
            true => arrange("number", [badge(Tone::Good, "This browser")]),
            false => Form::new(context, format!("/portal/account/sign-ins/{}/delete", sign_in.id))
                .button("Sign out"),
        };
        [text(&sign_in.browser), moment(sign_in.created_at), action]
    };
    let lichess = facts([("Lichess account", account.lichess.as_deref().map(name))]);
    let columns = [TableColumn::Text("Browser"), TableColumn::Text("Since"), TableColumn::Actions];
    card(
        "Sign-ins",
        [
            when(account.lichess.is_some(), || lichess),
            table(columns, account.sign_ins.iter().map(row)),
        ],
    )
}

fn keys(keys: &[ApiKey], context: &PageContext) -> Html {
    let row = |key: &ApiKey| {
        let delete =
            Form::new(context, format!("/portal/account/keys/{}/delete", key.id)).button("Delete");
        [name(&key.label), moment(key.created_at), delete]
    };
    let columns = [TableColumn::Text("Key"), TableColumn::Text("Created"), TableColumn::Actions];
    let form = Form::new(context, "/portal/account/keys");
    let parts = [
        quiet("With a key, a script can do whatever these pages do."),
        when(!keys.is_empty(), || table(columns, keys.iter().map(row))),
        form.plain("Create key", [form.field("label", "What the key is for").required().text()]),
    ];
    card("API keys", parts)
}

fn password(account: &AccountDetail, context: &PageContext) -> Html {
    let form = Form::new(context, "/portal/account/password");
    let first = match account.has_password {
        true => form.field("current", "Current password").required().password("current-password"),
        false => quiet("With a password you can also sign in without Lichess."),
    };
    card(
        "Password",
        [form.plain(
            "Set password",
            [first, new_password(&form), end_keys(&form, account.api_keys.len(), false)],
        )],
    )
}

fn data(context: &PageContext) -> Html {
    let form = Form::new(context, "/portal/account/delete");
    let consequence =
        "Your nodes and tokens stop at once, and all your data is deleted. This cannot be undone.";
    let confirmation = form.field("name", "Type your name to confirm").required().text();
    let parts = [
        arrange("row", [button_link("/portal/account/export", "Export as JSON")]),
        form.confirm("Delete your account", consequence, "Delete account", [confirmation]),
    ];
    card("Your data", parts)
}
