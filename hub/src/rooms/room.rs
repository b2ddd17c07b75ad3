//! One room: who is in it, and what each of them may do.

use std::time::Duration;

use outpost_hub_core::{PlayerId, Time};
use outpost_protocol::{
    Game, RoomId, STANDARD_FEN, Secret, TokenHash, Uci,
    client::{
        Dialect,
        room::{
            DrawAction, ErrorCode, Nick, Player, Players, Reason, Role, State, Status, TimeControl,
        },
    },
    rated::LiveGame,
    review::Side,
    shakmaty::{Color, Position},
};
use serde::{Deserialize, Serialize};

use super::{ending::RoomEnding, game_clock::RoomClock, pairing::Pairing};
use crate::config::RoomSettings;
use crate::store::RatedEnding;

/// Until both have moved, no time runs and either may call the game off.
const OPENING_PLIES: usize = 2;

/// How long the players of a rated game have to come, and for each of the first two moves.
const RATED_OPENING: Duration = Duration::from_mins(1);

/// The player tokens remembered for one seat.
const MAX_TOKENS: usize = 8;

/// A socket, of any hub.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MemberId(pub u64);

pub(super) type Declined = (ErrorCode, &'static str);

#[derive(Debug, Clone, Copy)]
pub(super) enum PlayerAction {
    Move(Uci),
    Draw(DrawAction),
    Resign,
    Abort,
    Claim,
    Rematch { wanted: bool },
    Allow { evaluation: bool },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct PlayerSeat {
    nick: Nick,
    secret_hash: [u8; 32],
    /// The player tokens of the sockets that have held it, which get no analysis meanwhile.
    tokens: Vec<PlayerId>,
    #[serde(default)]
    allows_evaluation: bool,
    #[serde(skip)]
    holder: Option<MemberId>,
    #[serde(skip)]
    away_since: Time,
}

/// It is stored as JSON, without who is connected.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Room {
    pub id: RoomId,
    white: Option<PlayerSeat>,
    black: Option<PlayerSeat>,
    game: Game,
    clock: Option<RoomClock>,
    draw_offer: Option<Side>,
    ending: Option<RoomEnding>,
    /// When it was opened, began, last had a move, or ended.
    changed_at: Time,
    #[serde(default)]
    earlier_games: u32,
    /// Whether a game goes on while both players are away.
    #[serde(default)]
    outlasts_absence: bool,
    /// Who alone may play, if the game is rated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pairing: Option<Pairing>,
    /// Whether the store has the rated game's ending. Until then the room must not close.
    #[serde(skip)]
    pub is_counted: bool,
    #[serde(skip)]
    rematch_offer: Option<Side>,
    #[serde(skip)]
    spectators: Vec<MemberId>,
    /// Whether members have been told that the game can be claimed.
    #[serde(skip)]
    claim_announced: bool,
}

impl Room {
    /// Version 1 says that a game which both players leave is abandoned, with a clock or without.
    /// That holds for rooms that its clients open.
    pub fn new(id: RoomId, control: Option<TimeControl>, dialect: Dialect, now: Time) -> Self {
        Self {
            id,
            white: None,
            black: None,
            game: Game::default(),
            clock: control.map(RoomClock::new),
            draw_offer: None,
            ending: None,
            changed_at: now,
            earlier_games: 0,
            outlasts_absence: control.is_none() && dialect == Dialect::Extended,
            pairing: None,
            is_counted: false,
            rematch_offer: None,
            spectators: Vec::new(),
            claim_announced: false,
        }
    }

    pub fn rated(id: RoomId, pairing: Pairing, now: Time) -> Self {
        let room = Self::new(id, Some(pairing.clock), Dialect::Extended, now);
        // Otherwise a player who is losing could wait for the other to leave, and then leave too.
        Self { pairing: Some(pairing), outlasts_absence: true, ..room }
    }

    pub fn rated_ending(&self) -> Option<RatedEnding> {
        Some(self.pairing.as_ref()?.ending(&self.game, self.ending?.result, self.changed_at))
    }

    /// Takes up a stored game as if no time had passed since its last move.
    pub fn resume(&mut self, now: Time) {
        self.seats_mut().for_each(|seat| seat.away_since = now);
        if self.ending.is_none() {
            self.changed_at = now;
            self.run_clock(now);
        }
    }

    pub fn status(&self) -> Status {
        match (&self.ending, &self.white, &self.black) {
            (Some(_), ..) => Status::Finished,
            (None, Some(_), Some(_)) => Status::Playing,
            _ => Status::Waiting,
        }
    }

    /// When it ended, if nothing keeps it from being closed.
    pub fn finished_at(&self) -> Option<Time> {
        self.ending.filter(|_| self.pairing.is_none() || self.is_counted).map(|_| self.changed_at)
    }

    fn seat(&self, color: Color) -> Option<&PlayerSeat> {
        color.fold_wb(&self.white, &self.black).as_ref()
    }

    fn seats(&self) -> impl Iterator<Item = &PlayerSeat> {
        self.white.iter().chain(&self.black)
    }

    fn seats_mut(&mut self) -> impl Iterator<Item = &mut PlayerSeat> {
        self.white.iter_mut().chain(&mut self.black)
    }

    pub fn color_of(&self, member: MemberId) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&color| self.seat(color).is_some_and(|seat| seat.holder == Some(member)))
    }

    pub fn members(&self) -> impl Iterator<Item = MemberId> {
        self.seats().filter_map(|seat| seat.holder).chain(self.spectators.iter().copied())
    }

    pub fn tokens(&self) -> impl Iterator<Item = PlayerId> {
        self.seats().flat_map(|seat| seat.tokens.iter().copied())
    }

    /// The seat that the holder of `token` may take without its secret.
    pub fn seat_for(&self, token: Option<PlayerId>) -> Option<Color> {
        match &self.pairing {
            _ if self.ending.is_some() => None,
            Some(pairing) => pairing.color_of(token?),
            None => Color::ALL.into_iter().find(|&color| self.seat(color).is_none()),
        }
    }

    pub fn seat_with(&self, secret: &Secret) -> Option<Color> {
        let opens = |seat: &PlayerSeat| TokenHash::from(seat.secret_hash) == secret.hash();
        Color::ALL.into_iter().find(|&color| self.seat(color).is_some_and(opens))
    }

    pub fn spectators(&self) -> usize {
        self.spectators.len()
    }

    /// Gives a seat to whoever holds `secret`, in place of any earlier secret.
    pub fn reserve(&mut self, color: Color, nick: Nick, secret: &Secret, now: Time) {
        let mut secret_hash = [0; 32];
        secret_hash.copy_from_slice(secret.hash().as_ref());
        if let Some(seat) = color.fold_wb(&mut self.white, &mut self.black) {
            seat.secret_hash = secret_hash;
            return;
        }
        let seat = PlayerSeat {
            nick: self.pairing.as_ref().and_then(|it| it.entrant(color).nick()).unwrap_or(nick),
            secret_hash,
            tokens: Vec::new(),
            allows_evaluation: false,
            holder: None,
            away_since: now,
        };
        *color.fold_wb(&mut self.white, &mut self.black) = Some(seat);
        // An absence counts only from the start of the game.
        self.seats_mut().for_each(|seat| seat.away_since = now);
        self.changed_at = now;
    }

    /// Puts `member` in a reserved seat. Whoever held it stays to watch.
    pub fn sit(&mut self, member: MemberId, color: Color, token: Option<PlayerId>, now: Time) {
        self.leave(member, now);
        if let Some(seat) = color.fold_wb(&mut self.white, &mut self.black) {
            self.spectators.extend(seat.holder.replace(member));
            seat.tokens
                .extend(token.filter(|token| {
                    seat.tokens.len() < MAX_TOKENS && !seat.tokens.contains(token)
                }));
        }
    }

    /// The last spectator to come, if there are more than `max`.
    pub fn spectator_beyond(&self, max: usize) -> Option<MemberId> {
        self.spectators.get(max..)?.last().copied()
    }

    pub fn watch(&mut self, member: MemberId) {
        self.spectators.push(member);
    }

    pub fn leave(&mut self, member: MemberId, now: Time) {
        self.spectators.retain(|&spectator| spectator != member);
        if self.color_of(member).is_some() {
            self.rematch_offer = None;
        }
        for seat in self.seats_mut().filter(|seat| seat.holder == Some(member)) {
            (seat.holder, seat.away_since) = (None, now);
        }
    }

    /// Does what a player asks; false if that changes nothing. Call `advance` first.
    pub fn act(
        &mut self,
        member: MemberId,
        act: PlayerAction,
        limits: &RoomSettings,
        now: Time,
    ) -> Result<bool, Declined> {
        let color = self
            .color_of(member)
            .ok_or((ErrorCode::NotAPlayer, "you hold no seat in this room"))?;
        let opening = self.game.moves().len() < OPENING_PLIES;
        match (self.status(), act) {
            (_, PlayerAction::Rematch { wanted }) => {
                return self.discuss_rematch(color, wanted, now);
            }
            (_, PlayerAction::Allow { evaluation }) => {
                color
                    .fold_wb(&mut self.white, &mut self.black)
                    .iter_mut()
                    .for_each(|seat| seat.allows_evaluation = evaluation);
            }
            (Status::Finished, _) => return Err((ErrorCode::BadState, "the game is over")),
            (_, PlayerAction::Abort) if opening => self.end(RoomEnding::void(Reason::Abort), now),
            (_, PlayerAction::Abort) => {
                return Err((ErrorCode::BadState, "both players have moved"));
            }
            (Status::Waiting, _) => return Err((ErrorCode::BadState, "the game has not begun")),
            (_, PlayerAction::Move(uci)) => self.play(color, uci, now)?,
            (_, PlayerAction::Draw(action)) => {
                return Ok(self.discuss_draw(color.into(), action, now));
            }
            (_, PlayerAction::Resign) => self.end(RoomEnding::won(!color, Reason::Resign), now),
            (_, PlayerAction::Claim) if self.claimable_at(limits).is_none_or(|at| now < at) => {
                return Err((ErrorCode::BadState, "your opponent has not been away long enough"));
            }
            (_, PlayerAction::Claim) if opening => {
                self.end(RoomEnding::void(Reason::Abandoned), now)
            }
            (_, PlayerAction::Claim) => self.end(RoomEnding::won(color, Reason::Abandoned), now),
        }
        Ok(true)
    }

    fn play(&mut self, color: Color, uci: Uci, now: Time) -> Result<(), Declined> {
        if self.game.position().turn() != color {
            return Err((ErrorCode::NotYourTurn, "it is your opponent's move"));
        }
        self.game.play(uci).or(Err((ErrorCode::IllegalMove, "that move is illegal")))?;
        (self.draw_offer, self.changed_at) = (None, now);
        self.run_clock(now);
        if let Some(ending) = RoomEnding::on_the_board(&self.game) {
            self.end(ending, now);
        }
        Ok(())
    }

    fn run_clock(&mut self, now: Time) {
        if let Some(clock) =
            self.clock.as_mut().filter(|_| self.game.moves().len() >= OPENING_PLIES)
        {
            clock.press(self.game.position().turn(), now);
        }
    }

    fn discuss_draw(&mut self, side: Side, action: DrawAction, now: Time) -> bool {
        match (action, self.draw_offer) {
            (DrawAction::Offer | DrawAction::Accept, Some(offerer)) if offerer != side => {
                self.end(RoomEnding::drawn(Reason::Agreement), now);
            }
            (DrawAction::Offer, None) => self.draw_offer = Some(side),
            (DrawAction::Decline, Some(_)) => self.draw_offer = None,
            _ => return false,
        }
        true
    }

    fn discuss_rematch(&mut self, color: Color, wanted: bool, now: Time) -> Result<bool, Declined> {
        if !wanted {
            return Ok(self.rematch_offer.take().is_some());
        }
        if self.ending.is_none() {
            return Err((ErrorCode::BadState, "the game is not over"));
        }
        if self.pairing.is_some() {
            return Err((ErrorCode::BadState, "a rated game has no rematch; send a challenge"));
        }
        if self.seat(!color).is_none_or(|seat| seat.holder.is_none()) {
            return Err((ErrorCode::BadState, "your opponent has left"));
        }
        match self.rematch_offer.replace(color.into()) {
            Some(offerer) if offerer == Side::from(color) => return Ok(false),
            Some(_) => self.restart(now),
            None => {}
        }
        Ok(true)
    }

    /// Each player keeps their secret, and has the other colour.
    fn restart(&mut self, now: Time) {
        std::mem::swap(&mut self.white, &mut self.black);
        self.game = Game::default();
        self.clock = self.clock.map(|clock| clock.rewound());
        self.earlier_games = self.earlier_games.saturating_add(1);
        (self.ending, self.rematch_offer, self.changed_at) = (None, None, now);
    }

    fn end(&mut self, mut ending: RoomEnding, at: Time) {
        if self.pairing.is_some()
            && self.game.moves().len() < OPENING_PLIES
            && ending.result.is_some()
        {
            ending = RoomEnding::void(Reason::Abort);
        }
        self.clock.iter_mut().for_each(|clock| clock.stop(at));
        (self.ending, self.draw_offer, self.changed_at) = (Some(ending), None, at);
    }

    fn absences(&self) -> Vec<Time> {
        self.seats().filter(|seat| seat.holder.is_none()).map(|seat| seat.away_since).collect()
    }

    fn claimable_at(&self, limits: &RoomSettings) -> Option<Time> {
        match self.absences()[..] {
            [since] if self.status() == Status::Playing => Some(since + limits.away),
            _ => None,
        }
    }

    /// The first ending that time alone will bring.
    fn deadline(&self, limits: &RoomSettings) -> Option<(Time, RoomEnding)> {
        let abandoned = |at| (at, RoomEnding::void(Reason::Abandoned));
        match self.status() {
            Status::Finished => None,
            // Neither player can seek another game meanwhile.
            _ if self.pairing.is_some() && self.game.moves().len() < OPENING_PLIES => {
                Some(abandoned(self.changed_at + RATED_OPENING))
            }
            Status::Waiting => Some(abandoned(self.changed_at + limits.waiting)),
            Status::Playing => {
                let flag = self.clock.and_then(|clock| clock.flag());
                let flag = flag.map(|(color, at)| (at, RoomEnding::on_time(&self.game, color)));
                let deserted = match self.absences()[..] {
                    [white, black] if !self.outlasts_absence => {
                        Some(abandoned(white.max(black) + limits.away))
                    }
                    _ => None,
                };
                let idle = self.pairing.is_none().then(|| abandoned(self.changed_at + limits.idle));
                [flag, deserted, idle].into_iter().flatten().min_by_key(|&(at, _)| at)
            }
        }
    }

    /// Lets time pass; true if members should be told.
    pub fn advance(&mut self, limits: &RoomSettings, now: Time) -> bool {
        if let Some((at, ending)) = self.deadline(limits).filter(|&(at, _)| at <= now) {
            self.end(ending, at);
            return true;
        }
        let claimable = self.claimable_at(limits).is_some_and(|at| at <= now);
        !std::mem::replace(&mut self.claim_announced, claimable) && claimable
    }

    pub fn state(&self, member: MemberId, limits: &RoomSettings, now: Time) -> State {
        let player = |color| {
            let seat = self.seat(color)?;
            let player = Player::builder()
                .nick(seat.nick.clone())
                .connected(seat.holder.is_some())
                .maybe_rating(self.pairing.as_ref().map(|pairing| pairing.entrant(color).rating))
                .maybe_allows_evaluation(seat.allows_evaluation.then_some(true));
            Some(player.build())
        };
        State::builder()
            .room_id(self.id.clone())
            .status(self.status())
            .players(Players { white: player(Color::White), black: player(Color::Black) })
            .you(
                self.color_of(member)
                    .map_or(Role::Spectator, |color| color.fold_wb(Role::White, Role::Black)),
            )
            .spectators(self.spectators.len() as u64)
            .start_fen(STANDARD_FEN.to_owned())
            .fen(self.game.fen())
            .moves(self.game.uci_moves())
            .maybe_clock(self.clock.map(|clock| clock.read(now)))
            .maybe_draw_offer(self.draw_offer)
            .maybe_claimable_at(self.claimable_at(limits).map(|at| at.0))
            .server_time(now.0)
            .maybe_result(self.ending.and_then(|ending| ending.result))
            .maybe_reason(self.ending.map(|ending| ending.reason))
            .maybe_rematch_offer(self.rematch_offer)
            .maybe_earlier_games((self.earlier_games > 0).then_some(self.earlier_games))
            .maybe_rated(self.pairing.is_some().then_some(true))
            .build()
    }

    /// For an overview; none unless its game is in progress.
    pub fn live(&self) -> Option<LiveGame> {
        let (white, black) = (self.white.as_ref()?, self.black.as_ref()?);
        let game = LiveGame::builder()
            .room_id(self.id.to_string())
            .white(white.nick.to_string())
            .black(black.nick.to_string())
            .moves(self.game.uci_moves())
            .allows_evaluation(white.allows_evaluation && black.allows_evaluation);
        self.ending.is_none().then(|| game.build())
    }
}
