//! `/ws`: one task for each client's socket.

mod access;
mod analysis;
mod frame_limit;
mod request;
mod reviews;
mod rooms;
mod sessions;
mod welcome;

use std::time::Duration;

use axum::{extract::State, response::Response};
use outpost_hub_core::{PlayerId, SearchEvent, SearchKey};
use outpost_protocol::client::{
    Analyze, ClientMessage, Dialect, EndReason, ErrorCode, ErrorMessage, Hello, MAX_FRAME_BYTES,
    PROTOCOL_VERSION, ReviewRun, ServerMessage, room, store,
};
use tokio::time::timeout;
use tungstenite::Message;

pub use self::sessions::Sessions;
use self::{
    access::Access,
    analysis::SocketSearches,
    frame_limit::{FrameLimit, FrameSpeed},
    reviews::SocketReviews,
    rooms::SocketRooms,
    welcome::Greeted,
};
use crate::{
    clock,
    http::{Hub, upgrade::Upgrade},
    net::{Closing, HELLO_WITHIN, Socket, Wakeups},
    registry::Bearer,
    uploads::UploadClient,
};

const PING_EVERY: Duration = Duration::from_secs(30);

pub async fn open(State(hub): State<Hub>, upgrade: Upgrade) -> Response {
    upgrade.serve(hub, MAX_FRAME_BYTES, |hub, socket| async move {
        hub.metrics.clients.inc();
        let mut client = ClientConnection::new(hub.clone(), socket);
        let Err(closing) = client.relay().await;
        hub.metrics.clients.dec();
        client.leave(closing).await;
    })
}

#[derive(Debug, Clone, Copy)]
enum ClientWakeup {
    ExpectHello,
    Ping,
    /// The token may have changed or run out.
    CheckAccess,
    Shutdown,
}

struct ClientConnection {
    hub: Hub,
    socket: Socket,
    wakeups: Wakeups<ClientWakeup>,
    /// Whether anything has come since the last ping.
    heard: bool,
    searches: SocketSearches,
    reviews: SocketReviews,
    uploads: UploadClient,
    rooms: SocketRooms,
    frame_limit: FrameLimit,
    greeted: Option<Greeted>,
    replies: Vec<ServerMessage>,
}

