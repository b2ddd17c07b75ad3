//! The operator's own account.

use super::sign_in::{end_keys, new_password};
use crate::{
    Page, PageContext,
    language::t,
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
        heading(t("account"), t("your-pool-time-where"), []),
        when(account.operator.banned, || note(Tone::Bad, t("your-nodes-are-banned"))),
        arrange("split", [arrange("stack", main), arrange("stack", side)]),
    ];
    Page::new(t("account"), Section::Account, parts)
}

fn pool(account: &AccountDetail, context: &PageContext) -> Html {
    let form = Form::new(context, "/portal/tokens");
    let form = form.primary(
        t("get-a-pool-token"),
        [form.hidden("label", t("pool-token")), form.hidden("pool", "true")],
    );
    card(t("pool-time"), [live("budget", [chart::budget(&account.budget)]), form])
}

fn sign_ins(account: &AccountDetail, context: &PageContext) -> Html {
    let row = |sign_in: &SignIn| {
        let action = match sign_in.current {
            true => arrange("number", [badge(Tone::Good, t("this-browser"))]),
            false => Form::new(context, format!("/portal/account/sign-ins/{}/delete", sign_in.id))
                .button(t("sign-out")),
        };
        [text(&sign_in.browser), moment(sign_in.created_at), action]
    };
    let lichess = facts([(t("lichess-account"), account.lichess.as_deref().map(name))]);
    let columns =
        [TableColumn::Text(t("browser")), TableColumn::Text(t("since")), TableColumn::Actions];
    card(
        t("sign-ins"),
        [
            when(account.lichess.is_some(), || lichess),
            table(columns, account.sign_ins.iter().map(row)),
        ],
    )
}

fn keys(keys: &[ApiKey], context: &PageContext) -> Html {
    let row = |key: &ApiKey| {
        let delete = Form::new(context, format!("/portal/account/keys/{}/delete", key.id))
            .button(t("delete"));
        [name(&key.label), moment(key.created_at), delete]
    };
    let columns =
        [TableColumn::Text(t("key")), TableColumn::Text(t("created")), TableColumn::Actions];
    let form = Form::new(context, "/portal/account/keys");
    let parts = [
        quiet(t("with-a-key-a")),
        when(!keys.is_empty(), || table(columns, keys.iter().map(row))),
        form.plain(t("create-key"), [form.field("label", t("what-the-key-is")).required().text()]),
    ];
    card(t("api-keys"), parts)
}

fn password(account: &AccountDetail, context: &PageContext) -> Html {
    let form = Form::new(context, "/portal/account/password");
    let first = match account.has_password {
        true => {
            form.field("current", t("current-password")).required().password("current-password")
        }
        false => quiet(t("with-a-password-you")),
    };
    card(
        t("password"),
        [form.plain(
            t("set-password"),
            [first, new_password(&form), end_keys(&form, account.api_keys.len(), false)],
        )],
    )
}

fn data(context: &PageContext) -> Html {
    let form = Form::new(context, "/portal/account/delete");
    let consequence = t("your-nodes-and-tokens");
    let confirmation = form.field("name", t("type-your-name-to")).required().text();
    let parts = [
        arrange("row", [button_link("/portal/account/export", t("export-as-json"))]),
        form.confirm(t("delete-your-account"), consequence, t("delete-account"), [confirmation]),
    ];
    card(t("your-data"), parts)
}
