//! What the visitors do. Their tasks go on until their runtime is dropped.

use std::{path::Path, time::Duration};

use outpost_e2e::crowd::{CrowdSocket, http_client};
use outpost_protocol::STANDARD_FEN;
use reqwest::{Client, RequestBuilder, header};
use serde_json::{Value, json};
use sqlx::{Connection, Executor, SqliteConnection};
use tokio::time::{interval, sleep};

const SOCKETS: usize = 1400;
const ADDRESSES: u16 = 20;

/// An address may send 50 requests a second. Faster ones are refused at little cost.
const REQUEST_EVERY: Duration = Duration::from_millis(20);

const PAGES: [&str; 7] = [
    "/api/puzzles/starter",
    "/api/puzzles/tags",
    "/api/puzzles/rush",
    "/api/puzzles?theme=mate&opening=Bird_Opening",
    "/api/openings",
    "/portal/",
    "/health",
];

#[derive(Debug, Clone, Copy)]
pub enum Misuse {
    /// 1,400 sockets of one address each ask for one seat, ten times a second.
    Attach,
    /// Sockets at this path send 1.1 MB of small objects before `hello`, and come again.
    EarlyFrames(&'static str),
    /// Another program holds the database's lock.
    LockedStore,
    /// 20 addresses ask for problems and moves that no solver can settle.
    Solver,
    /// 20 addresses send the costliest 1.1 MB that is parsed, after `hello`.
    LongFrames,
    /// 1,400 sockets of one address send 4 KB of small objects, ten times a second.
    ShortFrames,
    /// 1,400 sockets ask for pongs and read none.
    SlowReaders,
    /// 20 addresses guess passwords.
    Passwords,
    /// 20 addresses open links with tokens that do not exist.
    WrongTokens,
    /// 20 addresses fetch the pages that need no account.
    Pages,
}

impl Misuse {
    /// Returns once it is under way, with the connection that holds the lock if there is one.
    pub async fn begin(self, port: u16, folder: &Path) -> Option<SqliteConnection> {
        let url = move |path: &str| format!("http://127.0.0.1:{port}{path}");
        match self {
            Self::Attach => crowd(port, attach(port).await, true).await,
            Self::EarlyFrames(path) => {
                (0..2).for_each(|_| come_again(port, path, 1, vec![padded(r#"{"":0}"#, 157_000)]))
            }
            Self::LockedStore => {
                let file = folder.join("hub.sqlite");
                let mut database = SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
                database.execute("BEGIN IMMEDIATE").await.unwrap();
                return Some(database);
            }
            Self::Solver => {
                let problem = json!({ "fen": STANDARD_FEN, "stipulation": "#60" });
                let attempt = json!({ "fen": STANDARD_FEN, "move": "e2e4", "mateIn": 40 });
                for (path, body) in
                    [("/api/puzzles/solve", problem), ("/api/puzzles/judge", attempt)]
                {
                    repeat(move |client, _| client.post(url(path)).json(&body));
                }
            }
            Self::LongFrames => {
                let frames = vec![
                    hello(),
                    padded(r#"{"":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}"#, 19_000),
                ];
                (1..=ADDRESSES).for_each(|it| come_again(port, "/ws", it, frames.clone()));
            }
            Self::ShortFrames => crowd(port, padded(r#"{"":0}"#, 570), true).await,
            Self::SlowReaders => crowd(port, json!({ "type": "ping" }).to_string(), false).await,
            Self::Passwords => {
                let (cookie, csrf) = sign_in_form(&url("/portal/sign-in")).await;
                repeat(move |client, _| {
                    let name = format!("user{}", rand::random::<u32>());
                    let form = [("csrf", &*csrf), ("name", &name), ("password", "a guess")];
                    client.post(url("/portal/sign-in")).header(header::COOKIE, &cookie).form(&form)
                });
            }
            Self::WrongTokens => {
                let limits = json!({ "maxThreads": 1, "maxHashMb": 1, "maxDepth": 1, "maxMultipv": 1, "maxMovetimeMs": 100 });
                let offer = json!({ "engines": [], "slots": 1, "poolSlots": 0, "cores": 1, "limits": limits });
                let token = format!("dcn_aaaaaaaa_{}", "a".repeat(32));
                let hello = json!({ "type": "hello", "linkVersion": 1, "token": token, "version": "1", "offer": offer });
                (1..=ADDRESSES)
                    .for_each(|it| come_again(port, "/link", it, vec![hello.to_string()]));
            }
            Self::Pages => repeat(move |client, round| client.get(url(PAGES[round % PAGES.len()]))),
        }
        None
    }
}

fn hello() -> String {
    json!({ "type": "hello", "protocolVersion": 1 }).to_string()
}

/// A `ping` padded with `count` copies of `item`.
fn padded(item: &str, count: usize) -> String {
    format!(r#"{{"type":"ping","padding":[{}0]}}"#, format!("{item},").repeat(count))
}

/// Opens a room, and gives the frame that asks for its seat.
async fn attach(port: u16) -> String {
    let mut socket = CrowdSocket::open(port, "/ws", 1).await.unwrap();
    let create = json!({ "type": "room.create", "nick": "Ann", "color": "white", "clock": null });
    socket.send([hello(), create.to_string()]).await.unwrap();
    socket.receive().await.unwrap();
    let seat: Value = serde_json::from_str(&socket.receive().await.unwrap()).unwrap();
    assert_eq!(seat["type"], "room.seat");
    json!({ "type": "room.attach", "roomId": seat["roomId"], "playerToken": seat["playerToken"] })
        .to_string()
}

/// Greets on every socket, and then has each send `frame` ten times a second until it is closed.
async fn crowd(port: u16, frame: String, reads: bool) {
    let mut sockets = Vec::new();
    for _ in 0..SOCKETS {
        let mut socket = CrowdSocket::open(port, "/ws", 1).await.unwrap();
        socket.send([hello()]).await.unwrap();
        socket.receive().await.unwrap();
        sockets.push(socket);
    }
    for mut socket in sockets {
        let frame = frame.clone();
        tokio::spawn(async move {
            let mut ticks = interval(Duration::from_millis(100));
            while tokio::select! {
                _ = ticks.tick() => socket.send([frame.clone()]).await.is_some(),
                frame = socket.receive(), if reads => frame.is_some(),
            } {}
        });
    }
}

/// Opens a socket, sends `frames`, waits for as many answers or the end, and starts again.
fn come_again(port: u16, path: &'static str, household: u16, frames: Vec<String>) {
    tokio::spawn(async move {
        loop {
            if let Some(mut socket) = CrowdSocket::open(port, path, household).await {
                socket.send(frames.clone()).await;
                for _ in &frames {
                    socket.receive().await;
                }
            }
            sleep(REQUEST_EVERY).await;
        }
    });
}

/// Has each address send one request after another.
fn repeat(request: impl Fn(&Client, usize) -> RequestBuilder + Clone + Send + 'static) {
    for household in 1..=ADDRESSES {
        let (client, request) = (http_client(household), request.clone());
        tokio::spawn(async move {
            for round in usize::from(household).. {
                let response = request(&client, round).send().await.unwrap();
                assert!(
                    matches!(response.status().as_u16(), 200 | 422 | 429 | 503),
                    "{response:?}"
                );
                response.bytes().await.unwrap();
                sleep(REQUEST_EVERY).await;
            }
        });
    }
}

/// A stranger's cookie, and the token that their form must carry.
async fn sign_in_form(url: &str) -> (String, String) {
    let page = http_client(1).get(url).send().await.unwrap();
    let cookie = page.headers()[header::SET_COOKIE].to_str().unwrap();
    let cookie = cookie.split(';').next().unwrap().to_owned();
    let text = page.text().await.unwrap();
    let rest = text.split_once(r#"name="csrf" value=""#).unwrap().1;
    (cookie, rest.split('"').next().unwrap().to_owned())
}
