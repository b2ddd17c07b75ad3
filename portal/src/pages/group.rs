//! The forms that act on all the tokens that a group's list has found.

use super::token::limits;
use crate::{
    PageContext,
    model::{SharedSettings, Tokens},
    ui::{
        Form, Html, all,
        format::{count, plural},
        when,
        widgets::*,
    },
};

pub fn controls(group: &str, Tokens { list, shared, .. }: &Tokens, context: &PageContext) -> Html {
    let selection = |form: &Form| {
        let total = list.total.to_string();
        let fields = [("group", group), ("search", &list.search), ("count", &total)];
        all(fields.map(|(name, value)| form.hidden(name, value)))
    };
    let (title, which) = match list.search.is_empty() {
        true => ("This group", format!("all {}", count(list.total))),
        false => ("The tokens found", format!("the {} found", count(list.total))),
    };
    let control = |verb: &str, consequence| {
        let form = Form::new(context, format!("/portal/groups/{}", verb.to_lowercase()));
        let button = format!("{verb} {}", plural(list.total, "token"));
        form.confirm(&format!("{verb} {which}"), consequence, &button, [selection(&form)])
    };
    let reissue = "Each that is not revoked gets a new secret, to print or export. The old ones stop at once.";
    let access = [
        when(shared.is_some(), || control("Reissue", reissue)),
        when(shared.is_some(), || {
            control("Revoke", "They stop at once and for good. Their usage stays.")
        }),
        control("Delete", "They stop at once, and their usage, jobs and games are deleted."),
    ];
    let settings = shared.as_ref().map(|SharedSettings { first, alike, choices }| {
        let form = Form::new(context, "/portal/groups/settings");
        let differ = when(!alike, || {
            note(
                Tone::Warn,
                &format!(
                    "Their settings differ. These are those of “{}”, and saving gives them to all.",
                    first.label
                ),
            )
        });
        let fields = [differ, selection(&form), limits(&form, choices, Some(first))];
        card("Shared settings", [form.plain(&format!("Save for {which}"), fields)])
    });
    arrange("stack", [card(title, access), all(settings)])
}