impl ClientConnection {
    fn new(hub: Hub, socket: Socket) -> Self {
        let mut wakeups = Wakeups::new();
        wakeups.after(HELLO_WITHIN, ClientWakeup::ExpectHello);
        wakeups.after(PING_EVERY, ClientWakeup::Ping);
        wakeups.when(hub.shutdown.clone().cancelled_owned(), ClientWakeup::Shutdown);
        Self {
            wakeups,
            heard: true,
            searches: SocketSearches::new(&hub),
            reviews: SocketReviews::default(),
            uploads: UploadClient::new(socket.address.0),
            rooms: SocketRooms::default(),
            frame_limit: FrameLimit::new(frame_limit::FRAMES, hub.settings.rate_limits),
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
                (key, event) = self.searches.next() => self.pass_on(key, event),
                message = self.reviews.next() => self.pass_on_review(message),
                message = self.rooms.next() => self.replies.push(message),
                wakeup = self.wakeups.next() => self.on_wakeup(wakeup).await?,
            }
            self.flush().await?;
        }
    }

    async fn on_wakeup(&mut self, wakeup: ClientWakeup) -> Result<(), Closing> {
        match wakeup {
            ClientWakeup::ExpectHello if self.greeted.is_some() => Ok(()),
            ClientWakeup::ExpectHello => Err(Closing::Policy("no hello in 10 s")),
            ClientWakeup::Ping if !std::mem::take(&mut self.heard) => Err(Closing::Gone),
            ClientWakeup::Ping => {
                self.wakeups.after(PING_EVERY, ClientWakeup::Ping);
                self.searches.expire_sessions();
                self.socket.ping().await
            }
            ClientWakeup::CheckAccess => self.check_access(),
            ClientWakeup::Shutdown => Err(Closing::Shutdown),
        }
    }

    /// Takes in any change to a player token, and arranges to hear of the next.
    fn check_access(&mut self) -> Result<(), Closing> {
        let Some(greeted) = &mut self.greeted else { return Ok(()) };
        let Some(player) = greeted.access.player() else { return Ok(()) };
        let changed = self.hub.registry.next_change(Bearer::Player(player));
        let good_for = greeted.access.recheck(&self.hub.registry.directory(), clock::now());
        if let (Some(reviews), Ok(caller)) = (self.reviews.started(), greeted.access.caller()) {
            reviews.set_caller(caller.clone());
        }
        let good_for = good_for.map_err(|denial| {
            let error = ErrorMessage::new(ErrorCode::Unauthorized, denial.to_string());
            self.searches.fail_all(&error, &mut self.replies);
            if let Some(reviews) = self.reviews.started() {
                reviews.fail_all(&error);
                self.replies.extend(std::iter::from_fn(|| reviews.try_next()));
            }
            self.replies.push(ServerMessage::Error(error));
            Closing::Policy("the token no longer works")
        })?;
        self.wakeups.when(timeout(good_for, changed), ClientWakeup::CheckAccess);
        Ok(())
    }

    async fn flush(&mut self) -> Result<(), Closing> {
        while let Some((key, event)) = self.searches.try_next() {
            self.pass_on(key, event);
        }
        while let Some(message) = self.reviews.try_next() {
            self.pass_on_review(message);
        }
        self.replies.extend(self.rooms.try_next());
        if self.replies.is_empty() {
            return Ok(());
        }
        // Taken, so that an idle socket keeps no room for its largest burst.
        let replies = std::mem::take(&mut self.replies);
        self.socket.send(replies.into_iter().map(|reply| reply.to_json())).await
    }

    /// Ends every search, and says what is left to say.
    async fn leave(&mut self, closing: Closing) {
        self.searches.abort_all();
        (self.reviews, self.rooms) = Default::default();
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
        let speed = self.frame_limit.count(clock::now());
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
            ClientMessage::Stop { session_id } => {
                let stopped = self.searches.stop(session_id);
                self.replies.extend(stopped.err().map(ServerMessage::Error));
            }
            ClientMessage::Release { session_id } => self.searches.release(&session_id),
            ClientMessage::ReviewRun(run) => self.start_review(run),
            ClientMessage::ReviewCancel { review_id } => {
                self.reviews.started().into_iter().for_each(|reviews| reviews.cancel(review_id))
            }
            ClientMessage::Store(request) => Box::pin(self.use_uploads(request)).await,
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

    fn player(&self) -> Option<PlayerId> {
        self.greeted.as_ref()?.access.player()
    }

    fn analyze(&mut self, analyze: Analyze) {
        let fair = self.rooms.check_fair_play(&self.hub, self.player());
        let (Some(greeted), address) = (&mut self.greeted, self.socket.address) else { return };
        let started =
            fair.and_then(|()| self.searches.start(&self.hub, greeted, address, &analyze));
        if let Err(error) = started {
            let error = error.ending(analyze.session_id, analyze.search_id);
            self.replies.push(ServerMessage::Error(error));
        }
    }

    fn start_review(&mut self, run: ReviewRun) {
        let Some(greeted) = &self.greeted else { return };
        match self.rooms.check_fair_play(&self.hub, self.player()).and(greeted.access.caller()) {
            Ok(caller) => self.reviews.start(&self.hub.dispatch, caller, run),
            Err(error) => self.replies.push(reviews::failed(run.review_id, error)),
        }
    }

    async fn use_uploads(&mut self, request: store::Request) {
        let uploader = self.greeted.as_ref().and_then(Greeted::uploader);
        let reply = self.hub.uploads.answer(request, &mut self.uploads, uploader).await;
        self.replies.push(reply);
    }

    fn use_rooms(&mut self, request: room::Request) {
        let token = self.player();
        match self.rooms.ask(&self.hub, self.socket.address, token, request) {
            Ok(()) => self.replies.extend(std::iter::from_fn(|| self.rooms.try_next())),
            Err(error) => self.replies.push(ServerMessage::Error(error)),
        }
    }

    fn pass_on(&mut self, key: SearchKey, event: SearchEvent) {
        if matches!(&event, SearchEvent::Ended(Ok(outcome)) if outcome.reason == EndReason::Completed)
        {
            self.frame_limit.refund();
        }
        self.searches.hear(key, event, &mut self.replies);
    }

    fn pass_on_review(&mut self, message: ServerMessage) {
        if matches!(&message, ServerMessage::ReviewDone(done) if done.review.is_some()) {
            self.frame_limit.refund();
        }
        self.replies.push(message);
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
        let (greeted, welcome) = Greeted::new(&self.hub, access, hello.dialect());
        self.searches.speak(greeted.dialect);
        self.greeted = Some(greeted);
        self.replies.push(ServerMessage::Welcome(welcome));
        self.check_access()
    }
}
