//! A hub that is killed as it writes, and a database that is full, locked or gone.

use std::{cell::RefCell, collections::HashMap, fs, io, process::Command};

use futures_util::future::join_all;
use outpost_e2e::{Credential, Postgres, TestHub, TestProcess, eventually, skip, stand_in, tool};
use serde_json::{Value, json};
use sqlx::{Connection, Executor, PgConnection, SqliteConnection};

use crate::{
    backup::fixes,
    portal::visitor::{PortalVisitor, hub, text},
};

/// An empty `DATABASE_URL` is SQLite.
const SQLITE: &str = "";

#[tokio::test]
async fn nothing_acknowledged_is_lost_when_the_hub_is_killed_as_it_writes() {
    let postgres = Postgres::shared().map(Postgres::new_database);
    for database in [SQLITE].into_iter().chain(postgres.as_deref()) {
        let mut hub = hub(&[("DATABASE_URL", database), ("RATE_LIMITS", "off")]).await;
        let coach = PortalVisitor::join(&hub, "Coach", &[]).await;
        // Each token's id, and whether its revocation was acknowledged too.
        let acknowledged = RefCell::new(HashMap::new());
        for round in 1..=3 {
            let write = async |writer| {
                for class in 0.. {
                    let group = format!("{round}.{writer}.{class}");
                    let new = json!({ "group": group, "names": ["a", "b", "c"], "pool": true });
                    let Some(issued) = post(&hub, &coach, "/groups", &new).await else { return };
                    let ids = [0, 1, 2].map(|n| text(&issued["tokens"][n]["id"]));
                    acknowledged.borrow_mut().extend(ids.clone().map(|id| (id, false)));
                    let revoke = format!("/tokens/{}/revoke", ids[0]);
                    let Some(_) = post(&hub, &coach, &revoke, &json!({})).await else { return };
                    acknowledged.borrow_mut().insert(ids[0].clone(), true);
                    // The other writers are in the middle of theirs.
                    if writer == 0 && class == round {
                        hub.process.signal("KILL");
                    }
                }
            };
            join_all((0..4).map(write)).await;
            hub.restart("KILL").await;
        }

        let stored = hub.admin(&["token", "list"]);
        let stored = stored.as_array().unwrap();
        assert!(acknowledged.borrow().len() >= 27);
        for (id, revoked) in acknowledged.take() {
            let row = stored.iter().find(|row| row["id"] == id).expect("a token was lost");
            assert!(!revoked || row["revoked"] == true, "a revocation was lost: {row}");
        }
        assert_eq!(stored.len() % 3, 0, "part of a group was stored");
        let check = hub.command().env("RATE_LIMITS", "on").args(["check", "--json"]).output();
        assert_eq!(fixes(check.unwrap()), [""; 0]);
    }
}

/// The answer to a call that must succeed, unless the hub is gone.
async fn post(hub: &TestHub, visitor: &PortalVisitor, path: &str, body: &Value) -> Option<Value> {
    let reply = visitor.api_request(&format!("POST {path}")).json(body).send().await.ok()?;
    assert!(reply.status().is_success(), "{path}: {reply:?}\n{}", hub.process.output());
    Some(serde_json::from_slice(&reply.bytes().await.ok()?).unwrap_or_default())
}

/// A hub with an operator, who has a node and a token for it.
struct HubWithOperator {
    hub: TestHub,
    coach: PortalVisitor,
    node: Credential,
    player: Credential,
}

impl HubWithOperator {
    async fn found(database: &str) -> Self {
        let hub = hub(&[("DATABASE_URL", database)]).await;
        let coach = PortalVisitor::join(&hub, "Coach", &[]).await;
        let node = coach.add_node("Desk").await;
        let player = coach.add_token(json!({ "label": "Bob", "nodes": [node.id] })).await;
        Self { hub, coach, node, player }
    }

    /// While the store has a fault a node and a client connect and analyse, and a write fails with
    /// `cause`. After `mend`, writes work and the searches are counted, once.
    async fn rides_out(&self, cause: &str, mend: impl Future<Output = ()>) {
        let Self { hub, coach, node, player } = self;
        let new_token = json!({ "label": "Cleo", "pool": true });
        let analyse = async {
            let running = hub.node(node).only(stand_in("toy", &[])).start().await;
            hub.wire(Some(player)).await.analyse(json!({ "depth": 2 })).await.best();
            hub.process.wait_for("usage and standing are not stored yet").await;
            hub.wire(Some(player)).await.analyse(json!({ "depth": 3 })).await.best();
            running
        };
        let writes = join_all([(); 6].map(|()| coach.api("POST /tokens", new_token.clone())));
        let (_running, refusals) = tokio::join!(analyse, writes);
        for refusal in refusals {
            assert!(refusal.status == 503 && refusal.text.contains(cause), "{refusal:?}");
        }
        assert!(hub.metric("outpost_store_failures_total").await >= 1.0);

        mend.await;
        coach.add_token(new_token).await;
        let searches = async || {
            let tokens = coach.read("/tokens").await;
            assert_eq!(tokens["total"], 2, "a refused write was stored");
            let mut tokens = tokens["items"].as_array().unwrap().iter();
            tokens.find(|token| token["id"] == player.id).unwrap()["usage"]["searches"].clone()
        };
        eventually("both searches to be counted", async || searches().await == 2).await;
    }
}

