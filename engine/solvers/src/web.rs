//! The module's entry: `{kind, text, ms}` in, and `{answer}` or `{error}` out.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Request {
    kind: crate::Kind,
    text: String,
    ms: Option<u64>,
}

fn handle(request: &str) {
    let solved =
        serde_json::from_str(request).or_else(|error| crate::refuse(error.to_string())).and_then(
            |Request { kind, text, ms }| crate::solve(kind, &text, ms.map(Duration::from_millis)),
        );
    let reply =
        solved.map_or_else(|it| json!({"error": it.to_string()}), |it| json!({"answer": it.json}));
    outpost_web_host::write(&reply.to_string());
}

outpost_web_host::receive_with!(handle);
