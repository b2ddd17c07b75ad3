//! A store of the last release, with rows, is brought up to date.

use outpost_hub_core::Day;
use sqlx::{ConnectOptions, Connection, Executor, sqlite::SqliteConnectOptions};

use super::*;
use crate::store::{
    Location,
    schema::MIGRATIONS,
    testing::{TestStore, new_database},
};

const RELEASED: i64 = 7;

const ROWS: &str = "
    INSERT INTO operators (id, name, name_key, created_at) VALUES ('aaaaaaaa', 'Ann', 'ann', 1);
    INSERT INTO nodes (id, operator_id, name, token_hash, results, created_at) VALUES ('bbbbbbbb',
        'aaaaaaaa', 'N', '0000000000000000000000000000000000000000000000000000000000000000', 9, 1);
    UPDATE nodes SET old_token_hash = token_hash, old_token_expires_at = 77;
    INSERT INTO usage VALUES ('operator', 'aaaaaaaa', 20000, 1, 2, 3, 4, 5)";

async fn assert_upgraded(location: Location) {
    let store = TestStore::at(location).await;
    let (operator, node) = ("aaaaaaaa".parse().unwrap(), "bbbbbbbb".parse().unwrap());
    assert_eq!(store.directory().await.unwrap().nodes[&node].operator, Some(operator));
    assert_eq!(store.directory().await.unwrap().nodes[&node].old_hashes[0].1, Time(77));
    let journal = store.read_journal(Day(20000)).await.unwrap();
    let usage =
        Usage { searches: 1, thread_ms: 2, nodes: 3, pool_ms: 4, earned_ms: 5, ..Usage::default() };
    assert_eq!(journal.usage, [((Day(20000), Subject::Operator(operator)), usage)].into());
    assert_eq!((journal.progress[&node].results, store.result_bytes().await.unwrap()), (9, 0));
    store.write_journal(&journal).await.unwrap();
}

#[tokio::test]
async fn a_released_sqlite_store_keeps_its_rows() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hub.sqlite");
    let options = SqliteConnectOptions::new().create_if_missing(true);
    let mut database = options.filename(&file).connect().await.unwrap();
    MIGRATIONS.run_to(RELEASED, &mut database).await.unwrap();
    database.execute(ROWS).await.unwrap();
    database.close().await.unwrap();
    assert_upgraded(Location::File(file)).await;
}

#[tokio::test]
async fn a_released_postgres_store_keeps_its_rows() {
    let Some(server) = new_database() else { return };
    let mut database = server.connect().await.unwrap();
    MIGRATIONS.run_to(RELEASED, &mut database).await.unwrap();
    database.execute(ROWS).await.unwrap();
    database.close().await.unwrap();
    assert_upgraded(Location::Server(server)).await;
}