#[tokio::test]
async fn a_running_hub_reads_only_the_rows_that_another_process_changed() {
    let hub = TestHub::start(&[("DATABASE_URL", SQLITE)]).await;
    let denial = async |token| hub.wire(Some(token)).await.welcome["analysisDenied"].take();
    let first = hub.add_token("ann", &["--pool"]);
    assert_eq!(denial(&first).await, Value::Null);
    let file = hub.folder().join("hub.sqlite");
    let mut database = SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
    database.execute("UPDATE tokens SET revoked_at = 1").await.unwrap();

    let second = hub.add_token("bob", &["--pool"]);
    assert_eq!([denial(&second).await, denial(&first).await], [Value::Null, Value::Null]);

    // As an earlier release announces a change.
    database.execute("UPDATE hub SET revision = revision + 1").await.unwrap();
    eventually("the whole directory to be read", async || denial(&first).await == "revoked").await;
}

#[tokio::test]
async fn analysis_goes_on_while_sqlite_is_locked() {
    let mut club = HubWithOperator::found(SQLITE).await;
    let file = club.hub.folder().join("hub.sqlite");
    let mut intruder = SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
    intruder.execute("BEGIN IMMEDIATE").await.unwrap();
    club.hub.restart("KILL").await;
    let unlock = async {
        assert_eq!(club.coach.read("/nodes").await["total"], 1, "reads go on");
        intruder.close().await.unwrap();
    };
    club.rides_out("locked by another writer", unlock).await;
}

#[tokio::test]
async fn analysis_goes_on_while_postgresql_is_locked_and_while_it_is_down() {
    let Some(postgres) = Postgres::start() else { return };
    let database = postgres.new_database();
    let (locked, cut_off) = (
        HubWithOperator::found(&database).await,
        HubWithOperator::found(&postgres.new_database()).await,
    );

    let mut intruder = PgConnection::connect(&database).await.unwrap();
    intruder.execute("BEGIN; LOCK TABLE hub, usage IN EXCLUSIVE MODE").await.unwrap();
    // "Locked" for writes that got a connection, and "busy" for the rest.
    locked.rides_out("the hub's database is", async { intruder.close().await.unwrap() }).await;
    locked.hub.process.wait_for("lock timeout").await;

    postgres.stop();
    cut_off.rides_out("does not answer", async { postgres.start_again() }).await;
}

#[tokio::test]
async fn analysis_goes_on_while_the_disk_is_full() {
    let Some(unshare) = tool("unshare") else { return };
    let folder = tempfile::tempdir().unwrap();
    // A disk of 4 MB that only this command sees.
    let with_small_disk = |then: &str| {
        let script = format!(r#"mount -t tmpfs -o size=4m small "$0" && {then}"#);
        let mut command = Command::new(&unshare);
        command.args(["--map-root-user", "--mount", "sh", "-c", &script]).arg(folder.path());
        command
    };
    if !with_small_disk("true").output().unwrap().status.success() {
        return skip("this user may not have a mount namespace");
    }
    let mut club = HubWithOperator::found(SQLITE).await;
    club.hub.process.signal("TERM");
    club.hub.process.exited().await;
    let plain = club.hub.command();
    let mut moved = with_small_disk(r#"cp "$DATA_DIR"/hub.sqlite* "$0" && DATA_DIR=$0 exec "$1""#);
    moved.arg(plain.get_program()).env_clear();
    moved.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    club.hub.process = TestProcess::spawn(moved);
    club.hub.process.wait_for("administrator").await;

    let filler = format!("/proc/{}/root{}/filler", club.hub.process.id(), folder.path().display());
    let mut zeros = io::Read::take(io::repeat(0), 8 << 20);
    let filled = io::copy(&mut zeros, &mut fs::File::create(&filler).unwrap());
    assert_eq!(filled.unwrap_err().kind(), io::ErrorKind::StorageFull);
    club.rides_out("no room on its disk", async { fs::remove_file(&filler).unwrap() }).await;
}
