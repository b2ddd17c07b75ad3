//! Nobody reads or changes what is not theirs.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::visitor::{HttpReply, PASSWORD, PortalVisitor, hub, send, text};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AllowedCaller {
    Anyone,
    /// Any operator, about themselves.
    Operator,
    /// The operator of the thing named.
    Owner,
    Admin,
}

use AllowedCaller::*;

/// Every route of the API, with a body that would work. Each has a page or a form as its twin.
pub const ROUTES: &[(AllowedCaller, &str, &str)] = &[
    (Anyone, "GET /pool", ""),
    (Operator, "GET /nodes", ""),
    (Operator, "POST /nodes", "name=New"),
    (Owner, "GET /nodes/{node}", ""),
    (Owner, "PUT /nodes/{node}", "name=New&pool=true&poolShare=5"),
    (Owner, "POST /nodes/{node}/rotate", ""),
    (Operator, "POST /tab", ""),
    (Operator, "GET /tokens", ""),
    (Operator, "POST /tokens", "label=New&pool=true"),
    (Owner, "GET /tokens/{token}", ""),
    (Owner, "PUT /tokens/{token}", "label=New&pool=true"),
    (Owner, "POST /tokens/{token}/reissue", ""),
    (Owner, "POST /tokens/{token}/revoke", ""),
    (Owner, "DELETE /tokens/{token}", ""),
    (Operator, "GET /jobs", ""),
    (Owner, "POST /jobs/{job}/end", ""),
    (Operator, "POST /groups", "group=New&names=A&pool=true"),
    (Owner, "PUT /groups/settings", "group=Secret group&pool=true"),
    (Owner, "PUT /ladder", "group=Secret group&ladder=true"),
    (Owner, "POST /groups/reissue", "group=Secret group"),
    (Owner, "POST /groups/revoke", "group=Secret group"),
    (Owner, "POST /groups/delete", "group=Secret group"),
    (Operator, "GET /account", ""),
    (Operator, "GET /account/export", ""),
    (Operator, "POST /account/keys", "label=New"),
    (Owner, "DELETE /account/keys/{key}", ""),
    (Owner, "DELETE /account/sign-ins/{signIn}", ""),
    (Admin, "GET /admin", ""),
    (Admin, "GET /admin/log", ""),
    (Admin, "GET /admin/searches", ""),
    (Admin, "POST /admin/searches/{search}/end", ""),
    (Admin, "GET /admin/jobs", ""),
    (Admin, "POST /admin/jobs/{otherJob}/end", ""),
    (Admin, "GET /admin/usage", ""),
    (Admin, "GET /admin/guests", ""),
    (Admin, "POST /admin/guests/{guest}/block", ""),
    (Admin, "POST /admin/guests/{guest}/unblock", ""),
    (Admin, "GET /admin/invitations", ""),
    (Admin, "POST /admin/invitations", "admin=true"),
    (Admin, "DELETE /admin/invitations/{invitation}", ""),
    (Admin, "PUT /admin/sign-up", "open=true"),
    (Admin, "GET /admin/operators", ""),
    (Admin, "GET /admin/operators/{operator}", ""),
    (Admin, "POST /admin/operators/{operator}/reset-link", ""),
    (Admin, "PUT /admin/operators/{operator}/budget", "dailyMinutes=1"),
    (Admin, "POST /admin/operators/{operator}/disable", ""),
    (Admin, "POST /admin/operators/{operator}/enable", ""),
    (Admin, "POST /admin/operators/{operator}/ban", ""),
    (Admin, "POST /admin/operators/{operator}/unban", ""),
    (Admin, "POST /admin/operators/{operator}/promote", ""),
    (Admin, "POST /admin/operators/{operator}/demote", ""),
    (Admin, "GET /admin/nodes", ""),
    (Admin, "GET /admin/nodes/{node}", ""),
    (Admin, "POST /admin/nodes/{node}/trust", ""),
    (Admin, "POST /admin/nodes/{node}/distrust", ""),
    (Admin, "POST /admin/nodes/{node}/suspend", ""),
    (Admin, "POST /admin/nodes/{node}/ban", ""),
    (Admin, "POST /admin/nodes/{node}/reinstate", ""),
    (Admin, "POST /admin/convictions/{conviction}/undo", ""),
    (Owner, "POST /nodes/{node}/revoke", ""),
    (Owner, "DELETE /nodes/{node}", ""),
    (
        Operator,
        "PUT /account/password",
        "current=correct horse battery&password=correct horse battery",
    ),
    (Operator, "POST /account/delete", "name={name}"),
];

