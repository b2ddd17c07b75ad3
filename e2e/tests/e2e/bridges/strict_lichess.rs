//! Lichess's external-engine interface, refusing what its documentation says that it refuses.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Json, Router,
    body::Body,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    routing::{get, post, put},
};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    sync::{Notify, mpsc},
    time::timeout,
};

pub const TOKEN: &str = "lip_engines";
pub const TOKEN_WITHOUT_SCOPES: &str = "lip_puzzles";
const IDLE_POLL: Duration = Duration::from_secs(10);

/// The lines of one upload, then any refusal. Dropping it is the user leaving the board.
pub type BoardUpload = mpsc::UnboundedReceiver<Result<String, String>>;

#[derive(Default)]
struct LichessState {
    engines: Vec<Value>,
    registered: u32,
    /// Each with its engine's secret.
    work: Vec<(Value, Value)>,
    boards: HashMap<String, mpsc::UnboundedSender<Result<String, String>>>,
}

#[derive(Clone, Default)]
pub struct StrictLichess {
    pub port: u16,
    site: Arc<Mutex<LichessState>>,
    new_work: Arc<Notify>,
}

impl StrictLichess {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let lichess = Self { port: listener.local_addr().unwrap().port(), ..Self::default() };
        let routes = Router::new()
            .route("/api/external-engine", get(list).post(create))
            .route("/api/external-engine/{id}", put(update).delete(delete))
            .route("/api/external-engine/work", post(acquire))
            .route("/api/external-engine/work/{id}", post(submit));
        tokio::spawn(axum::serve(listener, routes.with_state(lichess.clone())).into_future());
        lichess
    }

    /// As their owner sees them.
    pub fn engines(&self) -> Vec<Value> {
        self.site.lock().unwrap().engines.iter().map(without_secret).collect()
    }

    /// Asks the first engine about the start position, or as `changes` say.
    pub fn analyse(&self, changes: Value) -> BoardUpload {
        let mut work = json!({
            "sessionId": "board", "threads": 1, "hash": 16, "multiPv": 1, "variant": "chess",
            "initialFen": outpost_protocol::STANDARD_FEN, "moves": [],
        });
        work.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let (id, (lines, board)) = (rand::random::<u64>().to_string(), mpsc::unbounded_channel());
        let mut site = self.site.lock().unwrap();
        let engine = site.engines[0].clone();
        let job = json!({"id": id, "work": work, "engine": without_secret(&engine)});
        site.work.push((engine["providerSecret"].clone(), job));
        site.boards.insert(id, lines);
        self.new_work.notify_waiters();
        board
    }
}

type LichessReply = Result<Json<Value>, StatusCode>;

fn without_secret(engine: &Value) -> Value {
    let mut engine = engine.clone();
    engine.as_object_mut().unwrap().remove("providerSecret");
    engine
}

fn authorize(headers: &HeaderMap) -> Result<(), StatusCode> {
    match headers
        .get("authorization")
        .and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "))
    {
        Some(TOKEN) => Ok(()),
        Some(TOKEN_WITHOUT_SCOPES) => Err(StatusCode::FORBIDDEN),
        _ => Err(StatusCode::UNAUTHORIZED),
    }
}

fn registration(mut engine: Value, id: &str) -> Result<Value, StatusCode> {
    let length = |field: &str| engine[field].as_str().map_or(0, |text| text.chars().count());
    let number = |field: &str| engine[field].as_u64().unwrap_or(0);
    let is_valid = (3..=200).contains(&length("name"))
        && (16..=1024).contains(&length("providerSecret"))
        && (1..=65_536).contains(&number("maxThreads"))
        && (1..=1_048_576).contains(&number("maxHash"))
        && engine.get("variants").is_none_or(|variants| *variants == json!(["chess"]));
    engine["id"] = json!(id);
    is_valid.then_some(engine).ok_or(StatusCode::BAD_REQUEST)
}

async fn list(State(lichess): State<StrictLichess>, headers: HeaderMap) -> LichessReply {
    authorize(&headers).map(|()| Json(json!(lichess.engines())))
}

