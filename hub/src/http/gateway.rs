//! `/ws`: one task for each client's socket.

mod access;
mod analysis;
mod frame_limit;
mod long_frame;
mod pace;
mod reviews;
mod rooms;
mod sessions;
mod uploads;
mod welcome;

use std::time::Duration;

use axum::{extract::State, http::HeaderMap, response::Response};
use outpost_hub_core::{PlayerId, SearchEvent};
use outpost_protocol::client::{
    Analyze, ClientMessage, Dialect, EndReason, ErrorCode, ErrorMessage, Hello, MAX_FRAME_BYTES,
    PROTOCOL_VERSION, ReviewRun, ServerMessage, room,
};
use tokio::time::timeout;
use tungstenite::Message;

pub(super) use self::access::Access;
pub use self::sessions::Sessions;
use self::{
    analysis::SocketSearches,
    frame_limit::{FrameLimit, FrameSpeed},
    long_frame::{LONG_BYTES, LongFrame, ParsedFrame},
    pace::{FrameCosts, FrameKind},
    reviews::SocketReviews,
    rooms::SocketRooms,
    uploads::SocketUploads,
    welcome::Greeted,
};
use crate::{
    clock,
    http::{Hub, origin, upgrade::Upgrade},
    net::{Closing, HELLO_WITHIN, Socket, Wakeups},
    runtime::Mail,
};

const PING_EVERY: Duration = Duration::from_secs(30);

