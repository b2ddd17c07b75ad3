//! `/ws`: one task for each client's socket.

mod access;
mod analysis;
mod pace;
mod request;
mod reviews;
mod rooms;
pub mod sessions;
mod welcome;

use std::time::Duration;

use axum::{
    extract::{State, ws::Message},
    response::Response,
};
use outpost_protocol::client::{
    ClientMessage, Dialect, ErrorCode, ErrorMessage, Hello, Limits, MAX_FRAME_BYTES,
    PROTOCOL_VERSION, ServerMessage,
};
use tokio::time::{Instant, interval_at, sleep};

use self::{
    access::Access,
    pace::{Pace, Verdict},
    reviews::MaybeReviews,
    rooms::MaybeInRooms,
    sessions::Sessions,
};
use crate::{
    dispatch::Port,
    hub::Hub,
    review::Visitor,
    time::Time,
    web::{Closing, HELLO_WITHIN, Socket, Upgrade},
};

const PING_EVERY: Duration = Duration::from_secs(30);

pub async fn open(State(hub): State<Hub>, upgrade: Upgrade) -> Response {
    upgrade.serve(hub, MAX_FRAME_BYTES, |hub, socket| async move {
        hub.metrics.clients.inc();
        let mut client = Client::new(hub.clone(), socket);
        let closing = client.talk().await;
        hub.metrics.clients.dec();
        (client.leave(closing).await, closing)
    })
}

/// What `hello` settled.
struct Greeted {
    dialect: Dialect,
    access: Access,
    /// As announced; none if the welcome was a denial.
    limits: Option<Limits>,
}

struct Client {
    hub: Hub,
    socket: Socket,
    port: Port,
    sessions: Sessions,
    reviews: MaybeReviews,
    visitor: Visitor,
    rooms: MaybeInRooms,
    pace: Pace,
    greeted: Option<Greeted>,
    replies: Vec<ServerMessage>,
}

impl Client {
    fn new(hub: Hub, socket: Socket) -> Self {
        let settings = &hub.settings;
        Self {
            port: hub.switchboard.port(),
            sessions: Sessions::new(
                settings.max_sessions_per_connection as usize,
                settings.session_idle,
            ),
            reviews: None,
            visitor: Visitor::new(socket.address.0),
            rooms: None,
            pace: Pace::new(pace::FRAMES, settings.rate_limits, Time::now()),
            greeted: None,
            replies: Vec::new(),
            socket,
            hub,
        }
    }

    async fn talk(&mut self) -> Closing {
        let Err(closing) = self.relay().await;
        closing
    }

    async fn relay(&mut self) -> Result<std::convert::Infallible, Closing> {
        let hub = self.hub.clone();
        let mut directory = hub.registry.watch();
        let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        let mut heard = true;
        let mut alarm = std::pin::pin!(sleep(HELLO_WITHIN));
        let mut shutdown = std::pin::pin!(hub.shutdown.cancelled());
        loop {
            // The token is looked at again when it may have changed or run out.
            let recheck = tokio::select! {
                frame = self.socket.receive() => {
                    heard = true;
                    let greeted_before = self.greeted.is_some();
                    self.receive(frame?).await?;
                    self.greeted.is_some() != greeted_before
                }
                (key, event) = self.port.next() => {
                    self.pass_on(key, event);
                    false
                }
                message = reviews::next(&mut self.reviews) => {
                    self.pass_on_review(message);
                    false
                }
                state = rooms::next(&mut self.rooms) => {
                    self.replies.extend(state);
                    false
                }
                _ = pings.tick() => {
                    if !std::mem::take(&mut heard) {
                        return Err(Closing::Gone);
                    }
                    self.sessions.expire(Time::now());
                    self.socket.ping().await?;
                    false
                }
                Ok(()) = directory.changed(), if self.greeted.is_some() => true,
                () = &mut alarm => true,
                () = &mut shutdown => return Err(Closing::Shutdown),
            };
            if recheck {
                alarm.as_mut().reset(Instant::now() + self.recheck_access()?);
            }
            self.flush().await?;
        }
    }

    /// Gives how long the access is good for, unless it is changed.
    fn recheck_access(&mut self) -> Result<Duration, Closing> {
        let greeted = self.greeted.as_mut().ok_or(Closing::Policy("no hello in 10 s"))?;
        let good_for = greeted.access.recheck(&self.hub.registry.directory(), Time::now());
        if let (Some(reviews), Ok(caller)) = (&mut self.reviews, greeted.access.caller()) {
            reviews.set_caller(caller.clone());
        }
        good_for.map_err(|denial| {
            let error = ErrorMessage::new(ErrorCode::Unauthorized, denial.to_string());
            self.sessions.fail_all(&error, &mut self.port, &mut self.replies);
            if let Some(reviews) = &mut self.reviews {
                reviews.fail_all(&error);
                self.replies.extend(std::iter::from_fn(|| reviews.try_next()));
            }
            self.replies.push(ServerMessage::Error(error));
            Closing::Policy("the token no longer works")
        })
    }

