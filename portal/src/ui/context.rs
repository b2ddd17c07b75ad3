//! What a page knows about its request.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use serde::Deserialize;

use crate::model::ErrorBody;

/// What a page needs to know about the request.
#[derive(Debug, Default)]
pub struct PageContext {
    /// Who is signed in.
    pub viewer: Option<Viewer>,
    /// The value that forms send back to prove that they came from here.
    pub csrf: String,
    /// Tells the forms of this showing of the page from those of any other.
    pub once: String,
    /// The address that shows this page again.
    pub address: String,
    /// What has just been done.
    pub notice: Option<Notice>,
    /// The form that has just been refused.
    pub rejection: Option<RejectedForm>,
    /// Whether a field has shown the rejection's problem.
    pub problem_shown: Cell<bool>,
    /// For each form rendered, by its action, a hash of what its fields started with.
    pub seen: RefCell<BTreeMap<String, String>>,
}

/// Someone who is signed in.
#[derive(Debug, Clone)]
pub struct Viewer {
    /// Their name.
    pub name: String,
    /// Whether they run the hub.
    pub admin: bool,
}

/// What has just been done. It travels in an address, so it is never free text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Notice {
    /// A change was saved.
    Saved,
    /// A token was revoked.
    Revoked,
    /// Something was deleted.
    Deleted,
    /// A search or a job was ended.
    Ended,
    /// A guest was blocked.
    Blocked,
    /// A browser was signed out.
    SignedOut,
    /// A password was set.
    PasswordSet,
    /// An account was deleted.
    AccountDeleted,
    /// Signing in at Lichess was cancelled.
    Cancelled,
}

/// A form that was sent and refused.
#[derive(Debug, Clone)]
pub struct RejectedForm {
    /// Where it was sent, which tells it from the other forms of its page.
    pub action: String,
    /// What was in it, by name.
    pub values: BTreeMap<String, Vec<String>>,
    /// Why it was refused.
    pub problem: ErrorBody,
}

impl Notice {
    /// `address` with this notice in place of any other.
    pub fn added_to(self, address: &str) -> String {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let kept = query.split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("notice="));
        format!("{path}?{}notice={self:?}", kept.map(|pair| format!("{pair}&")).collect::<String>())
    }
}
