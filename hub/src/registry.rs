//! Operators, nodes and tokens: the one path by which the portal, its API and `admin` change them.

mod accounts;
mod changes;
mod grants;
mod guests;
mod nodes;
mod operators;
mod tokens;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use outpost_hub_core::{Directory, NodeEntry};
use tokio::sync::{Mutex, watch};

use self::{
    accounts::AccountRegistry, changes::Changes, grants::GrantRegistry, guests::GuestRegistry,
    nodes::NodeRegistry, operators::OperatorRegistry, tokens::TokenRegistry,
};
pub use self::{
    accounts::LichessAccount,
    changes::Bearer,
    grants::{IssuedGrant, SESSION_LIFE, random_secret},
};
pub use crate::store::{InvalidName, Name, NodeSanction, OperatorSanction};

use crate::store::{self, Store, StoreChange};

/// How soon a change made by another process is seen.
const POLL: Duration = Duration::from_millis(500);

const TURN_WITHIN: Duration = Duration::from_secs(5);

/// Why a change was not made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something named does not exist.
    #[error("there is no {0}")]
    NotFound(String),
    /// A value breaks a rule.
    #[error("{problem}")]
    Invalid {
        /// The value's name, so that a form can show the problem beside it.
        field: &'static str,
        /// What is wrong.
        problem: String,
    },
    /// It cannot be done as things are.
    #[error("{0}")]
    Conflict(String),
    /// The database failed.
    #[error("the store failed: {0}")]
    Store(#[from] store::Error),
}

/// What a change gives.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn invalid(field: &'static str, problem: impl Into<String>) -> Self {
        Self::Invalid { field, problem: problem.into() }
    }

    fn name_taken(name: &Name) -> Self {
        Self::invalid("name", format!("the name \"{name}\" is taken"))
    }
}

fn found(exists: bool, what: &str, id: impl std::fmt::Display) -> Result<()> {
    if exists { Ok(()) } else { Err(Error::NotFound(format!("{what} {id}"))) }
}

/// A cloneable handle to the store and to the directory last read from it.
#[derive(Debug, Clone)]
pub struct Registry {
    store: Store,
    built_in: Option<NodeEntry>,
    directory: watch::Sender<Arc<Directory>>,
    changes: Arc<Changes>,
    /// When the last refresh that worked began.
    reloading: Arc<Mutex<Option<Instant>>>,
}

impl Registry {
    /// Reads the directory, to which `built_in` is added.
    pub async fn open(store: Store, built_in: Option<NodeEntry>) -> Result<Self> {
        let unread = Directory { revision: -1, ..Directory::default() };
        let directory = watch::Sender::new(Arc::new(unread));
        let registry =
            Self { store, built_in, directory, changes: Arc::default(), reloading: Arc::default() };
        registry.refresh().await?;
        Ok(registry)
    }

    /// The store, for reading what the directory does not hold.
    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn nodes(&self) -> NodeRegistry<'_> {
        NodeRegistry(self)
    }

    pub fn tokens(&self) -> TokenRegistry<'_> {
        TokenRegistry(self)
    }

    pub fn operators(&self) -> OperatorRegistry<'_> {
        OperatorRegistry(self)
    }

    pub fn accounts(&self) -> AccountRegistry<'_> {
        AccountRegistry(self)
    }

    pub fn grants(&self) -> GrantRegistry<'_> {
        GrantRegistry(self)
    }

    pub fn guests(&self) -> GuestRegistry<'_> {
        GuestRegistry(self)
    }

    /// The directory as last read.
    pub fn directory(&self) -> Arc<Directory> {
        self.directory.borrow().clone()
    }

    /// Announces each new directory.
    pub fn watch(&self) -> watch::Receiver<Arc<Directory>> {
        self.directory.subscribe()
    }

    /// Resolves when what the directory says of `bearer` next differs. Call it before looking.
    pub fn next_change(&self, bearer: Bearer) -> impl Future<Output = ()> + Send + use<> {
        self.changes.next(bearer)
    }

    /// Takes in every change that was made before this call.
    pub async fn refresh(&self) -> Result<()> {
        let asked = Instant::now();
        // While the database is down, callers would otherwise wait out each other's failures.
        let turn = tokio::time::timeout(TURN_WITHIN, self.reloading.lock()).await;
        let mut last_began = turn.map_err(|_| store::Error::PoolTimedOut)?;
        // Any wrong token leads here, so a crowd shares one query.
        if last_began.is_some_and(|began| began > asked) {
            return Ok(());
        }
        let (began, old) = (Instant::now(), self.directory());
        if self.store.revision().await? != old.revision {
            let mut directory = self.store.directory_after(old.clone()).await?;
            directory.nodes.extend(self.built_in.clone().map(|node| (node.id, node)));
            let new = Arc::new(directory);
            self.directory.send_replace(new.clone());
            self.changes.announce(&old, &new);
        }
        *last_began = Some(began);
        Ok(())
    }

    /// Checks a token with `check`, looking at the store again before it says no: another process
    /// may have made the token a moment ago.
    pub async fn admit<T, E>(
        &self,
        check: impl Fn(&Directory) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        if let Ok(admitted) = check(&self.directory()) {
            return Ok(admitted);
        }
        self.refresh_or_warn().await;
        check(&self.directory())
    }

    /// Follows changes made by other processes, for ever.
    pub async fn follow(self) {
        loop {
            tokio::time::sleep(POLL).await;
            self.refresh_or_warn().await;
        }
    }

    async fn refresh_or_warn(&self) {
        if let Err(error) = self.refresh().await {
            tracing::warn!("serving the last known tokens: {error}");
        }
    }

    async fn commit(&self, change: StoreChange) -> Result<()> {
        change.commit().await?;
        // The change stands, and a token made by it must still be shown.
        self.refresh_or_warn().await;
        Ok(())
    }
}