/// The pages that hold only a form.
const FORMS: [&str; 3] = ["/nodes/new", "/tokens/new?node={node}", "/groups/new"];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Interface {
    Api,
    Page,
}

/// An operator with one of everything, an administrator, and the ids that routes name.
pub struct RouteFixtures {
    pub hub: outpost_e2e::TestHub,
    pub admin: PortalVisitor,
    pub owner: PortalVisitor,
    pub ids: Value,
}

impl RouteFixtures {
    pub async fn new() -> Self {
        // Sign-up needs a Lichess to be named. No test here signs in with it.
        let hub = hub(&[("RATE_LIMITS", "off"), ("LICHESS_URL", "http://lichess.test")]).await;
        let admin = PortalVisitor::join(&hub, "Admin", &["--admin"]).await;
        let owner = PortalVisitor::join(&hub, "Secret owner", &[]).await;
        let first_sign_in = owner.read("/account").await["signIns"][0]["id"].clone();
        let mut second_browser = PortalVisitor::stranger(&hub).await;
        second_browser.sign_in("Secret owner", PASSWORD).await;
        let owner = owner.moved_to(second_browser);
        owner
            .call(
                "POST /groups",
                json!({ "group": "Secret group", "names": ["Secret pupil"], "pool": true }),
            )
            .await;
        // Paused, so that nothing about them changes by itself.
        let api = hub
            .api(Some(&owner.add_token(json!({ "label": "Secret laptop", "pool": true })).await));
        let paused_job = async || {
            let id = api.add("kind=review&name=Secret job", "1. e4 *").await;
            api.call(&format!("POST /jobs/{id}/pause")).await["id"].take()
        };
        let ids = json!({
            "job": paused_job().await,
            "otherJob": paused_job().await,
            "operator": owner.read("/account").await["id"],
            "node": owner.add_node("Secret node").await.id,
            "token": owner.add_token(json!({ "label": "Secret token", "pool": true })).await.id,
            "key": owner.call("POST /account/keys", json!({ "label": "Secret key" })).await["id"],
            "signIn": first_sign_in,
            "invitation": admin.call("POST /admin/invitations", json!({ "note": "Secret guest" })).await["id"],
            "conviction": "noneknwn",
            "search": "none",
            "guest": "somebody",
        });
        Self { hub, admin, owner, ids }
    }

    pub fn fill(&self, template: &str) -> String {
        let ids = self.ids.as_object().unwrap().iter();
        ids.fold(template.to_owned(), |filled, (name, id)| {
            filled.replace(&format!("{{{name}}}"), &text(id))
        })
    }

    async fn ask(
        &self,
        visitor: &PortalVisitor,
        through: Interface,
        route: &str,
        body: &str,
    ) -> HttpReply {
        let route = self.fill(route);
        let fields: Vec<_> = body.split('&').filter_map(|pair| pair.split_once('=')).collect();
        match (through, route.split_once(' ').unwrap()) {
            (Interface::Api, _) => visitor.api(&route, as_json(&fields)).await,
            (_, ("GET", "/pool")) => visitor.get("/").await,
            (_, ("GET", path)) => visitor.get(path).await,
            (_, ("DELETE", path)) => visitor.post(&format!("{path}/delete"), &fields).await,
            (_, (_, path)) => visitor.post(path, &fields).await,
        }
    }

