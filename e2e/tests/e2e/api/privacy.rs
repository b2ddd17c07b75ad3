//! Nobody reads or changes a student's jobs and games but those to whom they were given.

use serde_json::{Value, json};

use super::{
    class::{Class, GAMES, ROUTES, Reach, SHARED_SECRET},
    user::ApiUser,
};
use crate::portal::visitor::{PortalVisitor, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Sees {
    Nothing,
    FirstGame,
    Job,
}

impl Class {
    /// Tries every route as `user`, who must be shown what it `sees` and no more, and change nothing.
    async fn assert_confined(&self, who: &str, user: &ApiUser, sees: Sees) {
        let before = self.state().await;
        let links = before.iter().filter_map(|thing| thing["link"].as_str());
        let private = match sees {
            Sees::Nothing => vec!["Hidden", "Opener", &self.job, &self.paused],
            Sees::FirstGame => vec!["Hidden", &self.game, &self.paused],
            Sees::Job => vec![&*self.paused],
        };
        let private = Vec::from_iter(private.into_iter().chain(links));
        for &(reach, route, body) in ROUTES.iter().filter(|(reach, ..)| *reach != Reach::Nothing) {
            let reply = user.ask(&self.fill(route), body).await;
            let about = format!("{who}, {route}: {reply:?}");
            assert!(!private.iter().any(|word| reply.text.contains(word)), "{about}");
            assert!(!reply.text.contains(r#""own":true"#) && reply.status < 500, "{about}");
            let holds = match reach {
                Reach::Reads if sees == Sees::Job => reply.status == 200,
                Reach::Changes if sees == Sees::Job => [401, 403, 404].contains(&reply.status),
                // 403 would say that it exists.
                Reach::Reads | Reach::ReadsUnshared | Reach::Changes => {
                    [401, 404].contains(&reply.status)
                }
                Reach::ListsOwn => !reply.text.contains(&self.job),
                Reach::Lists | Reach::Nothing => true,
            };
            assert!(holds, "{about}");
        }
        let first = user.ask(&format!("GET /games/{}", self.first_game), "").await;
        assert_eq!(first.status == 200, sees != Sees::Nothing, "{who}: {first:?}");
        assert!(!private.iter().any(|word| first.text.contains(word)), "{who}: {first:?}");
        assert_eq!(self.state().await, before, "{who}");
    }

    /// The student's things, as she sees them.
    async fn state(&self) -> Vec<Value> {
        let mut state = Vec::new();
        for route in
            ["GET /jobs/{job}", "GET /games/{game}", &format!("GET /games/{}", self.first_game)]
        {
            state.push(self.ada.call(&self.fill(route), "").await);
        }
        let paused = self.ada.call(&self.fill("GET /jobs/{paused}"), "").await;
        state.push(paused["state"].clone());
        state
    }

    async fn new_link(&self, thing: &str) -> String {
        text(&self.ada.call(&format!("PUT {thing}/link"), "").await["link"])
    }
}

#[tokio::test]
async fn only_its_group_reads_a_shared_job_and_only_its_owner_changes_it() {
    let class = Class::start().await;
    let (hub, coach) = (&class.hub, &class.coach);
    let admin = PortalVisitor::join(hub, "Admin", &["--admin"]).await;
    // They all go by the student's name, and the last has a group of the same name.
    let settings = |group: Option<&str>| json!({ "label": "Ada", "group": group, "pool": true });
    let ben = coach.add_token(json!({ "label": "Ben", "group": "Juniors", "pool": true })).await;
    let classmate = ApiUser::holding(hub, &ben);
    let guest = ApiUser::guest(hub);
    let outsiders = [
        ("another group", ApiUser::holding(hub, &coach.add_token(settings(Some("Seniors"))).await)),
        ("no group", ApiUser::holding(hub, &coach.add_token(settings(None)).await)),
        (
            "another operator",
            ApiUser::holding(hub, &admin.add_token(settings(Some("Juniors"))).await),
        ),
        ("the shared secret", guest.with_token(SHARED_SECRET)),
        ("her token's id", guest.with_token(&format!("dc1_{}_{}", class.token.id, "a".repeat(32)))),
        ("her operator's key", guest.with_token(&coach.key)),
        ("her operator's cookie", guest.with_header("cookie", &coach.cookie)),
        ("an administrator's key", guest.with_token(&admin.key)),
        ("a guest", guest.clone()),
    ];

    for (share, classmate_sees) in
        [("DELETE", Sees::Nothing), ("PUT", Sees::Job), ("DELETE", Sees::Nothing)]
    {
        class.ada.call(&class.fill(&format!("{share} /jobs/{{job}}/group")), "").await;
        class.assert_confined("a classmate", &classmate, classmate_sees).await;
        for (who, user) in &outsiders {
            class.assert_confined(who, user, Sees::Nothing).await;
        }
        // From now on there are keys that must not be shown.
        class.new_link(&class.fill("/jobs/{job}")).await;
        class.new_link(&class.fill("/games/{game}")).await;
    }

    class.ada.call(&class.fill("PUT /jobs/{job}/group"), "").await;
    coach.call(&format!("PUT /tokens/{}", ben.id), json!({ "label": "Ben", "pool": true })).await;
    class.assert_confined("a former classmate", &classmate, Sees::Nothing).await;

    let copier = classmate.with_header("idempotency-key", "the same for all");
    let copy = copier.call("POST /jobs?kind=review&nodes=2000&name=Hidden", GAMES).await;
    assert_ne!(copy["id"], class.job);
}

#[tokio::test]
async fn a_link_shows_only_what_it_leads_to_until_it_is_withdrawn() {
    let class = Class::start().await;
    let guest = ApiUser::guest(&class.hub);
    let follow = async |key: &str| guest.ask(&format!("GET /links/{key}"), "").await;
    let (job, game) = (class.fill("/jobs/{job}"), format!("/games/{}", class.first_game));

    for (thing, sees) in [(&job, Sees::Job), (&game, Sees::FirstGame)] {
        let key = class.new_link(thing).await;
        let shown = follow(&key).await;
        assert!(shown.status == 200 && !shown.text.contains(&key), "{shown:?}");
        assert_eq!(shown.header("cache-control"), "no-store");
        class.assert_confined("a link", &guest.with_link(&key), sees).await;
        for near in ["", "%", &key[1..], &key.to_uppercase(), &class.job, "' OR ''='", "\0"] {
            class.assert_confined(near, &guest.with_link(near), Sees::Nothing).await;
        }

        class.ada.call(&format!("DELETE {thing}/link"), "").await;
        assert_ne!(class.new_link(thing).await, key);
        assert_eq!(follow(&key).await.status, 404);
        class.assert_confined("a withdrawn link", &guest.with_link(&key), Sees::Nothing).await;
    }

    let keys = [class.new_link(&job).await, class.new_link(&game).await];
    let statuses = async || [follow(&keys[0]).await.status, follow(&keys[1]).await.status];
    class.hub.admin(&["operator", "revoke", "Coach"]);
    assert_eq!(statuses().await, [404, 404]);
    class.hub.admin(&["operator", "enable", "Coach"]);
    assert_eq!(statuses().await, [200, 200]);
    class.hub.admin(&["token", "revoke", &class.token.id]);
    assert_eq!(statuses().await, [404, 404]);
}

#[tokio::test]
async fn no_other_site_reads_a_local_guests_jobs_and_a_public_hubs_guests_have_none() {
    let local = outpost_e2e::TestHub::bare(&[]).await;
    let guest = ApiUser::guest(&local);
    let job = text(&guest.call("POST /jobs?kind=import", GAMES).await["id"]);
    let public = [("PUBLIC_ORIGIN", "https://chess.example.org"), ("PUBLIC_ANALYSIS", "on")];
    let public = outpost_e2e::TestHub::bare(&public).await;
    for (stranger, status) in [
        (guest.with_header("origin", "https://other.example"), 401),
        (guest.with_header("origin", "null"), 401),
        (guest.with_header("host", "rebound.example"), 403),
        (ApiUser::guest(&public), 401),
    ] {
        for &(_, route, body) in ROUTES.iter().filter(|(reach, ..)| *reach != Reach::Nothing) {
            let route = ["{job}", "{game}", "{paused}", "{repertoire}", "{tree}"]
                .iter()
                .fold(route.to_owned(), |route, id| route.replace(id, &job));
            assert_eq!(stranger.ask(&route, body).await.status, status, "{route} {stranger:?}");
        }
    }
}
