//! `POST /api/v1/analyse`: one search, answered at its end or as server-sent events.

mod request;
mod search;

use std::time::Duration;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, header},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::{Stream, StreamExt, stream};
use outpost_protocol::client::Analysis;
use serde_json::json;

use self::{
    request::AnalyseRequest,
    search::{HttpSearch, SearchNews},
};
use super::{bearer::ApiCaller, input::ApiJson, routes::ApiRoutes};
use crate::http::{Hub, error::ApiResult};

const EVENT_STREAM: &str = "text/event-stream";
const EVENTS: &str = "`queued` {position} while it waits; `lines`, an array as in the result, for \
    each depth; and last `result`, or `error` {error, status}.";

/// The supplied nginx configuration gives up on an answer that is silent for 120 s.
const LONGEST_SILENT: Duration = Duration::from_secs(110);
/// The listener ends any request after 5 minutes.
const LONGEST_STREAMED: Duration = Duration::from_secs(280);

/// Has nginx pass each event on at once.
const UNBUFFERED: [(&str, &str); 1] = [("x-accel-buffering", "no")];

pub fn add_routes(routes: &mut ApiRoutes) {
    routes
        .add("POST /analyse", "Search a position", analyse)
        .body::<AnalyseRequest>()
        .gives::<Analysis>(200)
        .gives_text(EVENT_STREAM, EVENTS);
}

/// When the client leaves, this future or its stream is dropped, and the search with it.
async fn analyse(
    State(hub): State<Hub>,
    who: ApiCaller,
    headers: HeaderMap,
    ApiJson(asked): ApiJson<AnalyseRequest>,
) -> ApiResult<Response> {
    let streams = accepts_events(&headers);
    let longest = if streams { LONGEST_STREAMED } else { LONGEST_SILENT };
    let mut search = HttpSearch::start(&hub, who, asked, longest)?;
    loop {
        // The head waits for the first news, so that a refusal has its own status.
        match search.next().await? {
            first if streams => {
                let events = Sse::new(events(first, search)).keep_alive(KeepAlive::new());
                return Ok((UNBUFFERED, events).into_response());
            }
            SearchNews::Ended(analysis) => return Ok(Json(analysis).into_response()),
            SearchNews::Queued(_) | SearchNews::Lines(_) => {}
        }
    }
}

fn accepts_events(headers: &HeaderMap) -> bool {
    let lists = headers.get_all(header::ACCEPT).iter().filter_map(|list| list.to_str().ok());
    let mut types = lists.flat_map(|list| list.split(',')).filter_map(|it| it.split(';').next());
    types.any(|media_type| media_type.trim().eq_ignore_ascii_case(EVENT_STREAM))
}

fn events(first: SearchNews, search: HttpSearch) -> impl Stream<Item = Result<Event, axum::Error>> {
    let running = (!first.is_last()).then_some(search);
    let rest = stream::unfold(running, |running: Option<HttpSearch>| async move {
        let mut search = running?;
        let news = search.next().await;
        let goes_on = news.as_ref().is_ok_and(|news| !news.is_last());
        Some((news, goes_on.then_some(search)))
    });
    stream::iter([Ok(first)]).chain(rest).map(event)
}

fn event(news: ApiResult<SearchNews>) -> Result<Event, axum::Error> {
    let named = |name| Event::default().event(name);
    match news {
        Ok(SearchNews::Queued(position)) => {
            named("queued").json_data(json!({ "position": position }))
        }
        Ok(SearchNews::Lines(lines)) => named("lines").json_data(lines),
        Ok(SearchNews::Ended(analysis)) => named("result").json_data(analysis),
        Err(refusal) => {
            let mut data = json!(refusal.body);
            data["status"] = refusal.status.as_u16().into();
            named("error").json_data(data)
        }
    }
}