    /// All that the owner has, and all that administrators alone may change.
    async fn state(&self) -> [Value; 2] {
        let mut export = self.owner.read("/account/export").await;
        export["account"]["budget"]["resetsAt"].take();
        [export, self.admin.read("/admin/invitations").await]
    }
}

fn as_json(fields: &[(&str, &str)]) -> Value {
    let value = |name, text: &str| match name {
        "names" => json!([text]),
        _ => serde_json::from_str(text).unwrap_or(json!(text)),
    };
    fields.iter().map(|&(name, text)| (name, value(name, text))).collect()
}

#[tokio::test]
async fn the_table_has_every_route_of_the_openapi_document() {
    let hub = hub(&[]).await;
    let document = PortalVisitor::stranger(&hub).await.read("/openapi.json").await;
    let mut documented = BTreeSet::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let path = path.strip_prefix("/api/portal").unwrap();
        documented.extend(
            methods
                .as_object()
                .unwrap()
                .keys()
                .map(|method| format!("{} {path}", method.to_uppercase())),
        );
    }
    let general = |route: &str| {
        route
            .split('/')
            .map(|part| if part.starts_with('{') { "{id}" } else { part })
            .collect::<Vec<_>>()
            .join("/")
    };
    assert_eq!(documented, ROUTES.iter().map(|(_, route, _)| general(route)).collect());

    for reference in document.to_string().split(r##""$ref":"#"##).skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer} leads nowhere");
    }
}

#[tokio::test]
async fn strangers_others_and_the_disabled_get_nothing_from_any_route() {
    for through in [Interface::Api, Interface::Page] {
        let world = RouteFixtures::new().await;
        let stranger = PortalVisitor::stranger(&world.hub).await;
        let other = PortalVisitor::join(&world.hub, "Other", &[]).await;
        let disabled = PortalVisitor::join(&world.hub, "Disabled", &["--admin"]).await;
        world.hub.admin(&["operator", "revoke", "Disabled"]);
        let before = world.state().await;

        let forms = FORMS.map(|path| format!("GET {path}"));
        let forms = forms
            .iter()
            .filter(|_| through == Interface::Page)
            .map(|route| (Operator, &**route, ""));
        for (audience, route, body) in forms.chain(ROUTES.iter().copied()) {
            for (name, visitor) in
                [("Stranger", &stranger), ("Disabled", &disabled), ("Other", &other)]
            {
                let reply = world.ask(visitor, through, route, &body.replace("{name}", name)).await;
                let as_expected = match (audience, name) {
                    (Anyone, _) | (Operator, "Other") => worked(&reply),
                    (_, "Stranger") => {
                        reply.status == 401
                            || reply.header("location").starts_with("/portal/sign-in")
                    }
                    (Owner, "Other") => reply.status == 404,
                    _ => reply.status == 403,
                };
                assert!(as_expected, "{name}, {through:?}, {route}: {reply:?}");
                assert!(!reply.text.contains("Secret"), "{name}, {through:?}, {route}: {reply:?}");
            }
        }
        assert_eq!(world.state().await, before);
    }
}

/// Without this, a misspelt route would pass the test above by not existing.
#[tokio::test]
async fn every_route_works_for_those_it_is_for() {
    for through in [Interface::Api, Interface::Page] {
        let world = RouteFixtures::new().await;
        for &(audience, route, body) in ROUTES {
            let visitor = if audience == Admin { &world.admin } else { &world.owner };
            let reply =
                world.ask(visitor, through, route, &body.replace("{name}", "Secret owner")).await;
            // `repeats` has a real conviction and a real search for these two.
            let nothing_there = match route.rsplit('/').next() {
                Some("undo") => reply.text.contains("no standing conviction"),
                _ => route.contains("{search}") && reply.text.contains("no such search"),
            };
            assert!(worked(&reply) || nothing_there, "{through:?}, {route}: {reply:?}");
        }
    }
}

