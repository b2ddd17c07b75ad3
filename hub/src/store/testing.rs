//! New stores for tests: one of each kind.

use std::ops::Deref;

use outpost_e2e::Postgres;
use outpost_protocol::Secret;
use tempfile::TempDir;

use super::{Location, Server, Store};

/// A store that lasts as long as this does.
pub struct TestStore {
    store: Store,
    pub location: Location,
    _folder: Option<TempDir>,
}

/// An empty store on SQLite, and one on PostgreSQL if that is installed.
pub async fn stores() -> Vec<TestStore> {
    let mut stores = vec![TestStore::file().await];
    if let Some(server) = new_database() {
        stores.push(TestStore::at(Location::Server(server)).await);
    }
    stores
}

/// A PostgreSQL database with no tables.
pub fn new_database() -> Option<Server> {
    Some(Server::parse(&Secret::new(&Postgres::shared()?.new_database())).unwrap())
}

impl TestStore {
    pub async fn file() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::File(folder.path().join("hub.sqlite"));
        Self { store: Store::open(&location).await.unwrap(), location, _folder: Some(folder) }
    }

    pub async fn at(location: Location) -> Self {
        Self { store: Store::open(&location).await.unwrap(), location, _folder: None }
    }
}

impl Deref for TestStore {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Drop for TestStore {
    fn drop(&mut self) {
        // The first of these lines names the store that a test failed on.
        if std::thread::panicking() {
            println!("on {:?}", self.location);
        }
    }
}