    async fn flush(&mut self) -> Result<(), Closing> {
        while let Some((key, event)) = self.port.try_next() {
            self.pass_on(key, event);
        }
        while let Some(message) = self.reviews.as_mut().and_then(|reviews| reviews.try_next()) {
            self.pass_on_review(message);
        }
        self.replies.extend(self.rooms.as_mut().and_then(|(membership, _)| membership.try_next()));
        if self.replies.is_empty() {
            return Ok(());
        }
        self.socket.send(self.replies.drain(..).map(|reply| reply.to_json())).await
    }

    /// Ends every search, and says what is left to say.
    async fn leave(mut self, closing: Closing) -> Socket {
        self.sessions.abort_all(&mut self.port);
        (self.reviews, self.rooms) = (None, None);
        if closing != Closing::Gone {
            self.flush().await.ok();
        }
        self.socket
    }

    fn refuse(&mut self, code: ErrorCode, message: &str, about: Option<&ClientMessage>) {
        let error = ErrorMessage::new(code, message);
        self.replies.push(match about {
            Some(ClientMessage::Analyze(analyze)) => {
                ServerMessage::Error(error.ending(analyze.session_id.clone(), analyze.search_id))
            }
            Some(ClientMessage::ReviewRun(run)) => reviews::failed(run.review_id, error),
            _ => ServerMessage::Error(error),
        });
    }

    async fn receive(&mut self, frame: Message) -> Result<(), Closing> {
        if matches!(frame, Message::Pong(_)) {
            return Ok(());
        }
        let pace = self.pace.count(Time::now());
        if pace == Verdict::Flood {
            return Err(Closing::Policy("too many frames"));
        }
        let dialect = self.greeted.as_ref().map_or(Dialect::V1, |greeted| greeted.dialect);
        match frame {
            Message::Text(text) => match ClientMessage::parse(&text, dialect) {
                Ok(message) if pace == Verdict::TooFast => {
                    self.refuse(ErrorCode::RateLimited, pace::FRAMES.rule, Some(&message))
                }
                Ok(message) => return self.handle(message).await,
                Err(invalid) => self.replies.push(invalid.into_reply()),
            },
            Message::Binary(_) => {
                self.refuse(ErrorCode::InvalidMessage, "frames must be text, not binary", None)
            }
            _ => {}
        }
        Ok(())
    }

    async fn handle(&mut self, message: ClientMessage) -> Result<(), Closing> {
        match message {
            ClientMessage::Hello(hello) if self.greeted.is_none() => {
                return self.greet(&hello).await;
            }
            _ if self.greeted.is_none() => {
                self.refuse(ErrorCode::HandshakeRequired, "send hello first", Some(&message))
            }
            ClientMessage::Hello(_) => {
                self.refuse(ErrorCode::InvalidMessage, "hello was already sent", None)
            }
            ClientMessage::Analyze(analyze) => self.analyze(analyze),
            ClientMessage::Stop { session_id } => self.stop(session_id),
            ClientMessage::Release { session_id } => {
                self.sessions.release(&session_id, &mut self.port)
            }
            ClientMessage::ReviewRun(run) => self.start_review(run),
            ClientMessage::ReviewCancel { review_id } => {
                self.reviews.iter_mut().for_each(|reviews| reviews.cancel(review_id))
            }
            ClientMessage::Store(request) => self.use_store(request).await,
            ClientMessage::Room(request) => self.use_rooms(request),
            ClientMessage::Ping { t } => self.replies.push(ServerMessage::Pong { t }),
            _ => self.refuse(
                ErrorCode::InvalidMessage,
                "this hub does not take that type of message",
                None,
            ),
        }
        Ok(())
    }

    async fn greet(&mut self, hello: &Hello) -> Result<(), Closing> {
        if hello.protocol_version != PROTOCOL_VERSION {
            let message = format!("this hub speaks protocol version {PROTOCOL_VERSION}");
            self.refuse(ErrorCode::ProtocolMismatch, &message, None);
            return Err(Closing::Policy("wrong protocol version"));
        }
        let Some(access) =
            Access::claim(&self.hub, hello.token.as_ref(), self.socket.address).await
        else {
            self.refuse(
                ErrorCode::RateLimited,
                "too many wrong tokens from this address; wait ten minutes",
                None,
            );
            return Err(Closing::Policy("too many wrong tokens"));
        };
        let dialect = hello.dialect();
        let welcome = welcome::compose(&self.hub, &access, dialect);
        let limits = welcome.analysis_denied.is_none().then_some(welcome.limits);
        self.sessions.speak(dialect);
        self.greeted = Some(Greeted { dialect, access, limits });
        self.replies.push(ServerMessage::Welcome(welcome));
        Ok(())
    }
}