async fn create(
    State(lichess): State<StrictLichess>,
    headers: HeaderMap,
    Json(engine): Json<Value>,
) -> LichessReply {
    authorize(&headers)?;
    let mut site = lichess.site.lock().unwrap();
    site.registered += 1;
    let engine = registration(engine, &format!("eei_{}", site.registered))?;
    site.engines.push(engine.clone());
    Ok(Json(without_secret(&engine)))
}

async fn update(
    State(lichess): State<StrictLichess>,
    Path(id): Path<String>,
    headers: HeaderMap,
    Json(engine): Json<Value>,
) -> LichessReply {
    authorize(&headers)?;
    let mut site = lichess.site.lock().unwrap();
    let old = site.engines.iter_mut().find(|old| old["id"] == id).ok_or(StatusCode::NOT_FOUND)?;
    *old = registration(engine, &id)?;
    Ok(Json(without_secret(old)))
}

async fn delete(
    State(lichess): State<StrictLichess>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> LichessReply {
    authorize(&headers)?;
    lichess.site.lock().unwrap().engines.retain(|engine| engine["id"] != id);
    Ok(Json(json!({"ok": true})))
}

async fn acquire(
    State(lichess): State<StrictLichess>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> LichessReply {
    if headers.contains_key("authorization") {
        return Err(StatusCode::BAD_REQUEST);
    }
    loop {
        let new_work = lichess.new_work.notified();
        let is_theirs = |(secret, _): &mut (Value, Value)| *secret == body["providerSecret"];
        if let Some((_, job)) = lichess.site.lock().unwrap().work.extract_if(.., is_theirs).next() {
            return Ok(Json(job));
        }
        timeout(IDLE_POLL, new_work).await.map_err(|_| StatusCode::NO_CONTENT)?;
    }
}

async fn submit(
    State(lichess): State<StrictLichess>,
    Path(id): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> StatusCode {
    let Some(board) = lichess.site.lock().unwrap().boards.remove(&id) else {
        return StatusCode::NOT_FOUND;
    };
    let refuse = |cause: String| {
        board.send(Err(cause)).ok();
        StatusCode::BAD_REQUEST
    };
    if headers["content-type"] != "text/plain" {
        return refuse("not text/plain".to_owned());
    }
    let (mut chunks, mut text) = (body.into_data_stream(), String::new());
    loop {
        let chunk = tokio::select! {
            chunk = chunks.next() => chunk,
            () = board.closed() => return StatusCode::OK,
        };
        let Some(Ok(chunk)) = chunk else {
            return refuse("it ended without a bestmove".to_owned());
        };
        text += str::from_utf8(&chunk).unwrap();
        while let Some(end) = text.find('\n') {
            let line = text.drain(..=end).as_str().trim_end().to_owned();
            if !is_valid(&line) {
                return refuse(line);
            }
            board.send(Ok(line.clone())).ok();
            if line.starts_with("bestmove") {
                return StatusCode::OK;
            }
        }
    }
}

fn is_valid(line: &str) -> bool {
    let is_move = |word: &&str| word.parse::<outpost_protocol::Uci>().is_ok();
    match &line.split(' ').collect::<Vec<_>>()[..] {
        [r#"{"keepalive":true}"#] | ["bestmove", "(none)"] => true,
        ["bestmove", best] => is_move(best),
        ["bestmove", best, "ponder", reply] => is_move(best) && is_move(reply),
        ["info", words @ ..] => {
            let mut rest = words;
            let required = ["depth", "multipv", "score", "nodes", "time", "pv"];
            loop {
                rest = match rest {
                    ["pv", pv @ ..] => {
                        return pv.iter().all(is_move)
                            && required.iter().all(|f| words.contains(f));
                    }
                    ["multipv", "1" | "2" | "3" | "4" | "5", rest @ ..] => rest,
                    ["score", "cp" | "mate", n, rest @ ..] if n.parse::<i32>().is_ok() => rest,
                    ["depth" | "seldepth" | "nodes" | "nps" | "time", n, rest @ ..]
                        if n.parse::<u64>().is_ok() =>
                    {
                        rest
                    }
                    _ => return false,
                };
            }
        }
        _ => false,
    }
}
