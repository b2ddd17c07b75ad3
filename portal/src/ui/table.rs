//! Tables, with searching and paging.

use leptos::prelude::*;

use super::{
    Html, IntoHtml, all,
    format::address,
    when,
    widgets::{arrange, button_link, empty, small, text},
};
use crate::{
    language::{fill, t},
    model::Paged,
};

/// A column's title and how it is laid out.
#[derive(Debug, Clone, Copy)]
pub enum TableColumn {
    Text(&'static str),
    Number(&'static str),
    /// Text that a phone has no room for.
    WideText(&'static str),
    /// A number that a phone has no room for.
    WideNumber(&'static str),
    /// Buttons.
    Actions,
}

impl TableColumn {
    fn class(self) -> Option<&'static str> {
        match self {
            Self::Text(_) | Self::Actions => None,
            Self::Number(_) => Some("number"),
            Self::WideText(_) => Some("wide"),
            Self::WideNumber(_) => Some("wide number"),
        }
    }

    fn header(self) -> Html {
        let title = match self {
            Self::Text(title) | Self::Number(title) => text(title),
            Self::WideText(title) | Self::WideNumber(title) => text(title),
            Self::Actions => view! { <span class="unseen">{t("actions")}</span> }.html(),
        };
        view! { <th scope="col" class=self.class()>{title}</th> }.html()
    }

    fn cell(self, content: Html) -> Html {
        view! { <td class=self.class()>{content}</td> }.html()
    }
}

pub fn table<const N: usize>(
    columns: [TableColumn; N],
    rows: impl Iterator<Item = [Html; N]>,
) -> Html {
    let rows = rows.map(|cells| {
        row(all(columns.into_iter().zip(cells).map(|(column, cell)| column.cell(cell))))
    });
    assemble(row(all(columns.map(TableColumn::header))), all(rows))
}

fn row(cells: Html) -> Html {
    view! { <tr>{cells}</tr> }.html()
}

fn assemble(head: Html, body: Html) -> Html {
    view! { <table><thead>{head}</thead> <tbody>{body}</tbody></table> }.html()
}

/// Where a paged list lives.
#[derive(Debug, Clone, Copy)]
pub struct ListLocation<'a> {
    pub path: &'a str,
    /// The group that searching and paging stay within; empty if none.
    pub group: &'a str,
}

impl<'a> ListLocation<'a> {
    pub fn at(path: &'a str) -> Self {
        Self { path, group: "" }
    }

    pub fn search_box(self, label: &str, search: &str) -> Html {
        let group = || view! { <input type="hidden" name="group" value=self.group /> }.html();
        view! {
            <form class="search" role="search" action=self.path>
                {when(!self.group.is_empty(), group)}
                <input type="search" name="search" value=search placeholder=label aria-label=label />
                <button>{t("search")}</button>
            </form>
        }
        .html()
    }

    /// The table with its pager, or else word that nothing matched.
    pub fn results<T>(self, list: &Paged<T>, table: Html) -> Html {
        if list.total == 0 {
            let everything = button_link(self.path, t("show-everything"));
            return empty(t("nothing-matches"), t("check-the-spelling-or"), [everything]);
        }
        let turn = |page: usize, label| {
            let query =
                [("group", self.group), ("search", &list.search), ("page", &page.to_string())];
            when((1..=list.pages).contains(&page), || {
                button_link(&address(self.path, &query), label)
            })
        };
        let (first, last) = (list.offset() + 1, list.offset() + list.items.len());
        let range = fill!("range", first = first, last = last, total = list.total);
        let turns = arrange(
            "row push",
            [turn(list.page - 1, t("previous")), turn(list.page + 1, t("next"))],
        );
        all([table, when(list.pages > 1, || arrange("row", [small(text(range)), turns]))])
    }
}
