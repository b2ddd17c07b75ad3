//! Every form, clicked twice and sent from a second tab.

use std::collections::BTreeSet;

use outpost_e2e::eventually;
use outpost_protocol::STANDARD_FEN;
use serde_json::{Value, json};

use super::{
    access::{ROUTES, RouteFixtures, worked},
    activity::slow_pool,
    visitor::{HttpReply, PortalVisitor, hub, link_path, send},
};

/// What the same form does from a tab that was opened before the first one sent it.
#[derive(Debug, Clone, Copy)]
enum SecondTab {
    /// It works too.
    Works,
    /// It is refused, with these words.
    Told(&'static str),
    /// The browser is no longer signed in.
    SignedOut,
}

use SecondTab::*;

const CHANGED: SecondTab = Told("changed elsewhere after you opened");
const GONE: SecondTab = Told("Already gone");

/// A page, one of its forms, what is typed in it, and what a second tab gets.
#[rustfmt::skip]
const FORMS: &[(&str, &str, &str, SecondTab)] = &[
    ("/admin/searches", "/admin/searches/{search}/end", "", GONE),
    ("/admin/usage", "/admin/guests/{guest}/block", "", Works),
    ("/admin/guests", "/admin/guests/{guest}/unblock", "", GONE),
    ("/jobs", "/jobs/{job}/end", "", GONE),
    ("/admin/jobs", "/admin/jobs/{otherJob}/end", "", GONE),
    ("/nodes/new", "/nodes", "name=New", Works),
    ("/nodes/{node}", "/nodes/{node}", "poolShare=5", CHANGED),
    ("/nodes/{node}", "/nodes/{node}/rotate", "", Works),
    ("/", "/tab", "", Works),
    ("/tokens/new", "/tokens", "label=New&pool=true", Works),
    ("/tokens/{token}", "/tokens/{token}", "maxThreads=2", CHANGED),
    ("/tokens/{token}", "/tokens/{token}/reissue", "", Works),
    ("/tokens/{token}", "/tokens/{token}/revoke", "", Works),
    ("/tokens/{token}", "/tokens/{token}/delete", "", GONE),
    ("/groups/new", "/groups", "group=7b&names=Ada\nBen&pool=true", Told("already: reissue that token")),
    ("/tokens?group=7b", "/groups/settings", "dailyMinutes=5", CHANGED),
    ("/tokens?group=7b", "/ladder", "", Works),
    ("/tokens?group=7b", "/groups/reissue", "", Works),
    ("/tokens?group=7b", "/groups/revoke", "", Works),
    ("/tokens?group=7b", "/groups/delete", "", GONE),
    ("/account", "/account/keys", "label=New", Works),
    ("/account", "/account/keys/{key}/delete", "", GONE),
    ("/account", "/account/sign-ins/{signIn}/delete", "", GONE),
    ("/admin/invitations", "/admin/invitations", "note=New", Works),
    ("/admin/invitations", "/admin/invitations/{invitation}/delete", "", GONE),
    ("/admin/invitations", "/admin/sign-up", "open=true", CHANGED),
    ("/admin/nodes/{node}", "/admin/convictions/{conviction}/undo", "", GONE),
    ("/admin/nodes/{node}", "/admin/nodes/{node}/trust", "", Works),
    ("/admin/nodes/{node}", "/admin/nodes/{node}/distrust", "", Works),
    ("/admin/nodes/{node}", "/admin/nodes/{node}/suspend", "", Works),
    ("/admin/nodes/{node}", "/admin/nodes/{node}/ban", "", Works),
    ("/admin/nodes/{node}", "/admin/nodes/{node}/reinstate", "", Works),
    ("/admin/operators/{operator}", "/admin/operators/{operator}/reset-link", "", Works),
    ("/admin/operators/{operator}", "/admin/operators/{operator}/budget", "dailyMinutes=1", CHANGED),
    ("/admin/operators/{operator}", "/admin/operators/{operator}/disable", "", Works),
    ("/admin/operators/{operator}", "/admin/operators/{operator}/enable", "", Works),
    ("/admin/operators/{operator}", "/admin/operators/{operator}/ban", "", Works),
    ("/admin/operators/{operator}", "/admin/operators/{operator}/unban", "", Works),
    ("/admin/operators/{operator}", "/admin/operators/{operator}/promote", "", Works),
    ("/admin/operators/{operator}", "/admin/operators/{operator}/demote", "", Works),
    ("/nodes/{node}", "/nodes/{node}/revoke", "", Works),
    ("/nodes/{node}", "/nodes/{node}/delete", "", GONE),
    ("/account", "/account/password", "current=correct horse battery&password=another password", Told("not your password")),
    ("/account", "/account/delete", "name=Secret owner", SignedOut),
    ("/welcome/{welcome}", "/welcome/{welcome}", "name=Ben&password=correct horse battery", Told("has been used")),
    ("/sign-in", "/sign-in", "name=Ben&password=correct horse battery", Works),
    ("/admin", "/sign-out", "", SignedOut),
];

#[test]
fn the_table_has_every_form() {
    let changes = ROUTES.iter().filter_map(|(_, route, _)| match route.split_once(' ')? {
        ("GET", _) => None,
        ("DELETE", path) => Some(format!("{path}/delete")),
        (_, path) => Some(path.to_owned()),
    });
    let entrances = ["/welcome/{welcome}", "/sign-in", "/sign-out"].map(String::from);
    let listed = FORMS.iter().map(|&(_, action, ..)| action.to_owned());
    assert_eq!(BTreeSet::from_iter(listed), changes.chain(entrances).collect());
}

async fn convict(world: &RouteFixtures) {
    let evidence = json!({
        "build": "Toy", "game": { "fen": STANDARD_FEN }, "multipv": 1, "searchmoves": [], "claimed": [], "replayed": [],
    });
    sqlx::query("INSERT INTO convictions VALUES ($1, $2, $3, $4, 0, NULL)")
        .bind(world.fill("{conviction}"))
        .bind(world.fill("{node}"))
        .bind(world.fill("{operator}"))
        .bind(evidence.to_string())
        .execute(&mut world.hub.store().await)
        .await
        .unwrap();
}

fn what_the_browser_gets(reply: &HttpReply) -> (u16, [&str; 3], &str) {
    (
        reply.status,
        ["location", "set-cookie", "content-type"].map(|it| reply.header(it)),
        &reply.text,
    )
}

#[tokio::test]
async fn a_second_click_gets_the_first_answer_and_a_second_tab_does_no_harm() {
    let mut world = RouteFixtures::new().await;
    convict(&world).await;
    let _pool = slow_pool(&world.hub).await;
    let mut guest = world.hub.wire(None).await;
    guest.start(json!({})).await;
    let is_counted = async || world.admin.read("/admin/usage").await["users"][0].is_object();
    eventually("the guest's usage", is_counted).await;
    let search = world.admin.read("/admin/searches").await["items"][0].take();
    (world.ids["search"], world.ids["guest"]) = (search["id"].clone(), search["guest"].clone());
    world.ids["welcome"] = link_path(&world.hub.admin(&["invite"])).rsplit('/').next().into();
    let stranger = PortalVisitor::stranger(&world.hub).await;
    let log_lines = async || world.admin.read("/admin/log").await["total"].as_u64().unwrap();

    for &(page, action, typed, second_tab) in FORMS {
        let visitor = match page.split('/').nth(1) {
            Some("admin") => &world.admin,
            Some("welcome" | "sign-in") => &stranger,
            _ => &world.owner,
        };
        let open =
            async || visitor.open_form(&world.fill(page), &world.fill(action)).await.with(typed);
        let (first, second, before) = (open().await, open().await, log_lines().await);

        let (click, at_once) = tokio::join!(first.send(), first.send());
        assert!(
            worked(&click) || click.header("location") == "/portal/nodes",
            "{action}: {click:?}"
        );
        for again in [at_once, first.send().await] {
            assert_eq!(what_the_browser_gets(&again), what_the_browser_gets(&click), "{action}");
        }
        let after = log_lines().await;
        assert!(after <= before + 1, "{action} acted more than once");

        let reply = second.send().await;
        let as_expected = match second_tab {
            Works => reply.status < 400 && !reply.header("location").contains("sign-in"),
            Told(words) => {
                reply.status >= 400 && reply.text.contains(words) && log_lines().await == after
            }
            SignedOut => reply.header("location").starts_with("/portal/sign-in"),
        };
        assert!(as_expected, "{action}, {second_tab:?}: {reply:?}");
    }
}

#[tokio::test]
async fn settings_from_an_old_tab_are_kept_in_the_form_and_saved_on_a_second_try() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let path = format!("/nodes/{}", ada.add_node("Desk").await.id);
    let (one, other) = (ada.open_form(&path, &path).await, ada.open_form(&path, &path).await);
    assert_eq!(one.with("poolShare=5").send().await.status, 303);

