//! A search that lasts as long as its HTTP request.

use std::{pin::Pin, time::Duration};

use axum::http::StatusCode;
use futures_util::{
    FutureExt,
    future::{BoxFuture, Fuse},
};
use outpost_hub_core::{SearchEvent, SearchKey, SearchOutcome, SearchRefusal};
use outpost_protocol::{
    EngineId, Game, Line,
    client::{Analysis, Dialect, EndReason, LimitKind, SanLine},
};
use tokio::time::{Sleep, sleep};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::request::AnalyseRequest;
use crate::{
    http::{
        Hub,
        api::{bearer::ApiCaller, fair_play},
        error::{ApiError, ApiResult},
        search_request::{self, TOP_POLICY_MOVES},
    },
    net::AddressPermit,
    runtime::{Mail, SearchHandle, Searches},
};

pub enum SearchNews {
    Queued(u32),
    Lines(Vec<SanLine>),
    Ended(Box<Analysis>),
}

impl SearchNews {
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Ended(_))
    }
}

/// Dropping it ends the search.
pub struct HttpSearch {
    searches: SearchHandle,
    key: SearchKey,
    game: Game,
    engine: EngineId,
    access_lost: BoxFuture<'static, ApiError>,
    shutdown: Fuse<BoxFuture<'static, ()>>,
    deadline: Pin<Box<Sleep>>,
    ran_out_of_time: bool,
    _guest_session: Option<AddressPermit>,
    /// Has a stopping hub wait for the answer.
    _open: TaskTrackerToken,
}

impl HttpSearch {
    /// Checks and submits a search, which is stopped after `longest`.
    pub fn start(
        hub: &Hub,
        who: ApiCaller,
        asked: AnalyseRequest,
        longest: Duration,
    ) -> ApiResult<Self> {
        let game = asked.game()?;
        fair_play::check(hub, who.owner().ok())?;
        let menu = hub.dispatch.read(|dispatcher, now| dispatcher.availability(&who.caller, now));
        let menu = menu.map_err(refused)?;
        let strongest = menu.engines.first().ok_or_else(|| refused(SearchRefusal::PoolEmpty))?;
        let limits = search_request::limits(hub, Some(&menu), Dialect::Extended);
        let analyze = asked.into_analyze(&game, &strongest.id, &limits)?;
        let mut request = search_request::validate(&analyze, who.caller.clone(), &limits)
            .map_err(|invalid| ApiError::invalid(invalid.field, invalid.cause))?;
        request.session = rand::random::<u32>().into();
        let session = who.open_session(hub)?;

        let mut searches = hub.dispatch.searches();
        Ok(Self {
            key: searches.submit(request),
            searches,
            game,
            engine: analyze.engine,
            access_lost: who.until_refused(hub.clone()).boxed(),
            shutdown: hub.shutdown.clone().cancelled_owned().boxed().fuse(),
            deadline: Box::pin(sleep(longest)),
            ran_out_of_time: false,
            _guest_session: session,
            _open: hub.sockets.token(),
        })
    }

    /// Nothing follows `Ended` or an error.
    pub async fn next(&mut self) -> ApiResult<SearchNews> {
        loop {
            tokio::select! {
                biased;
                error = &mut self.access_lost => return Err(error),
                () = &mut self.shutdown => self.searches.abort(self.key),
                () = &mut self.deadline, if !self.ran_out_of_time => {
                    self.ran_out_of_time = true;
                    self.searches.stop(self.key);
                }
                mail = self.searches.next() => if let Mail::Event(_, event) = mail {
                    return self.news(event);
                },
            }
        }
    }

    fn news(&self, event: SearchEvent) -> ApiResult<SearchNews> {
        Ok(match event {
            SearchEvent::Queued(position) => SearchNews::Queued(position),
            SearchEvent::Lines(iteration) => {
                let lines = iteration.lines().iter().map(shown);
                SearchNews::Lines(lines.map(|line| SanLine::new(&self.game, line)).collect())
            }
            SearchEvent::Ended(ending) => {
                SearchNews::Ended(Box::new(self.analysis(ending.map_err(refused)?)))
            }
        })
    }

    fn analysis(&self, outcome: SearchOutcome) -> Analysis {
        let lines = Vec::from_iter(outcome.last.iter().flat_map(|last| last.lines()).map(shown));
        let mut analysis = Analysis::new(&self.game, self.engine.clone(), outcome.best, &lines);
        if let Some(provenance) = outcome.provenance {
            analysis.build = Some(provenance.build.to_string());
            analysis.verification = provenance.verification;
        }
        (analysis.reason, analysis.limit) = match outcome.reason {
            EndReason::Stopped if self.ran_out_of_time => (EndReason::Limit, Some(LimitKind::Time)),
            reason => (reason, outcome.limit),
        };
        analysis.budget = outcome.budget;
        analysis
    }
}

fn shown(line: &Line) -> Line {
    let mut line = line.clone();
    line.policy.iter_mut().for_each(|policy| policy.truncate(TOP_POLICY_MOVES));
    line
}

fn refused(refusal: SearchRefusal) -> ApiError {
    use SearchRefusal::*;
    let status = match refusal {
        UnknownEngine(_) => return ApiError::invalid("engine", refusal),
        BeyondLimits(_) => StatusCode::UNPROCESSABLE_ENTITY,
        NodeRevoked | EndedByAdministrator => StatusCode::FORBIDDEN,
        BudgetSpent(_) | TokenTimeSpent(_) | QueueFull => StatusCode::TOO_MANY_REQUESTS,
        NodeLost | CrashesEngines | IllegalMoves | KeepsFailing => StatusCode::BAD_GATEWAY,
        NodeOffline | PoolEmpty | PoolPaused(_) | WaitedTooLong => StatusCode::SERVICE_UNAVAILABLE,
    };
    ApiError::new(status, refusal)
}
