//! The explorer and the study of an opponent.

use std::{fs, process::Command};

use axum::{Json, Router, http::HeaderMap, routing::get};
use outpost_e2e::{JobsApi, TestHub, python_chess, test_data};
use serde_json::{Map, Value, json};

use super::{printed, refused};

const GAMES: &str = r#"
[White "Lee, Ann"] [Black "Bo"] [Date "2024.03.09"] [WhiteElo "1800"] [Result "1-0"]
1. Nf3 d5 2. d4 Nf6 1-0

[White "Cy"] [Black "Lee, Ann"] [Date "2024.05.01"] [WhiteElo "2001"] [Result "1/2-1/2"]
1. d4 d5 2. Nf3 Nf6 3. Ng1 Ng8 4. Nf3 e6 1/2-1/2

[White "Cy"] [Black "Lee, Ann"] [Date "2023.01.01"] [Result "1-0"]
1. d4 d5 2. Nf3 Qd6 3. Bf4 Qe5 4. Bxe5 1-0

[White "Unfinished"] [Black "Bo"] [Result "*"]
1. d4 d5 2. Nf3 c5 *
"#;

fn counts(explored: &Value) -> Value {
    let moves = explored["moves"].as_array().unwrap().iter();
    let count = |m: &Value| {
        (m["san"].as_str().unwrap().to_owned(), json!([m["white"], m["draws"], m["black"]]))
    };
    Value::Object(Map::from_iter(moves.map(count)))
}

#[tokio::test]
async fn transpositions_meet_and_filters_choose_the_games() {
    let hub = TestHub::start(&[]).await;
    let api = hub.api(None);
    let id = api.add("kind=review&nodes=2000", GAMES).await;
    api.finish(&id).await;
    let explore =
        async |query: &str| api.call(&format!("GET /explorer?play=d2d4,d7d5,g1f3&{query}")).await;
    let all = explore("").await;
    assert_eq!(counts(&all), json!({"Nf6": [1, 1, 0], "Qd6": [1, 0, 0]}));
    let latest = json!({"id": format!("{id}-2"), "uci": "g8f6", "winner": null, "year": 2024, "month": "2024-05",
        "white": {"name": "Cy", "rating": 2001}, "black": {"name": "Lee, Ann", "rating": null}});
    assert_eq!(
        (&all["recentGames"][0], all["recentGames"].as_array().unwrap().len()),
        (&latest, 3)
    );
    assert_eq!(counts(&explore("since=2024-04").await), json!({"Nf6": [0, 1, 0]}));
    assert_eq!(
        counts(&explore("until=2024-03&player=lee").await),
        json!({"Nf6": [1, 0, 0], "Qd6": [1, 0, 0]})
    );
    assert_eq!(counts(&explore("player=ann+lee&color=white").await), json!({"Nf6": [1, 0, 0]}));
    outpost_e2e::eventually("a stored score", async || {
        !explore("").await["moves"][0]["score"].is_null()
    })
    .await;
    assert_eq!(api.call("GET /explorer").await["moves"][0]["averageRating"], 2001);
    for (query, field) in [
        ("play=e2e5", "play"),
        ("since=May", "since"),
        ("color=white", "color"),
        ("player=Zed", "player"),
    ] {
        assert_eq!(refused(&api, &format!("GET /explorer?{query}"), "").await, field);
    }

    let repertoire =
        api.add("kind=repertoire&side=white&depth=1", "1. d4 d5 2. Nf3 Nf6 3. c4 *").await;
    let text = printed(&hub, &["opponent", "lee", "--color", "black", "--repertoire", &repertoire]);
    let after = |title| text.split(title).nth(1).unwrap().split("\n\n").next().unwrap().to_owned();
    assert!(text.starts_with("Lee, Ann with Black: 2 games, scoring 25"), "{text}");
    assert!(
        after("Goes wrong with").contains("3. Bf4 Qe5")
            && after("no answer to").contains("2. Nf3 Qd6"),
        "{text}"
    );

    api.call(&format!("DELETE /jobs/{id}")).await;
    assert_eq!(counts(&explore("").await), json!({}));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_terminal_shows_lichess_beside_the_library_with_the_users_own_token() {
    let answer = async |headers: HeaderMap| {
        assert_eq!(headers["authorization"], "Bearer mine");
        let played = json!({"uci": "e2e4", "san": "e4", "white": 3, "draws": 0, "black": 1, "averageRating": 1650, "game": null});
        Json(
            json!({"opening": null, "white": 3, "draws": 0, "black": 1, "moves": [played], "topGames": []}),
        )
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().route("/lichess", get(answer))).into_future());
    let hub = TestHub::start(&[]).await;
    hub.api(None).add("kind=import", GAMES).await;
    let mut command = hub.client_command("outpost", None);
    command
        .args(["explore", "--lichess"])
        .env("LICHESS_EXPLORER_URL", &address)
        .env("LICHESS_URL", &address);
    assert!(String::from_utf8_lossy(&command.output().unwrap().stderr).contains("LICHESS_TOKEN"));
    let output = command.env("LICHESS_TOKEN", "mine").output().unwrap();
    let text = Vec::from_iter(str::from_utf8(&output.stdout).unwrap().split_whitespace()).join(" ");
    assert!(
        text.contains("1. d4 2 50% 50% 0% 2001") && text.ends_with("1. e4 4 75% 0% 25% 1650"),
        "{output:?}"
    );
}

#[tokio::test]
async fn its_counts_equal_those_of_python_chess_on_real_files() {
    let Some((python, folder)) = python_chess().zip(test_data("pgn/real")) else { return };
    let hub = TestHub::bare(&[("RATE_LIMITS", "off")]).await;
    let api = hub.api(None);
    let mut compared = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_none_or(|it| it != "pgn") {
            continue;
        }
        let id = api.add("kind=import", fs::read(&file).unwrap()).await;
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/e2e/preparation/explore.py");
        let output = Command::new(&python).arg(script).arg(&file).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        for line in str::from_utf8(&output.stdout).unwrap().lines() {
            let expected: Value = serde_json::from_str(line).unwrap();
            let request = api.request(&format!("GET /explorer?moves=99&job={id}"));
            let (status, found) = JobsApi::send(request.query(&expected["query"])).await;
            assert!(status.is_success(), "{file:?} {line} {found}");
            assert_eq!(counts(&found), expected["moves"], "{file:?} {}", expected["query"]);
            compared += 1;
        }
    }
    println!("{compared} positions compared");
    assert!(compared > 500);
}