    let refused = other.clone().with("name=Renamed").send().await;
    assert!(refused.status == 409 && refused.text.contains(r#"value="Renamed""#), "{refused:?}");
    assert_eq!(ada.read(&path).await["poolShare"], 5);
    let (_, rest) = refused.text.split_once(r#"name="seen" value=""#).unwrap();
    let again = other.with(&format!("name=Renamed&seen={}", rest.split('"').next().unwrap()));
    assert_eq!(again.send().await.status, 303);
    assert_eq!(ada.read(&path).await["name"], "Renamed");
}

#[tokio::test]
async fn a_kept_answer_outlives_a_restart_and_is_for_its_own_browser_only() {
    let mut hub = hub(&[("DATABASE_URL", "")]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let form = ada.open_form("/tokens/new", "/tokens").await.with("label=Phone");
    let page = form.send().await.text;
    let secret = &page[page.find("dc1_").unwrap()..][..30];
    hub.restart("TERM").await;
    assert_eq!(form.send().await.text, page);
    let stored = std::fs::read(hub.folder().join("hub.sqlite")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains(secret));

    let mut elsewhere = form.clone();
    elsewhere.visitor = PortalVisitor::join(&hub, "Ben", &[]).await;
    assert_eq!(elsewhere.send().await.status, 403);
    assert_eq!(send(form.request().header("origin", "http://elsewhere.test")).await.status, 403);
    ada.post("/sign-out", &[]).await;
    assert!(form.send().await.header("location").starts_with("/portal/sign-in"));
    assert_eq!(ada.call("GET /tokens", Value::Null).await["total"], 1);
}

#[tokio::test]
async fn a_refused_form_is_tried_afresh() {
    let hub = hub(&[]).await;
    let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
    let taken = ada.add_token(json!({ "label": "Ben", "group": "7b", "pool": true })).await;
    let form = ada.open_form("/groups/new", "/groups").await.with("group=7b&names=Ben");
    assert_eq!(form.send().await.status, 422);
    ada.call(&format!("DELETE /tokens/{}", taken.id), Value::Null).await;
    assert_eq!(form.send().await.status, 200);
}
