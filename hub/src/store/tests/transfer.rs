//! From SQLite to PostgreSQL and back.

use std::{collections::BTreeMap, path::Path};

use futures_util::TryStreamExt;
use sqlx::{ConnectOptions, Connection, Executor, SqliteConnection, sqlite::SqliteConnectOptions};

use super::*;
use crate::store::{
    Location, Schema, export, import,
    schema::MIGRATIONS,
    server_status,
    sql::{InsertBatch, On, SqlQuery, SqlValue},
    testing::{TestStore, new_database},
    transfer::tables,
};

async fn connect(file: &Path) -> SqliteConnection {
    let options = SqliteConnectOptions::new().create_if_missing(true);
    options.filename(file).connect().await.unwrap()
}

/// Every row of every table, in order.
async fn contents(file: &Path) -> BTreeMap<String, Vec<String>> {
    let (mut database, mut contents) = (connect(file).await, BTreeMap::new());
    for table in tables(&mut database).await.unwrap() {
        let rows = table.query("SELECT * FROM").stream(On::Sqlite(&mut database));
        let rows = rows.map_ok(|row| format!("{:?}", table.values(&row).unwrap()));
        let mut rows: Vec<_> = rows.try_collect().await.unwrap();
        rows.sort();
        contents.insert(table.name, rows);
    }
    database.close().await.unwrap();
    contents
}

/// Fills each table, present or future. Row `n` has the same text everywhere, so keys match.
async fn fill(database: &mut SqliteConnection, rows: i64) {
    for table in tables(database).await.unwrap() {
        let value = |n: i64, declared: &str| match declared {
            "BOOLEAN" => SqlValue::from(n % 2 == 0),
            "BIGINT" => SqlValue::from(i64::MAX - n),
            "DOUBLE PRECISION" => SqlValue::from(n as f64 / 3.0),
            "BYTEA" => SqlValue::from(&n.to_le_bytes()[..]),
            _ => SqlValue::from(format!("{AWKWARD} {n}")),
        };
        let mut batch = InsertBatch::new(table.query("INSERT INTO"), "");
        let row = |n| table.columns.iter().map(move |(_, declared)| value(n, declared));
        let mut statements: Vec<SqlQuery> = (0..rows).filter_map(|n| batch.add(row(n))).collect();
        statements.extend(batch.take());
        for statement in statements {
            statement.run(On::Sqlite(database)).await.unwrap();
        }
    }
}

#[tokio::test]
async fn every_row_of_every_table_comes_back_the_same() {
    let Some(server) = new_database() else { return };
    let folder = tempfile::tempdir().unwrap();
    let [file, back] = ["hub.sqlite", "back.sqlite"].map(|name| folder.path().join(name));
    let store = Store::open(&Location::File(file.clone())).await.unwrap();
    // Its rows have nulls.
    TestOperator::found(&store, "ann").await;
    store.close().await;
    let mut database = connect(&file).await;
    fill(&mut database, 200).await;
    database.close().await.unwrap();

    let before = contents(&file).await;
    let copied = import(&file, &server).await.unwrap();
    let counts = copied.into_iter().map(|copied| (copied.table, copied.rows as usize));
    let expected = before.iter().map(|(table, rows)| (table.clone(), rows.len()));
    assert_eq!(counts.collect::<BTreeMap<_, _>>(), expected.collect());
    export(&server, &back).await.unwrap();
    assert!(contents(&back).await == before);

    // PostgreSQL's own list, in case SQLite's were read wrongly.
    let names = "SELECT CAST(tablename AS TEXT) FROM pg_tables
        WHERE schemaname = 'public' AND tablename <> '_sqlx_migrations' ORDER BY tablename";
    let mut connection = server.connect().await.unwrap();
    let names: Vec<String> = sqlx::query_scalar(names).fetch_all(&mut connection).await.unwrap();
    assert_eq!(names, before.into_keys().collect::<Vec<_>>());
}

#[tokio::test]
async fn a_copy_that_fails_leaves_nothing_and_an_old_store_is_brought_up_to_date() {
    let Some(server) = new_database() else { return };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("first-release.sqlite");
    let mut database = connect(&file).await;
    MIGRATIONS.run_to(1, &mut database).await.unwrap();
    let rows =
        "INSERT INTO operators (id, name, name_key, created_at) VALUES ('aaaaaaaa', 'A', 'a', 1);
        INSERT INTO log VALUES (1, 'hub', '', '', 'a' || char(0));
        INSERT INTO usage VALUES ('node', '', 'not a day', 0, 0, 0, 0, 0)";
    database.execute(rows).await.unwrap();

    let refusal = format!("{:#}", import(&file, &server).await.unwrap_err());
    assert!(refusal.contains("the table usage") && refusal.contains("day"), "{refusal}");
    assert_eq!(server_status(&server).await.unwrap().1, Schema::Empty);

    database.execute("DELETE FROM usage").await.unwrap();
    import(&file, &server).await.unwrap();
    assert_eq!(server_status(&server).await.unwrap().1, Schema::Current);
    let store = TestStore::at(Location::Server(server)).await;
    assert_eq!(store.directory().await.unwrap().operators.len(), 1);
}
