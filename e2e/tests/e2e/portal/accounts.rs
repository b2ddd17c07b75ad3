//! Getting in, staying in and leaving.

use std::fs;

use outpost_e2e::eventually;
use serde_json::{Value, json};

use super::visitor::{PASSWORD, PortalVisitor, hub, link_path, text};

const NEW_PASSWORD: &str = " another long password ";

#[tokio::test]
async fn each_start_prints_a_new_link_until_there_is_an_administrator() {
    let mut hub = hub(&[]).await;
    let first = json!({ "link": hub.process.wait_for("/portal/welcome/").await });
    hub.restart("TERM").await;
    let second = json!({ "link": hub.process.wait_for("/portal/welcome/").await });

    let browser = PortalVisitor::stranger(&hub).await;
    let form = [("name", "Ada"), ("password", PASSWORD)];
    assert_eq!(browser.post(link_path(&first), &form).await.status, 404);
    assert_eq!(browser.post(link_path(&second), &form).await.status, 303);
    assert_eq!(hub.admin(&["operator", "list"])[0]["admin"], true);

    hub.restart("TERM").await;
    hub.process.wait_for("The portal is at").await;
}

#[tokio::test]
async fn an_invitation_makes_one_account_however_many_try() {
    let hub = hub(&[]).await;
    hub.admin(&["operator", "add", "Taken"]);
    let (invitation, browser) = (hub.admin(&["invite"]), PortalVisitor::stranger(&hub).await);
    let join = async |name| {
        browser.post(link_path(&invitation), &[("name", name), ("password", PASSWORD)]).await
    };

    assert!(join("TAKEN").await.text.contains("is taken"));
    let (one, two) = tokio::join!(join("One"), join("Two"));
    assert!(matches!((one.status, two.status), (303, 404) | (404, 303)), "{one:?} {two:?}");
    assert_eq!(hub.admin(&["operator", "list"]).as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_new_password_signs_other_browsers_out() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let mut laptop = PortalVisitor::stranger(&hub).await;
    laptop.sign_in("Ada", PASSWORD).await;

    let change = async |current| {
        ada.post("/account/password", &[("current", current), ("password", NEW_PASSWORD)]).await
    };
    assert_eq!(change("a wrong guess").await.status, 422);
    assert!(laptop.is_signed_in().await);
    assert_eq!(change(PASSWORD).await.status, 303);
    assert!(ada.is_signed_in().await && !laptop.is_signed_in().await);
    assert_eq!(laptop.sign_in("Ada", PASSWORD).await.status, 422);
    assert_eq!(laptop.sign_in("Ada", NEW_PASSWORD).await.status, 303);

    laptop.post("/sign-out", &[]).await;
    assert!(ada.is_signed_in().await && !laptop.is_signed_in().await);
}

#[tokio::test]
async fn a_reset_link_works_once_and_not_after_its_maker_is_demoted() {
    let hub = hub(&[]).await;
    let (admin, ada) = (
        PortalVisitor::join(&hub, "Admin", &["--admin"]).await,
        PortalVisitor::join(&hub, "Ada", &[]).await,
    );
    let route =
        format!("POST /admin/operators/{}/reset-link", text(&ada.read("/account").await["id"]));
    let mut browser = PortalVisitor::stranger(&hub).await;

    let link = admin.call(&route, Value::Null).await;
    for status in [303, 404] {
        assert_eq!(
            browser.post(link_path(&link), &[("password", NEW_PASSWORD)]).await.status,
            status
        );
    }
    assert!(!ada.is_signed_in().await);

    let link = admin.call(&route, Value::Null).await;
    hub.admin(&["operator", "demote", "Admin"]);
    assert_eq!(browser.get(link_path(&link)).await.status, 404);
    assert_eq!(browser.sign_in("Ada", NEW_PASSWORD).await.status, 303);
}

#[tokio::test]
async fn guessing_is_slowed_by_name_and_by_address() {
    let hub = hub(&[]).await;
    PortalVisitor::join(&hub, "Ada", &[]).await;
    PortalVisitor::join(&hub, "Ben", &[]).await;
    let mut browser = PortalVisitor::stranger(&hub).await;
    let mut tries_until_refused = async |name: fn(usize) -> String| {
        for tries in 0..200 {
            if browser.sign_in(&name(tries), "a wrong guess").await.status == 429 {
                return tries;
            }
        }
        panic!("guessing was never refused");
    };

    assert!((10..20).contains(&tries_until_refused(|_| "Ada".into()).await));
    assert_eq!(PortalVisitor::stranger(&hub).await.sign_in("Ben", PASSWORD).await.status, 303);
    assert!(tries_until_refused(|number| format!("Name {number}")).await > 20);
}

#[tokio::test]
async fn the_hub_keeps_an_administrator() {
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    hub.admin(&["operator", "add", "Ada"]);
    let id = text(&admin.read("/account").await["id"]);
    for action in ["disable", "demote"] {
        assert_eq!(
            admin.api(&format!("POST /admin/operators/{id}/{action}"), Value::Null).await.status,
            409
        );
    }
    assert_eq!(admin.api("POST /account/delete", json!({ "name": "Admin" })).await.status, 422);
    hub.admin(&["operator", "promote", "Ada"]);
    admin.call("POST /account/delete", json!({ "name": "Admin" })).await;
}

#[tokio::test]
async fn what_is_exported_is_gone_from_the_disk_after_deletion() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Augusta Lovelace", &[]).await;
    let node = ada.add_node("Analytical engine").await;
    let token = ada
        .add_token(
            json!({ "label": "Charles Babbage", "group": "Pupils of 1843", "nodes": [node.id] }),
        )
        .await;
    let earlier = ada.add_node("Difference engine").await;
    ada.call(&format!("DELETE /nodes/{}", earlier.id), Value::Null).await;
    let mut process = hub.node(&node).start().await;
    let mut wire = hub.wire(Some(&token)).await;
    wire.analyse(json!({ "depth": 4 })).await.best();
    eventually("usage to be stored", async || {
        ada.read("/account/export").await["usage"][2].is_object()
    })
    .await;

    let export = ada.read("/account/export").await;
    let id = text(&export["account"]["id"]);
    let traces = [
        "Lovelace",
        "Analytical",
        "Babbage",
        "Pupils of 1843",
        &id,
        &node.id,
        &token.id,
        &earlier.id,
    ];
    let on_disk = || {
        let files =
            ["hub.sqlite", "hub.sqlite-wal"].map(|name| fs::read(hub.folder().join(name)).unwrap());
        let content = String::from_utf8_lossy(&files.concat()).into_owned();
        traces.into_iter().filter(|trace| content.contains(trace)).collect::<Vec<_>>()
    };
    assert!(traces.iter().all(|trace| export.to_string().contains(trace)), "{export}");
    assert_eq!(on_disk(), traces);

    assert_eq!(ada.post("/account/delete", &[("name", "Someone else")]).await.status, 422);
    assert_eq!(ada.post("/account/delete", &[("name", "augusta lovelace")]).await.status, 303);
    wire.until_closed().await;
    process.exited().await;
    assert_eq!(on_disk(), [""; 0]);
    assert_eq!(ada.api("GET /account", Value::Null).await.status, 401);
}

