//! A hub on PostgreSQL: moving there, its commands, and its password.

use std::process::Output;

use outpost_e2e::{Postgres, TestHub, stand_in};
use serde_json::{Value, json};

use crate::{
    backup::fixes,
    portal::visitor::{PASSWORD, PortalVisitor, hub, text},
};

fn run(hub: &TestHub, database: &str, arguments: &[&str]) -> Output {
    hub.command().env("DATABASE_URL", database).args(arguments).arg("--json").output().unwrap()
}

#[track_caller]
fn result(output: Output) -> Value {
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn complaint(output: Output) -> String {
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn a_hub_moves_to_postgresql_and_a_backup_brings_it_back() {
    let Some(postgres) = Postgres::shared() else { return };
    let database = postgres.new_database();
    let mut old = hub(&[("DATABASE_URL", "")]).await;
    let ann = PortalVisitor::join(&old, "Ann", &["--admin"]).await;
    let node = ann.add_node("Desk").await;
    let [kept, revoked] = [(); 2].map(|()| old.add_token("Ann", &["--node", &node.id]));
    old.admin(&["token", "revoke", &revoked.id]);

    assert!(complaint(run(&old, "", &["migrate"])).contains("set DATABASE_URL"));
    assert!(complaint(run(&old, &database, &["migrate"])).contains("stop the hub first"));
    old.process.kill();
    let advice = result(run(&old, &database, &["check"])).to_string();
    assert!(advice.contains("run `outpost-hub migrate`"), "{advice}");
    let moved = result(run(&old, &database, &["migrate"]));
    assert!(moved["tables"].as_array().unwrap().contains(&json!({ "table": "tokens", "rows": 2 })));
    assert!(complaint(run(&old, &database, &["migrate"])).contains("is not empty"));

    let new = hub(&[("DATABASE_URL", &database), ("LOG_LEVEL", "trace")]).await;
    assert_eq!(PortalVisitor::stranger(&new).await.sign_in("ann", PASSWORD).await.status, 303);
    let added = new.add_token("Ann", &["--node", &node.id]);
    assert_eq!(fixes(run(&new, &database, &["check"])), [""; 0]);
    let copy = text(&result(run(&new, &database, &["backup"]))["file"]);
    assert!(!new.folder().join("hub.sqlite").exists());

    let back = hub(&[("DATABASE_URL", ""), ("HUB_STORE_PATH", &copy)]).await;
    for hub in [&new, &back] {
        let _running = hub.node(&node).only(stand_in("toy", &[])).start().await;
        for token in [&kept, &added] {
            hub.wire(Some(token)).await.analyse(json!({ "depth": 1 })).await.best();
        }
        assert_eq!(hub.wire(Some(&revoked)).await.welcome["analysisDenied"], "revoked");
    }
    assert!(!format!("{moved}{advice}{}", new.process.output()).contains(&postgres.password));
}

#[tokio::test]
async fn a_wrong_database_url_is_explained_without_its_password() {
    let Some(postgres) = Postgres::shared() else { return };
    let hub = hub(&[("DATABASE_URL", "")]).await;
    let Postgres { port, password, .. } = postgres;
    for (url, cause) in [
        (
            format!("postgres://outpost:x{password}@127.0.0.1:{port}/postgres"),
            "authentication failed",
        ),
        (
            format!("postgres://outpost:{password}@127.0.0.1:{port}/absent?key={password}"),
            "does not exist",
        ),
        (format!("postgres://outpost:{password}/@127.0.0.1:{port}/postgres"), "percent-encoded"),
    ] {
        for command in [&["--port", "0"][..], &["check"], &["backup"], &["admin", "node", "list"]] {
            let output = run(&hub, &url, command);
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!output.status.success() && printed.contains(cause), "{command:?}: {printed}");
            assert!(!printed.contains(password), "{command:?}: {printed}");
        }
    }
}

#[tokio::test]
async fn a_certificate_that_is_refused_comes_with_its_cure() {
    let Some(postgres) = Postgres::start() else { return };
    let (hub, database) = (TestHub::bare(&[]).await, postgres.new_database());
    let request = "openssl req -nodes -newkey rsa:2048 -keyout server.key -subj /CN=db";
    let self_signed = |flags: &str| format!("{request} -x509 -out server.crt {flags}");
    let (leaf, named) =
        ("-addext basicConstraints=CA:FALSE", "-addext subjectAltName=IP:127.0.0.1");
    let version_1 = format!(
        "{request} -out csr && openssl x509 -req -in csr -signkey server.key -out server.crt"
    );
    for (script, mode, cure) in [
        (version_1, "require", "version 1"),
        (self_signed(named), "verify-full&sslrootcert=FILE", "CA:FALSE"),
        (self_signed(leaf), "verify-full&sslrootcert=FILE", "under subjectAltName"),
        (self_signed(&format!("{leaf} {named}")), "verify-full", "with sslrootcert="),
        (self_signed(&format!("{leaf} {named}")), "verify-full&sslrootcert=FILE", ""),
    ] {
        let file = postgres.use_certificate(&script);
        let url = format!("{database}?sslmode={}", mode.replace("FILE", file.to_str().unwrap()));
        let output = run(&hub, &url, &["admin", "operator", "list"]);
        assert_eq!(output.status.success(), cure.is_empty(), "{script}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cure), "{script}: {output:?}");
    }
}