pub async fn open(State(hub): State<Hub>, headers: HeaderMap, upgrade: Upgrade) -> Response {
    let page = origin::of_page(&headers);
    upgrade.serve(hub, MAX_FRAME_BYTES, |hub, socket| async move {
        hub.metrics.clients.inc();
        let mut client = ClientConnection::new(hub.clone(), socket, page);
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
    EndPause,
    Shutdown,
}

struct ClientConnection {
    hub: Hub,
    socket: Socket,
    /// The origin of the page that opened it.
    page: Option<String>,
    wakeups: Wakeups<ClientWakeup>,
    /// Whether anything has come since the last ping.
    heard: bool,
    searches: SocketSearches,
    reviews: SocketReviews,
    uploads: SocketUploads,
    rooms: SocketRooms,
    frame_limit: FrameLimit,
    /// How fast the last frame came.
    speed: FrameSpeed,
    frame_costs: FrameCosts,
    /// The socket is read only while there are none.
    pauses: usize,
    long_frame: LongFrame,
    greeted: Option<Greeted>,
    replies: Vec<ServerMessage>,
}

impl ClientConnection {
    fn new(hub: Hub, socket: Socket, page: Option<String>) -> Self {
        let mut wakeups = Wakeups::new();
        wakeups.after(HELLO_WITHIN, ClientWakeup::ExpectHello);
        wakeups.after(PING_EVERY, ClientWakeup::Ping);
        wakeups.when(hub.shutdown.clone().cancelled_owned(), ClientWakeup::Shutdown);
        Self {
            wakeups,
            heard: true,
            searches: SocketSearches::new(&hub),
            reviews: SocketReviews::default(),
            uploads: SocketUploads::default(),
            rooms: SocketRooms::default(),
            frame_limit: FrameLimit::new(frame_limit::FRAMES, hub.settings.rate_limits),
            speed: FrameSpeed::Fine,
            frame_costs: FrameCosts::new(),
            pauses: 0,
            long_frame: LongFrame::default(),
            greeted: None,
            replies: Vec::new(),
            socket,
            page,
            hub,
        }
    }

    async fn relay(&mut self) -> Result<std::convert::Infallible, Closing> {
        loop {
            let reads =
                self.pauses == 0 && !self.long_frame.is_pending() && !self.uploads.is_full();
            tokio::select! {
                frame = self.socket.receive(), if reads => self.receive(frame?).await?,
                parsed = self.long_frame.next() => drop(self.take(parsed).await?),
                reply = self.uploads.next() => self.pass_on_upload(reply).await?,
                mail = self.searches.next() => self.pass_on(mail),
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
            ClientWakeup::EndPause => {
                self.pauses -= 1;
                Ok(())
            }
            ClientWakeup::Shutdown => Err(Closing::Shutdown),
        }
    }

    /// Takes in any change to a player token or a guest's block, and arranges to hear of the next.
    fn check_access(&mut self) -> Result<(), Closing> {
        let Some(greeted) = &mut self.greeted else { return Ok(()) };
        let Some(bearer) = greeted.access.bearer() else { return Ok(()) };
        let changed = self.hub.registry.next_change(bearer);
        let good_for = greeted.access.recheck(&self.hub.registry.directory(), self.page.as_deref());
        if let (Some(reviews), Ok(caller)) = (self.reviews.started(), greeted.access.caller()) {
            reviews.set_caller(caller.clone());
        }
        let good_for = good_for.map_err(|error| {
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
        while let Some(mail) = self.searches.try_next() {
            self.pass_on(mail);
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
        (self.reviews, self.rooms, self.uploads, self.long_frame) = Default::default();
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

    fn has_token(&self) -> bool {
        self.greeted.as_ref().is_some_and(|greeted| greeted.access.has_token())
    }

    /// Counts `bytes` against the address of a socket with no token, and gives how long to wait.
    fn pace(&self, bytes: usize) -> Result<Duration, Closing> {
        self.socket.pace(if self.has_token() { 0 } else { bytes })
    }

    /// Stops reading for as long as `bytes` call for.
    fn pause_for(&mut self, bytes: usize) -> Result<(), Closing> {
        let wait = self.pace(bytes)?;
        if !wait.is_zero() {
            self.pauses += 1;
            self.wakeups.after(wait, ClientWakeup::EndPause);
        }
        Ok(())
    }

    async fn receive(&mut self, frame: Message) -> Result<(), Closing> {
        self.heard = true;
        self.speed = self.frame_limit.count(clock::now());
        if self.speed == FrameSpeed::Flood {
            return Err(Closing::Policy("too many frames"));
        }
        let dialect = self.dialect();
        let bytes = self.socket.last_length();
        let kind = match frame {
            Message::Text(text) if text.len() > LONG_BYTES => {
                let (hub, wait) = (self.hub.clone(), self.pace(bytes)?);
                self.long_frame.begin(hub, self.socket.address, wait, text, dialect);
                return Ok(());
            }
            Message::Text(text) => self.take(long_frame::parse(&text, dialect)).await?,
            Message::Binary(_) => {
                self.refuse(ErrorCode::InvalidMessage, "frames must be text, not binary", None);
                FrameKind::Other
            }
            _ => FrameKind::Other,
        };
        let cost = self.frame_costs.of(kind, bytes);
        if cost > 0 && !self.has_token() {
            // Frames that arrived together would otherwise keep the thread until all are done.
            tokio::task::yield_now().await;
        }
        self.pause_for(cost)
    }

    /// Answers the last frame.
    async fn take(&mut self, parsed: ParsedFrame) -> Result<FrameKind, Closing> {
        match parsed {
            Ok(message) if self.speed == FrameSpeed::TooFast && !ends_work(&message) => {
                self.refuse(ErrorCode::RateLimited, frame_limit::FRAMES.text, Some(&message))
            }
            Ok(message) => return self.handle(message).await,
            Err(reply) => self.replies.push(*reply),
        }
        Ok(FrameKind::Other)
    }

    async fn handle(&mut self, message: ClientMessage) -> Result<FrameKind, Closing> {
        match message {
            ClientMessage::Hello(hello) if self.greeted.is_none() => {
                // It may wait for the store, and its state would otherwise be part of every socket.
                return Box::pin(self.greet(&hello)).await.map(|()| FrameKind::Granted);
            }
            _ if self.greeted.is_none() => {
                self.refuse(ErrorCode::HandshakeRequired, "send hello first", Some(&message))
            }
            ClientMessage::Hello(_) => {
                self.refuse(ErrorCode::InvalidMessage, "hello was already sent", None)
            }
            ClientMessage::Analyze(analyze) => return Ok(self.analyze(analyze)),
            ClientMessage::Stop { session_id } => {
                let stopped = self.searches.stop(session_id);
                self.replies.extend(stopped.err().map(ServerMessage::Error));
            }
            ClientMessage::Release { session_id } => self.searches.release(&session_id),
            ClientMessage::ReviewRun(run) => {
                self.start_review(run);
                return Ok(FrameKind::Costly);
            }
            ClientMessage::ReviewCancel { review_id } => {
                self.reviews.started().into_iter().for_each(|reviews| reviews.cancel(review_id))
            }
            ClientMessage::Store(request) => {
                let uploader = self.greeted.as_ref().and_then(Greeted::uploader);
                let (address, bytes) = (self.socket.address, self.socket.last_length());
                self.uploads.ask(&self.hub, address, (request, uploader), bytes);
                return Ok(FrameKind::Costly);
            }
            ClientMessage::Room(request) => return Ok(self.use_rooms(request)),
            ClientMessage::Ping { t } => self.replies.push(ServerMessage::Pong { t }),
            _ => self.refuse(
                ErrorCode::InvalidMessage,
                "this hub does not take that type of message",
                None,
            ),
        }
        Ok(FrameKind::Other)
    }

    fn dialect(&self) -> Dialect {
        self.greeted.as_ref().map_or(Dialect::V1, |greeted| greeted.dialect)
    }

    fn player(&self) -> Option<PlayerId> {
        self.greeted.as_ref()?.access.player()
    }

    fn analyze(&mut self, analyze: Analyze) -> FrameKind {
        let fair = self.rooms.check_fair_play(&self.hub, self.player());
        let (Some(greeted), address) = (&mut self.greeted, self.socket.address) else {
            return FrameKind::Other;
        };
        let started =
            fair.and_then(|()| self.searches.start(&self.hub, greeted, address, &analyze));
        let Err(error) = started else { return FrameKind::Granted };
        let error = error.ending(analyze.session_id, analyze.search_id);
        self.replies.push(ServerMessage::Error(error));
        FrameKind::Other
    }

    fn start_review(&mut self, run: ReviewRun) {
        let Some(greeted) = &self.greeted else { return };
        match self.rooms.check_fair_play(&self.hub, self.player()).and(greeted.access.caller()) {
            Ok(caller) => self.reviews.start(&self.hub, caller, run),
            Err(error) => self.replies.push(reviews::failed(run.review_id, error)),
        }
    }

    async fn pass_on_upload(&mut self, reply: Option<String>) -> Result<(), Closing> {
        let reply = reply.ok_or(Closing::Gone)?;
        self.pause_for(reply.len())?;
        self.socket.send([reply]).await
    }

    fn use_rooms(&mut self, request: room::Request) -> FrameKind {
        // A game has only so many moves, and its clock does not wait.
        let is_move = matches!(request, room::Request::Move { .. });
        let (token, dialect) = (self.player(), self.dialect());
        match self.rooms.ask(&self.hub, self.socket.address, token, dialect, request) {
            Ok(()) => self.replies.extend(std::iter::from_fn(|| self.rooms.try_next())),
            Err(error) => self.replies.push(ServerMessage::Error(error)),
        }
        if is_move { FrameKind::Other } else { FrameKind::Costly }
    }

    fn pass_on(&mut self, mail: Mail) {
        if matches!(&mail, Mail::Event(_, SearchEvent::Ended(Ok(outcome))) if outcome.reason == EndReason::Completed)
        {
            self.frame_limit.refund();
        }
        self.searches.hear(mail, &mut self.replies);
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
        if let Err(error) = access.check_page(&self.hub.registry.directory(), self.page.as_deref())
        {
            self.replies.push(ServerMessage::Error(error));
            return Err(Closing::Policy("the token is another site's"));
        }
        let (greeted, welcome) = Greeted::new(&self.hub, access, hello.dialect());
        self.searches.speak(greeted.dialect);
        self.greeted = Some(greeted);
        self.socket.lift_limit();
        self.replies.push(ServerMessage::Welcome(welcome));
        self.check_access()
    }
}

/// Such a message is obeyed however fast it comes, or the work would go on unwanted.
fn ends_work(message: &ClientMessage) -> bool {
    matches!(
        message,
        ClientMessage::Stop { .. }
            | ClientMessage::Release { .. }
            | ClientMessage::ReviewCancel { .. }
            | ClientMessage::Room(room::Request::Leave { .. })
    )
}