#[tokio::test]
async fn a_new_password_offers_to_end_the_api_keys() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let own = ada.open_form("/account", "/account/password").await;
    assert_eq!(
        own.with(&format!("current={PASSWORD}&password={PASSWORD}")).send().await.status,
        303
    );
    assert!(ada.get("/account").await.text.contains("1 API key"));
    ada.read("/account").await;

    let link = hub.admin(&["operator", "reset", "Ada"]);
    let reset =
        PortalVisitor::stranger(&hub).await.open_form(link_path(&link), link_path(&link)).await;
    assert_eq!(reset.with(&format!("password={NEW_PASSWORD}")).send().await.status, 303);
    assert_eq!(ada.api("GET /account", Value::Null).await.status, 401);
}

#[tokio::test]
async fn signing_in_leads_to_the_page_that_was_asked_for() {
    let hub = hub(&[]).await;
    PortalVisitor::join(&hub, "Ada", &[]).await;
    let browser = PortalVisitor::stranger(&hub).await;
    let detour = browser.get("/tokens?group=7b&search=a").await;
    let form = browser
        .open_form(detour.header("location").strip_prefix("/portal").unwrap(), "/sign-in")
        .await;
    let wrong = form.clone().with("name=Ada&password=wrong").send().await;
    assert!(wrong.text.contains(r#"name="next" value="/portal/tokens?group=7b"#), "{wrong:?}");
    let form = form.with(&format!("name=Ada&password={PASSWORD}"));
    assert_eq!(form.send().await.header("location"), "/portal/tokens?group=7b&search=a");
    assert_eq!(
        form.with("next=//elsewhere.test/").send().await.header("location"),
        "/portal/nodes"
    );
}

#[tokio::test]
async fn sign_up_cannot_be_opened_without_lichess() {
    let hub = hub(&[]).await;
    let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
    assert!(admin.get("/admin/invitations").await.text.contains("only by invitation"));
    assert_eq!(admin.api("PUT /admin/sign-up", json!({ "open": true })).await.status, 409);
    let output = hub.command().args(["admin", "sign-up", "open"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("LICHESS_URL is off"), "{output:?}");
    hub.admin(&["sign-up", "closed"]);
}