#[tokio::test]
async fn no_form_is_taken_from_another_site_or_another_browser() {
    let world = RouteFixtures::new().await;
    let before = world.state().await;
    let someone_elses = PortalVisitor::stranger(&world.hub).await.csrf;
    let entrances = [
        (Operator, "POST /sign-out", ""),
        (Operator, "POST /sign-in", ""),
        (Operator, "POST /welcome/code", ""),
    ];
    for &(audience, route, body) in
        ROUTES.iter().chain(&entrances).filter(|(_, route, _)| !route.starts_with("GET"))
    {
        for csrf in ["", &someone_elses] {
            let mut visitor =
                if audience == Admin { world.admin.clone() } else { world.owner.clone() };
            visitor.csrf = csrf.to_owned();
            assert_eq!(
                world.ask(&visitor, Interface::Page, route, body).await.status,
                403,
                "{route}"
            );
        }
    }
    let from_elsewhere =
        world.owner.form("/nodes", &[("name", "New")]).header("origin", "http://elsewhere.test");
    assert_eq!(send(from_elsewhere).await.status, 403);

    let mut cookie_as_key = world.owner.clone();
    cookie_as_key.key = world.owner.cookie.split_once('=').unwrap().1.to_owned();
    assert_eq!(cookie_as_key.api("POST /nodes", json!({ "name": "New" })).await.status, 401);
    assert_eq!(world.state().await, before);
}

#[tokio::test]
async fn a_token_cannot_be_given_someone_elses_node() {
    let world = RouteFixtures::new().await;
    let (other, nodes) = (&world.admin, json!([world.ids["node"]]));
    let own = other.add_token(json!({ "label": "Mine", "pool": true })).await;
    for (route, body) in [
        ("POST /tokens", json!({ "label": "Mine", "nodes": nodes })),
        (&format!("PUT /tokens/{}", own.id), json!({ "label": "Mine", "moreNodes": nodes[0] })),
        ("POST /groups", json!({ "group": "Mine", "names": ["A"], "nodes": nodes })),
    ] {
        assert_eq!(other.api(route, body).await.json()["field"], "nodes", "{route}");
    }
}

#[tokio::test]
async fn cookies_and_headers_protect_the_browser() {
    for (origin, name, secure) in
        [("http://club.test", "outpost_session=", false), ("https://club.test", "__Host-", true)]
    {
        let hub = hub(&[("PUBLIC_ORIGIN", origin)]).await;
        let ada = PortalVisitor::join(&hub, "Ada", &[]).await;
        let mut browser = PortalVisitor::stranger(&hub).await;
        let before = browser.cookie.clone();
        let reply = browser.sign_in("ada", PASSWORD).await;
        let cookie = reply.header("set-cookie");
        assert!(
            cookie.starts_with(name) && cookie.contains("; HttpOnly; SameSite=Lax"),
            "{cookie}"
        );
        assert_eq!(cookie.ends_with("; Secure"), secure);
        assert_ne!(browser.cookie, before);

        let page = ada.get("/account").await;
        let policy = page.header("content-security-policy");
        assert!(policy.contains("script-src 'self';") && !policy.contains("unsafe"), "{policy}");
        assert!(policy.contains("frame-ancestors 'none'"));
        assert_eq!(page.header("cache-control"), "no-store");

        let away = ada
            .post(
                "/account/password",
                &[("current", PASSWORD), ("password", PASSWORD), ("from", "//elsewhere.test/")],
            )
            .await;
        assert!(away.header("location").starts_with("/portal/account?"));
    }
}

pub fn worked(reply: &HttpReply) -> bool {
    matches!(reply.status, 200 | 204) || reply.header("location").contains("notice=")
}
