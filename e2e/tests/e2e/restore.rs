//! `outpost-hub restore`.

use std::{fs, path::Path};

use outpost_e2e::{Postgres, TestHub};
use serde_json::{Value, json};

use crate::portal::visitor::{PASSWORD, PortalVisitor, credential, hub, text};

/// The command's result, or its complaint.
fn run(hub: &TestHub, arguments: &[&str]) -> Result<Value, String> {
    let output = hub.command().args(arguments).arg("--json").output().unwrap();
    serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8(output.stderr).unwrap())
}

fn back_up(hub: &TestHub) -> String {
    text(&run(hub, &["backup"]).unwrap()["file"])
}

async fn keeps_revocations(database: &str) {
    let mut hub = hub(&[("DATABASE_URL", database)]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &["--admin"]).await;
    let leaver = PortalVisitor::join(&hub, "Leaver", &[]).await;
    let [kept, revoked, deleted, lost] = [(); 4].map(|()| hub.add_token("Ada", &["--pool"]));
    let (of_disabled, node) =
        (hub.add_token("Ben", &["--pool"]), hub.add_node("Ada", &["--trusted"]));
    let backup = back_up(&hub);

    let later = hub.add_token("Ada", &["--pool"]);
    hub.admin(&["token", "revoke", &revoked.id]);
    ada.call(&format!("DELETE /tokens/{}", deleted.id), Value::Null).await;
    let reissued =
        credential(&ada.call(&format!("POST /tokens/{}/reissue", lost.id), Value::Null).await);
    leaver.call("POST /account/delete", json!({ "name": "Leaver" })).await;
    ada.post(
        "/account/password",
        &[("current", PASSWORD), ("password", "another password"), ("endKeys", "true")],
    )
    .await;
    hub.admin(&["operator", "revoke", "Ben"]);
    hub.admin(&["node", "distrust", &node.id]);
    hub.admin(&["node", "revoke", &node.id]);
    hub.admin(&["guest", "block", "somebody"]);

    assert!(run(&hub, &["restore", &backup]).unwrap_err().contains("in use"));
    hub.process.kill();
    let mut restored = Err(String::new());
    outpost_e2e::eventually("the database to see the hub go", async || {
        restored = run(&hub, &["restore", &backup]);
        !restored.as_ref().is_err_and(|complaint| complaint.contains("in use"))
    })
    .await;
    let restored = restored.unwrap();
    assert!(
        restored["warning"].is_null() && Path::new(&text(&restored["replaced"])).exists(),
        "{restored}"
    );
    hub.start_again().await;

    for (token, denial) in [
        (&kept, "no_capacity"),
        (&reissued, "no_capacity"),
        (&revoked, "revoked"),
        (&deleted, "revoked"),
        (&of_disabled, "revoked"),
        (&lost, "bad_token"),
        (&later, "bad_token"),
    ] {
        assert_eq!(hub.wire(Some(token)).await.welcome["analysisDenied"], denial, "{restored}");
    }
    let node = hub.row("node", &node);
    assert!(node["revoked"] == true && node["trusted"] == false, "{node}");
    assert_eq!(hub.admin(&["guest", "list"])[0]["id"], "somebody");
    assert!(!hub.admin(&["operator", "list"]).to_string().contains("Leaver"));
    assert_eq!(ada.api("GET /account", Value::Null).await.status, 401);
    assert!(ada.get("/admin/log").await.text.contains("hub.restore"));
    assert_eq!(
        PortalVisitor::stranger(&hub).await.sign_in("Ada", "another password").await.status,
        303
    );
}

#[tokio::test]
async fn a_restore_keeps_what_was_revoked_since_the_backup() {
    keeps_revocations("").await;
}

#[tokio::test]
async fn so_does_one_into_postgresql() {
    let Some(postgres) = Postgres::shared() else { return };
    keeps_revocations(&postgres.new_database()).await;
}

#[tokio::test]
async fn an_old_store_that_is_damaged_lost_or_another_hubs_is_not_believed() {
    let mut hub = hub(&[("DATABASE_URL", "")]).await;
    let token = hub.add_token("Ada", &["--pool"]);
    let (backup, store) = (back_up(&hub), hub.folder().join("hub.sqlite"));
    hub.admin(&["token", "revoke", &token.id]);
    hub.process.kill();
    let restore = |hub: &TestHub, flags: &[&str], cause: &str| {
        let restored = run(hub, &[&["restore", &backup], flags].concat()).unwrap();
        assert!(text(&restored["warning"]).contains(cause), "{restored}");
        assert_eq!(hub.row("token", &token)["revoked"], false);
    };

    restore(&hub, &["--exact"], "as it is");
    fs::write(&store, "not a database, and longer than nothing").unwrap();
    restore(&hub, &[], "not a database");
    fs::remove_file(&store).unwrap();
    restore(&hub, &[], "no old store");
    // A hub that has lost its store makes an empty one, from which nothing was deleted.
    fs::remove_file(&store).unwrap();
    hub.start_again().await;
    hub.process.kill();
    restore(&hub, &[], "another hub's");
}

#[tokio::test]
async fn going_back_and_forwards_again_deletes_nobody() {
    let mut hub = hub(&[("DATABASE_URL", "")]).await;
    hub.process.kill();
    hub.add_token("Ada", &["--pool"]);
    let earlier = back_up(&hub);
    let token = hub.add_token("Ben", &["--pool"]);
    let later = back_up(&hub);
    assert!(run(&hub, &["restore", &earlier]).unwrap()["warning"].is_null());
    assert!(text(&run(&hub, &["restore", &later]).unwrap()["warning"]).contains("earlier backup"));
    assert_eq!(hub.row("token", &token)["revoked"], false);
}

#[tokio::test]
async fn a_file_that_is_no_backup_changes_nothing() {
    let mut hub = hub(&[("DATABASE_URL", "")]).await;
    let token = hub.add_token("Ada", &["--pool"]);
    let whole = fs::read(back_up(&hub)).unwrap();
    hub.process.kill();
    let file = |name: &str| hub.folder().join(name).to_str().unwrap().to_owned();
    fs::write(file("empty"), "").unwrap();
    fs::write(file("cut"), &whole[..whole.len() / 2]).unwrap();
    for (name, cause) in [
        ("absent", "cannot open"),
        ("empty", "holds no hub"),
        ("cut", "malformed"),
        ("hub.sqlite", "the store itself"),
    ] {
        let complaint = run(&hub, &["restore", &file(name)]).unwrap_err();
        assert!(complaint.contains(cause), "{name}: {complaint}");
    }
    assert_eq!(hub.row("token", &token)["revoked"], false);
}
