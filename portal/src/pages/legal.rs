//! Privacy and terms.

use leptos::prelude::*;

use crate::{
    Page,
    ui::{IntoHtml, Section, all, widgets::*},
};

const PRIVACY: &[(&str, &[&str])] = &[
    (
        "What the hub keeps",
        &[
            "Your name, and your Lichess id or a hash of your password. Lichess is asked for your \
             name once at each sign-in, and its token is then revoked.",
            "For each browser that is signed in: when, and the kind of browser, for 30 days.",
            "The names and settings of your nodes, tokens and API keys, with hashes of their \
             secrets, and when each node was last connected.",
            "Searches and CPU time per day, and a log of changes, for 400 days.",
            "If one of your nodes is proved wrong: the position and both answers.",
            "Whose node did how much of your pool work, for two days, so that you can be refunded \
             if it is proved wrong.",
            "For guests: that day's usage, under a salted hash of their network address. That \
             hash is kept longer if an administrator blocks it or ends one of its searches.",
            "The answer to each form for ten minutes, encrypted with a key that only your browser has.",
        ],
    ),
    (
        "What happens to positions",
        &[
            "The node that searches a position sees it, but not who asked. In the pool, that node \
             may be a stranger's.",
            "Results are stored until room is needed. One from the pool that a trusted node computed \
             or repeated is served to everyone, with no record of who asked. One from a private \
             node is kept for the tokens that may use that node, and any other for the token that \
             asked. Deleting that node, that token or their account deletes it.",
            "A pool result that is waiting to be checked is kept with its position, for a week at \
             most.",
            "Reviews that an app uploads are stored. Positions and network addresses are never \
             logged.",
            "A job's games, results and links are kept until it, its token or their account is \
             deleted, as are the names under which a token's holder plays. Only that token can read \
             and export them, unless it shares them. Its operator sees a job's name, size and cost.",
            "A game with a friend is kept until its room closes, and anyone with its link can watch.",
        ],
    ),
    (
        "Cookies",
        &["One signs you in and protects forms. Another lasts ten minutes while you are at \
           Lichess. There is no tracking."],
    ),
    (
        "What you can do",
        &[
            "Your account page exports your data, and deletes it at once and for good. Backups \
             that were made earlier stay with whoever runs this hub.",
            "This hub's administrators can see your name, your nodes, your usage and which of your \
             tokens are searching or have jobs. The portal shows them no position that you search, except as \
             evidence against a node.",
        ],
    ),
];

const TERMS: &[(&str, &[&str])] = &[
    (
        "Using engines",
        &[
            "Do not use them to cheat in a game that is being played.",
            "You answer for the tokens that you hand out. Together they spend your pool time.",
        ],
    ),
    (
        "Lending engines",
        &[
            "Run nodes only on computers that you are allowed to use for it.",
            "Pool results are replayed. A node that is proved wrong leaves the pool for 24 hours, \
             and a third conviction bans all your nodes from it. Private use goes on.",
        ],
    ),
    (
        "This hub",
        &[
            "It comes with no warranty and may stop at any time. Its administrators may disable \
             any account.",
            "Outpost is free software under the GNU General Public License, version 3 or later.",
        ],
    ),
];

/// What the hub keeps.
pub fn privacy() -> Page {
    document("Privacy", PRIVACY)
}

/// What is asked of operators.
pub fn terms() -> Page {
    document("Terms", TERMS)
}

fn document(title: &str, sections: &[(&str, &[&str])]) -> Page {
    let sections = sections.iter().map(|(title, points)| {
        let points = points.iter().map(|&point| view! { <li>{point}</li> }.html());
        view! { {subheading(title)} <ul>{all(points)}</ul> }.html()
    });
    Page::new(
        title,
        Section::Public,
        [arrange("prose medium tight", [heading(title, "", []), all(sections)])],
    )
}
