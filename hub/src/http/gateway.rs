//! `/ws`: one task for each client's socket.

mod access;
mod analysis;
mod frame_limit;
mod request;
mod reviews;
mod rooms;
pub mod sessions;
mod welcome;

use std::time::Duration;

use axum::{extract::State, response::Response};
use outpost_protocol::client::{
    ClientMessage, Dialect, ErrorCode, ErrorMessage, Hello, Limits, MAX_FRAME_BYTES,
    PROTOCOL_VERSION, ServerMessage,
};
use tokio::time::timeout;
use tungstenite::Message;

use self::{
    access::Access,
    frame_limit::{FrameLimit, FrameSpeed},
    reviews::MaybeReviews,
    rooms::MaybeInRooms,
    sessions::Sessions,
};
use crate::{
    http::{Hub, upgrade::Upgrade},
    net::{Chores, Closing, HELLO_WITHIN, Socket},
    registry::Bearer,
    runtime::SearchHandle,
    time::Time,
    uploads::Visitor,
};

const PING_EVERY: Duration = Duration::from_secs(30);

pub async fn open(State(hub): State<Hub>, upgrade: Upgrade) -> Response {
    upgrade.serve(hub, MAX_FRAME_BYTES, |hub, socket| async move {
        hub.metrics.clients.inc();
        let mut client = Client::new(hub.clone(), socket);
        let Err(closing) = client.relay().await;
        hub.metrics.clients.dec();
        client.leave(closing).await;
    })
}

#[derive(Debug, Clone, Copy)]
enum Chore {
    ExpectHello,
    Ping,
    /// The token may have changed or run out.
    CheckAccess,
    Shutdown,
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
    chores: Chores<Chore>,
    /// Whether anything has come since the last ping.
    heard: bool,
    port: SearchHandle,
    sessions: Sessions,
    reviews: MaybeReviews,
    visitor: Visitor,
    rooms: MaybeInRooms,
    frame_limit: FrameLimit,
    greeted: Option<Greeted>,
    replies: Vec<ServerMessage>,
}

impl Client {
    fn new(hub: Hub, socket: Socket) -> Self {
        let settings = &hub.settings;
        let mut chores = Chores::new();
        chores.after(HELLO_WITHIN, Chore::ExpectHello);
        chores.after(PING_EVERY, Chore::Ping);
        chores.when(hub.shutdown.clone().cancelled_owned(), Chore::Shutdown);
        Self {
            chores,
            heard: true,
            port: hub.dispatch.port(),
            sessions: Sessions::new(
                settings.max_sessions_per_connection as usize,
                settings.session_idle,
            ),
            reviews: None,
            visitor: Visitor::new(socket.address.0),
            rooms: None,
            frame_limit: FrameLimit::new(frame_limit::FRAMES, settings.rate_limits),
            greeted: None,
            replies: Vec::new(),
            socket,
            hub,
        }
    }

    async fn relay(&mut self) -> Result<std::convert::Infallible, Closing> {
        loop {
            tokio::select! {
                frame = self.socket.receive() => self.receive(frame?).await?,
                (key, event) = self.port.next() => self.pass_on(key, event),
                message = reviews::next(&mut self.reviews) => self.pass_on_review(message),
                message = rooms::next(&mut self.rooms) => self.replies.push(message),
                chore = self.chores.next() => self.attend_to(chore).await?,
            }
            self.flush().await?;
        }
    }

    async fn attend_to(&mut self, chore: Chore) -> Result<(), Closing> {
        match chore {
            Chore::ExpectHello if self.greeted.is_some() => Ok(()),
            Chore::ExpectHello => Err(Closing::Policy("no hello in 10 s")),
            Chore::Ping if !std::mem::take(&mut self.heard) => Err(Closing::Gone),
            Chore::Ping => {
                self.chores.after(PING_EVERY, Chore::Ping);
                self.sessions.expire(Time::now());
                self.socket.ping().await
            }
            Chore::CheckAccess => self.check_access(),
            Chore::Shutdown => Err(Closing::Shutdown),
        }
    }

    /// Takes in any change to a player token, and arranges to hear of the next.
    fn check_access(&mut self) -> Result<(), Closing> {
        let Some(greeted) = &mut self.greeted else { return Ok(()) };
        let Some(player) = greeted.access.player() else { return Ok(()) };
        let changed = self.hub.registry.next_change(Bearer::Player(player));
        let good_for = greeted.access.recheck(&self.hub.registry.directory(), Time::now());
        if let (Some(reviews), Ok(caller)) = (&mut self.reviews, greeted.access.caller()) {
            reviews.set_caller(caller.clone());
        }
        let good_for = good_for.map_err(|denial| {
            let error = ErrorMessage::new(ErrorCode::Unauthorized, denial.to_string());
            self.sessions.fail_all(&error, &mut self.port, &mut self.replies);
            if let Some(reviews) = &mut self.reviews {
                reviews.fail_all(&error);
                self.replies.extend(std::iter::from_fn(|| reviews.try_next()));
            }
            self.replies.push(ServerMessage::Error(error));
            Closing::Policy("the token no longer works")
        })?;
        self.chores.when(timeout(good_for, changed), Chore::CheckAccess);
        Ok(())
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
        // Taken, so that an idle socket keeps no room for its largest burst.
        let replies = std::mem::take(&mut self.replies);
        self.socket.send(replies.into_iter().map(|reply| reply.to_json())).await
    }

    /// Ends every search, and says what is left to say.
    async fn leave(&mut self, closing: Closing) {
        self.sessions.abort_all(&mut self.port);
        (self.reviews, self.rooms) = (None, None);
        if closing != Closing::Gone {
            self.flush().await.ok();
        }
        self.socket.close(closing).await;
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
        self.heard = true;
        let speed = self.frame_limit.count(Time::now());
        if speed == FrameSpeed::Flood {
            return Err(Closing::Policy("too many frames"));
        }
        let dialect = self.greeted.as_ref().map_or(Dialect::V1, |greeted| greeted.dialect);
        match frame {
            Message::Text(text) => match ClientMessage::parse(&text, dialect) {
                Ok(message) if speed == FrameSpeed::TooFast => {
                    self.refuse(ErrorCode::RateLimited, frame_limit::FRAMES.text, Some(&message))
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

    /// What may wait for the store is boxed: its state would otherwise be part of every socket.
    async fn handle(&mut self, message: ClientMessage) -> Result<(), Closing> {
        match message {
            ClientMessage::Hello(hello) if self.greeted.is_none() => {
                return Box::pin(self.greet(&hello)).await;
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
            ClientMessage::Store(request) => Box::pin(self.use_store(request)).await,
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
        self.check_access()
    }
}
