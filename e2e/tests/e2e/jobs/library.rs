//! Finding games, and showing them to others.

use outpost_e2e::{JobsApi, TestHub};
use serde_json::{Value, json};

use super::GAMES;

async fn numbers(api: &JobsApi, filter: &str) -> Value {
    let page = api.call(&format!("GET /games?{filter}")).await;
    page["games"].as_array().unwrap().iter().map(|game| game["number"].clone()).collect()
}

#[tokio::test]
async fn games_are_found_by_player_event_date_opening_and_result() {
    let hub = TestHub::bare(&[]).await;
    let api = hub.api(None);
    api.add("kind=import", GAMES).await;
    let names = api.request("PUT /names").json(&json!({ "names": ["LEE, Ann"] }));
    assert_eq!(JobsApi::send(names).await.0, 200);
    let cases = [
        ("", json!([1, 3])),
        ("player=jan+muller", json!([1, 3])),
        ("player=M%C3%BCller+lee", json!([3])),
        ("player=smith%25", json!([1])),
        ("mine=true", json!([3])),
        ("event=club", json!([1])),
        ("opening=c44+kings", json!([3])),
        ("result=0-1", json!([1])),
        ("from=2024-03", json!([1])),
        ("to=2023", json!([3])),
        ("from=2024-03-10", json!([])),
        ("limit=1&offset=1", json!([3])),
    ];
    for (filter, expected) in cases {
        assert_eq!(numbers(&api, filter).await, expected, "{filter}");
    }
    assert_eq!(JobsApi::send(api.request("GET /games?from=spring")).await.1["field"], "from");

    let export = api.request("GET /export").send().await.unwrap().text().await.unwrap();
    assert_eq!(export.lines().count(), 4, "{export}");
    assert!(export.contains("LEE, Ann") && export.contains("Qh4#"), "{export}");
}

#[tokio::test]
async fn a_link_shows_one_game_or_a_job_until_it_is_withdrawn() {
    let hub = TestHub::start(&[]).await;
    let coach = hub.api(Some(&hub.add_token("coach", &["--pool"])));
    let id = coach.add("kind=review&nodes=3000", GAMES).await;
    coach.finish(&id).await;
    let stranger = hub.api(None);
    for (path, games) in
        [(format!("/games/{id}-1"), json!([1])), (format!("/jobs/{id}"), json!([1, 3]))]
    {
        let key = coach.call(&format!("PUT {path}/link")).await["link"].clone();
        assert_eq!(coach.call(&format!("PUT {path}/link")).await["link"], key);
        let key = key.as_str().unwrap();
        assert_eq!(numbers(&stranger, &format!("link={key}")).await, games);
        let game = stranger.call(&format!("GET /games/{id}-1?link={key}")).await;
        assert_eq!(
            (&game["review"]["moves"][2]["label"], &game["own"]),
            (&json!("blunder"), &json!(false))
        );
        stranger.call(&format!("GET /links/{key}")).await;

        coach.call(&format!("DELETE {path}/link")).await;
        assert_eq!(JobsApi::send(stranger.request(&format!("GET /links/{key}"))).await.0, 404);
    }
}

#[tokio::test]
async fn another_sites_page_cannot_use_a_local_hubs_jobs_without_a_token() {
    let hub = TestHub::bare(&[]).await;
    let token = hub.add_token("ann", &["--pool"]);
    for (token, status) in [(None, 401), (Some(&token), 200)] {
        let request = hub.api(token).request("GET /jobs").header("origin", "https://other.example");
        let response = request.send().await.unwrap();
        assert_eq!(response.status(), status);
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
    }
}
