//! What runs and waits at the hubs, for an administrator.
//!
//! Searches are held only in each hub's memory. `admin` and other hubs reach them through an inquiry
//! in the store, so nothing is written while nobody asks.

use std::time::Duration;

use outpost_hub_core::{
    GuestId, HubId, NodeId, OperatorId, PlayerId, Priority, SearchKey, SearchView, Subject, Time,
    millis,
};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use super::DispatchHandle;
use crate::{
    registry::Registry,
    store::{self, Actor, Store},
};

/// The most searches that one hub lists: the running ones, then those that have waited longest.
const MAX_LISTED: usize = 5000;
const ANSWER_WITHIN: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(50);

/// A search that runs or waits. With neither a token nor a guest it is `ACCESS_TOKEN`'s.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedSearch {
    pub id: String,
    pub operator: Option<OperatorId>,
    pub token: Option<PlayerId>,
    pub guest: Option<GuestId>,
    pub engine: String,
    pub kind: String,
    /// None while it waits.
    pub node: Option<NodeId>,
    pub age_ms: u64,
}

/// The answer of one hub, or of all.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActivityReport {
    pub hubs: usize,
    /// Hubs that should have answered, and did not.
    pub silent_hubs: usize,
    pub running: usize,
    pub waiting: usize,
    pub searches: Vec<ListedSearch>,
    /// The search that was to be ended, if it was found.
    pub ended: Option<ListedSearch>,
}

/// A running hub's part.
#[derive(Debug, Clone)]
pub struct Activity {
    pub hub: HubId,
    pub in_cluster: bool,
    pub dispatch: DispatchHandle,
    pub registry: Registry,
}

impl Activity {
    /// What all hubs search, after `ends` has been ended.
    pub async fn report(&self, ends: Option<&str>) -> store::Result<ActivityReport> {
        if self.in_cluster {
            ask_hubs(self.registry.store(), ends).await
        } else {
            Ok(self.answer(ends))
        }
    }

    /// Answers every inquiry, for ever. Each comes with a new revision of the directory.
    pub async fn answer_inquiries(self) {
        let mut directory = self.registry.watch();
        let mut seen = directory.borrow_and_update().revision;
        while directory.changed().await.is_ok() {
            let latest = directory.borrow_and_update().revision;
            if let Err(error) = self.answer_between(seen, latest).await {
                tracing::warn!("an administrator's inquiry may have gone unanswered: {error}");
            }
            seen = latest;
        }
    }

    async fn answer_between(&self, seen: i64, latest: i64) -> store::Result<()> {
        let store = self.registry.store();
        for (revision, ends) in store.inquiries(seen, latest).await? {
            store.answer_inquiry(revision, self.hub, &self.answer(ends.as_deref())).await?;
        }
        Ok(())
    }

    fn answer(&self, ends: Option<&str>) -> ActivityReport {
        let (mut views, now) = self.dispatch.read(|dispatcher, now| (dispatcher.searches(), now));
        if let Some(id) = ends {
            let found = views.iter().find(|view| self.id(view.key) == id);
            found.into_iter().for_each(|view| self.dispatch.end_by_administrator(view.key));
            let ended = found.map(|view| self.listed(view, now));
            return ActivityReport { hubs: 1, ended, ..ActivityReport::default() };
        }
        views.sort_unstable_by_key(|view| (view.node.is_none(), view.submitted, view.key));
        let running = views.partition_point(|view| view.node.is_some());
        let searches = views.iter().take(MAX_LISTED).map(|view| self.listed(view, now)).collect();
        let waiting = views.len() - running;
        ActivityReport { hubs: 1, running, waiting, searches, ..ActivityReport::default() }
    }

    fn id(&self, key: SearchKey) -> String {
        format!("{}-{:x}-{}", self.hub, key.origin, key.serial)
    }

    fn listed(&self, view: &SearchView, now: Time) -> ListedSearch {
        let (operator, token, guest) = match (view.caller.account, view.caller.token) {
            (Subject::Operator(operator), Subject::Token(token)) => {
                (Some(operator), Some(token), None)
            }
            (Subject::Guest(guest), _) => (None, None, Some(guest)),
            _ => (None, None, None),
        };
        let kind = match view.priority {
            Priority::Interactive => "interactive",
            Priority::Review => "review",
            Priority::Job => "job",
            Priority::Idle => "idle",
        };
        ListedSearch {
            id: self.id(view.key),
            operator,
            token,
            guest,
            engine: view.engine.to_string(),
            kind: kind.to_owned(),
            node: view.node,
            age_ms: millis(now.since(view.submitted)),
        }
    }
}

/// Asks every hub that uses `store` what it searches, or to end the search `ends`.
pub async fn ask_hubs(store: &Store, ends: Option<&str>) -> store::Result<ActivityReport> {
    let inquiry = store.open_inquiry(ends).await?;
    let deadline = Instant::now() + ANSWER_WITHIN;
    let expected = loop {
        let (answered, expected) = store.inquiry_progress(inquiry).await?;
        if answered >= expected || Instant::now() >= deadline {
            break usize::try_from(expected).unwrap_or_default();
        }
        sleep(POLL).await;
    };
    let mut all = ActivityReport::default();
    for answer in store.close_inquiry::<ActivityReport>(inquiry).await? {
        all.hubs += answer.hubs;
        all.running += answer.running;
        all.waiting += answer.waiting;
        all.searches.extend(answer.searches);
        all.ended = all.ended.or(answer.ended);
    }
    Ok(ActivityReport { silent_hubs: expected.saturating_sub(all.hubs), ..all })
}

/// Records who ended a search, and whose it was.
pub async fn log_end(store: &Store, actor: Actor, search: &ListedSearch) -> store::Result<()> {
    let owner = search.operator.map(|id| id.0).or(search.guest.map(|id| id.0));
    let owner = owner.map_or("hub".to_owned(), |id| id.to_string());
    let mut change = store.quiet_change().await?;
    change.log(actor, "search.end", owner, "").await?;
    change.commit().await
}
