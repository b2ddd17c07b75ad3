//! The forms that act on all the tokens that a group's list has found.

use super::token::limits;
use crate::{
    PageContext,
    language::{fill, t},
    model::{SharedSettings, Tokens},
    ui::{Form, Html, all, when, widgets::*},
};

pub fn controls(group: &str, Tokens { list, shared, .. }: &Tokens, context: &PageContext) -> Html {
    let selection = |form: &Form| {
        let total = list.total.to_string();
        let fields = [("group", group), ("search", &list.search), ("count", &total)];
        all(fields.map(|(name, value)| form.hidden(name, value)))
    };
    let total = list.total;
    let (title, which) = match list.search.is_empty() {
        true => (t("this-group"), fill!("all-tokens", count = total)),
        false => (t("the-tokens-found"), fill!("found-tokens", count = total)),
    };
    let tokens = fill!("count-tokens", count = total);
    let control = |action: &str, label: fn(&str) -> String, consequence| {
        let form = Form::new(context, format!("/portal/groups/{action}"));
        form.confirm(&label(&which), consequence, &label(&tokens), [selection(&form)])
    };
    let reissue = t("each-that-is-not");
    let revoke = t("they-stop-at-once");
    let delete = t("they-stop-at-once-and");
    let access = [
        when(shared.is_some(), || {
            control("reissue", |which| fill!("reissue-which", which = which), reissue)
        }),
        when(shared.is_some(), || {
            control("revoke", |which| fill!("revoke-which", which = which), revoke)
        }),
        control("delete", |which| fill!("delete-which", which = which), delete),
    ];
    let settings = shared.as_ref().map(|SharedSettings { first, alike, choices }| {
        let form = Form::new(context, "/portal/groups/settings");
        let differ = when(!alike, || {
            note(Tone::Warn, &fill!("their-settings-differ-these", label = &first.label))
        });
        let fields = [differ, selection(&form), limits(&form, choices, Some(first))];
        card(t("shared-settings"), [form.plain(&fill!("save-for-which", which = &which), fields)])
    });
    arrange("stack", [card(title, access), all(settings)])
}
