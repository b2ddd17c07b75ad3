//! Pages cost the same number of queries however much the hub holds.

use std::collections::BTreeMap;

use outpost_e2e::TestHub;
use sqlx::{Connection, SqliteConnection, sqlite::SqliteConnectOptions};

use super::visitor::{PortalVisitor, hub, text};

/// Numbers the rows to add, and spells each number as the last five letters of an id.
const NUMBERED: &str = "
    WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < $1),
    rows (n, id) AS (SELECT n, char(97 + n / 10000, 97 + n / 1000 % 10, 97 + n / 100 % 10, 97 + n / 10 % 10, 97 + n % 10) FROM numbers)";

/// Gives `operator` nodes, and ten times as many tokens, with usage and a log. Through the API
/// this would take minutes in a debug build.
async fn populate(hub: &TestHub, operator: &str, nodes: i64) {
    let options = SqliteConnectOptions::new().filename(hub.folder().join("hub.sqlite"));
    let mut database = SqliteConnection::connect_with(&options).await.unwrap();
    for (count, insert) in [
        (nodes, "operators (id, name, name_key, created_at) SELECT 'opr' || id, id, id, 0"),
        (
            nodes,
            "nodes (id, operator_id, name, token_hash, created_at) SELECT 'nod' || id, $2, id, hex(zeroblob(32)), 0",
        ),
        (nodes, "passes SELECT 'inv' || id, 'invitation', id, NULL, $2, id, FALSE, 0, 9e12"),
        (
            nodes * 10,
            "tokens (id, operator_id, label, group_name, token_hash, created_at) SELECT 'tok' || id, $2, id, 'Class ' || (n / 30), hex(zeroblob(32)), 0",
        ),
        (nodes * 10, "token_nodes SELECT 'tok' || id, 'noda' || substr(id, 1, 4)"),
        (nodes * 10, "usage SELECT 'token', 'tok' || id, unixepoch() / 86400, 1, 1, 1, 0, 0, 0, 0"),
        (nodes * 10, "log SELECT unixepoch() * 1000, $2, 'token.add', 'tok' || id, '', NULL"),
    ] {
        let sql = sqlx::AssertSqlSafe(format!("{NUMBERED} INSERT INTO {insert} FROM rows"));
        sqlx::query(sql).bind(count).bind(operator).execute(&mut database).await.unwrap();
    }
    sqlx::query("UPDATE hub SET revision = revision + 1").execute(&mut database).await.unwrap();
}

/// Visits every page on a hub of that size, and counts the queries of each kind that it made.
async fn queries(nodes: i64) -> BTreeMap<String, usize> {
    let hub = hub(&[("LOG_LEVEL", "trace")]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    let operator = text(&admin.read("/account").await["id"]);
    populate(&hub, &operator, nodes).await;

    let paths = format!(
        "/ /nodes /nodes?page=7 /nodes?search=a /nodes/new /nodes/nodaaaaa /tokens /tokens?page=200 \
         /tokens?group=Class+0 /tokens/new /groups/new /tokens/tokaaaaa /account /admin /admin/log \
         /admin/log?search=a&page=3 /admin/invitations /admin/nodes /admin/nodes/nodaaaaa \
         /jobs /admin/jobs /admin/searches /admin/usage /admin/guests /admin/operators /admin/operators/{operator}"
    );
    for path in paths.split(' ') {
        let page = admin.get(path).await;
        assert_eq!(page.status, 200, "{path}");
        assert!(page.text.matches("<tr>").count() <= 51 && page.text.len() < 40_000, "{path}");
    }
    let last = admin.read("/tokens?page=999").await;
    assert!(last["total"] == nodes * 10 && last["page"] == (nodes + 4) / 5, "{last}");

    hub.process.signal("TERM");
    hub.process.wait_for("stopping").await;
    let mut counts = BTreeMap::new();
    for line in hub.process.output().lines() {
        // On timers, the hub also watches its revision, sizes its results and looks for jobs
        // and for rated games to put in them.
        let on_timers = ["revision", "result_total", "SELECT id FROM ( ", "room_id, pgn"];
        let is_timed = |sql: &str| on_timers.iter().any(|words| sql.contains(words));
        let summary = line.split_once("summary=\"").and_then(|(_, rest)| rest.split('"').next());
        if let Some(sql) = summary.filter(|sql| sql.starts_with("SELECT") && !is_timed(sql)) {
            *counts.entry(sql.to_owned()).or_default() += 1;
        }
    }
    counts
}

#[tokio::test]
async fn a_thousand_nodes_and_ten_thousand_tokens_take_the_queries_of_two_and_twenty() {
    let (small, large) = tokio::join!(queries(2), queries(1000));
    assert!(small.values().sum::<usize>() > 40, "the log shows no queries: {small:?}");
    assert_eq!(small, large);
}
