use std::time::Duration;

use outpost_hub_core::{GuestId, PlayerId, Time};
use outpost_protocol::{
    Game, RoomId, Secret,
    client::{
        Dialect,
        room::{
            ColorChoice, DrawAction, ErrorCode, GameResult, Nick, Reason, Request, Role, State,
            Status, TimeControl,
        },
    },
    review::Side,
    shakmaty::{Color, Position},
};
use proptest::{prelude::*, test_runner::RngSeed};

mod hubs;

use super::{Lobby, MemberId, RoomUser, ending::RoomEnding};
use crate::config::RoomSettings;

const WHITE: MemberId = MemberId(0);
const BLACK: MemberId = MemberId(1);
const WATCHER: MemberId = MemberId(2);
const GUEST: RoomUser = RoomUser { address: None, token: None, dialect: Dialect::V1 };
const BLITZ: TimeControl = TimeControl { initial_ms: 15_000, increment_ms: 2000 };

const LIMITS: RoomSettings = RoomSettings {
    max_rooms: 3,
    max_spectators: 1,
    max_new_per_address: 2,
    away: Duration::from_secs(60),
    waiting: Duration::from_mins(15),
    idle: Duration::from_hours(2),
    finished: Duration::from_mins(10),
};

fn nick() -> Nick {
    "Ann".to_owned().try_into().unwrap()
}

fn token() -> PlayerId {
    "aaaaaaaa".parse().unwrap()
}

/// One room, as its watcher sees it.
struct WatchedRoom {
    lobby: Lobby,
    id: RoomId,
    secrets: Vec<Secret>,
    now: Time,
    seen: Option<State>,
}

impl WatchedRoom {
    fn waiting(clock: Option<TimeControl>) -> Self {
        Self::opened_in(Dialect::V1, clock)
    }

    fn opened_in(dialect: Dialect, clock: Option<TimeControl>) -> Self {
        let now = Time(1_800_000_000_000);
        let mut lobby = Lobby::new(LIMITS);
        let create = Request::Create { nick: nick(), color: ColorChoice::White, clock };
        let seat = lobby
            .ask(WHITE, create, RoomUser { address: None, token: Some(token()), dialect }, now)
            .unwrap()
            .unwrap();
        let mut watched =
            Self { lobby, id: seat.room_id, secrets: vec![seat.player_token], now, seen: None };
        watched.ask(WATCHER, |room_id| Request::Join { room_id, nick: None }).unwrap();
        watched
    }

    fn playing(clock: Option<TimeControl>, moves: &str) -> Self {
        let mut watched = Self::waiting(clock);
        watched.ask(BLACK, |room_id| Request::Join { room_id, nick: Some(nick()) }).unwrap();
        moves.split_whitespace().for_each(|uci| watched.play(uci).unwrap());
        watched
    }

    fn ask(
        &mut self,
        member: MemberId,
        request: impl FnOnce(RoomId) -> Request,
    ) -> Result<(), ErrorCode> {
        let seat = self
            .lobby
            .ask(member, request(self.id.clone()), GUEST, self.now)
            .map_err(|error| error.code)?;
        self.secrets.extend(seat.map(|seat| seat.player_token));
        Ok(())
    }

    fn play(&mut self, uci: &str) -> Result<(), ErrorCode> {
        let mover = MemberId(self.state().moves.len() as u64 % 2);
        self.ask(mover, |room_id| Request::Move { room_id, uci: uci.parse().unwrap() })
    }

    fn attach(&mut self, member: MemberId, seat: usize) -> Result<(), ErrorCode> {
        let player_token = self.secrets[seat].clone();
        self.ask(member, |room_id| Request::Attach { room_id, player_token })
    }

    fn pass(&mut self, ms: u64) {
        self.now = Time(self.now.0 + ms);
        self.lobby.rooms.tick(self.now);
    }

    fn news(&mut self) -> Option<State> {
        let news = self
            .lobby
            .rooms
            .take_states()
            .into_iter()
            .rfind(|(member, _)| *member == WATCHER)
            .map(|(_, state)| state);
        news.inspect(|state| self.seen = Some(state.clone()))
    }

    fn state(&mut self) -> State {
        self.news();
        self.seen.clone().unwrap()
    }

    fn ending(&mut self) -> (Option<Reason>, Option<GameResult>) {
        (self.state().reason, self.state().result)
    }
}

#[test]
fn the_board_ends_games() {
    let stalemate = "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6";
    let cases = [
        ("f2f3 e7e5 g2g4 d8h4", Reason::Checkmate, GameResult::BlackWins),
        (stalemate, Reason::Stalemate, GameResult::Draw),
        (&"g1f3 g8f6 f3g1 f6g8 ".repeat(2), Reason::Draw, GameResult::Draw),
    ];
    for (moves, reason, result) in cases {
        assert_eq!(WatchedRoom::playing(None, moves).ending(), (Some(reason), Some(result)));
    }
    let after = |fen, uci: &str| {
        RoomEnding::on_the_board(&Game::new(fen, &[uci.parse().unwrap()], false).unwrap())
    };
    let fifty = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80";
    assert_eq!(after(fifty, "a1a2"), Some(RoomEnding::drawn(Reason::Draw)));
    assert_eq!(after(fifty, "a1a8"), Some(RoomEnding::won(Color::White, Reason::Checkmate)));
    assert_eq!(
        after("4k3/8/8/8/8/8/3p4/4KN2 w - - 0 1", "e1d2"),
        Some(RoomEnding::drawn(Reason::Draw))
    );
}

#[test]
fn a_flag_is_a_draw_against_too_little() {
    for (men, wins) in [
        ("4K3", false),
        ("4KN2", false),
        ("B1B1K3", false),
        ("BB2K3", true),
        ("NN2K3", true),
        ("R3K3", true),
    ] {
        let game = Game::new(&format!("6k1/pp6/8/8/8/8/8/{men} b - - 0 1"), &[], false).unwrap();
        let result = if wins { GameResult::WhiteWins } else { GameResult::Draw };
        assert_eq!(RoomEnding::on_time(&game, Color::Black).result, Some(result), "{men}");
    }
}

#[test]
fn each_refusal_has_its_code() {
    let mut watched = WatchedRoom::waiting(None);
    assert_eq!(watched.play("e2e4"), Err(ErrorCode::BadState));
    let mut watched = WatchedRoom::playing(None, "");
    let e4 = |room_id| Request::Move { room_id, uci: "e2e4".parse().unwrap() };
    assert_eq!(watched.ask(BLACK, e4), Err(ErrorCode::NotYourTurn));
    assert_eq!(watched.ask(WATCHER, e4), Err(ErrorCode::NotAPlayer));
    assert_eq!(watched.play("e2e5"), Err(ErrorCode::IllegalMove));
    assert_eq!(
        watched.ask(MemberId(3), |room_id| Request::Join { room_id, nick: Some(nick()) }),
        Err(ErrorCode::RoomFull)
    );
    watched.secrets.push(Secret::new("a guess"));
    assert_eq!(watched.attach(WATCHER, 2), Err(ErrorCode::BadToken));
    ["e2e4", "e7e5"].into_iter().for_each(|uci| watched.play(uci).unwrap());
    assert_eq!(watched.ask(WHITE, |room_id| Request::Abort { room_id }), Err(ErrorCode::BadState));
    watched.ask(WHITE, |room_id| Request::Resign { room_id }).unwrap();
    watched.pass(600_000);
    assert_eq!(watched.attach(WHITE, 0), Err(ErrorCode::RoomNotFound));
}

#[test]
fn draw_offers_cross_lapse_and_are_silent_when_nothing_changes() {
    let mut watched = WatchedRoom::playing(None, "e2e4");
    let draw = |watched: &mut WatchedRoom, member, action| {
        watched.state();
        watched.ask(member, |room_id| Request::Draw { room_id, action }).unwrap();
        watched.news().map(|state| state.draw_offer)
    };
    assert_eq!(draw(&mut watched, BLACK, DrawAction::Accept), None);
    assert_eq!(draw(&mut watched, WHITE, DrawAction::Offer), Some(Some(Side::White)));
    assert_eq!(draw(&mut watched, WHITE, DrawAction::Accept), None);
    assert_eq!(draw(&mut watched, WHITE, DrawAction::Decline), Some(None));
    draw(&mut watched, WHITE, DrawAction::Offer);
    watched.play("e7e5").unwrap();
    assert_eq!(draw(&mut watched, BLACK, DrawAction::Offer), Some(Some(Side::Black)));
    draw(&mut watched, WHITE, DrawAction::Offer);
    assert_eq!(watched.ending(), (Some(Reason::Agreement), Some(GameResult::Draw)));
}

#[test]
fn an_absent_player_can_be_claimed_against_after_a_minute() {
    for (moves, result) in [("e2e4", None), ("e2e4 e7e5", Some(GameResult::WhiteWins))] {
        let mut watched = WatchedRoom::playing(None, moves);
        watched.lobby.rooms.leave(BLACK, watched.now);
        assert_eq!(watched.state().claimable_at, Some(watched.now.0 + 60_000));
        watched.pass(59_999);
        assert_eq!(
            (watched.ask(WHITE, |room_id| Request::Claim { room_id }), watched.news()),
            (Err(ErrorCode::BadState), None)
        );
        watched.pass(1);
        assert!(watched.news().is_some());
        watched.ask(WHITE, |room_id| Request::Claim { room_id }).unwrap();
        assert_eq!(watched.ending(), (Some(Reason::Abandoned), result));
    }
}

#[test]
fn an_unused_room_is_abandoned() {
    let mut deserted = WatchedRoom::playing(None, "e2e4 e7e5");
    [WHITE, BLACK].into_iter().for_each(|member| deserted.lobby.rooms.leave(member, deserted.now));
    for (mut watched, ms) in [
        (WatchedRoom::waiting(None), 900_000),
        (WatchedRoom::playing(None, ""), 7_200_000),
        (deserted, 60_000),
    ] {
        watched.pass(ms - 1);
        assert_eq!(watched.ending(), (None, None));
        watched.pass(1);
        assert_eq!(watched.ending(), (Some(Reason::Abandoned), None));
    }
}

#[test]
fn with_extensions_a_game_without_a_clock_waits_for_both_players() {
    for (clock, ms) in [(None, 7_200_000), (Some(BLITZ), 60_000)] {
        let mut watched = WatchedRoom::opened_in(Dialect::Extended, clock);
        watched.ask(BLACK, |room_id| Request::Join { room_id, nick: Some(nick()) }).unwrap();
        for member in [WHITE, BLACK] {
            watched.lobby.rooms.leave(member, watched.now);
        }
        watched.pass(ms - 1);
        assert_eq!(watched.ending(), (None, None));
        watched.pass(1);
        assert_eq!(watched.ending(), (Some(Reason::Abandoned), None));
    }
}

#[test]
fn a_rematch_needs_both_players_and_changes_their_colours() {
    let mut watched = WatchedRoom::playing(Some(BLITZ), "f2f3 e7e5 g2g4");
    let rematch = |watched: &mut WatchedRoom, member, wanted| {
        watched.ask(member, |room_id| Request::Rematch { room_id, wanted })?;
        Ok(watched.state().rematch_offer)
    };
    assert_eq!(rematch(&mut watched, WHITE, true), Err(ErrorCode::BadState));
    watched.play("d8h4").unwrap();
    assert_eq!(rematch(&mut watched, WATCHER, true), Err(ErrorCode::NotAPlayer));
    for _ in 0..2 {
        assert_eq!(rematch(&mut watched, WHITE, true), Ok(Some(Side::White)));
    }
    assert_eq!(rematch(&mut watched, BLACK, false), Ok(None));

    rematch(&mut watched, BLACK, true).unwrap();
    watched.lobby.rooms.leave(BLACK, watched.now);
    assert_eq!(watched.state().rematch_offer, None);
    assert_eq!(rematch(&mut watched, WHITE, true), Err(ErrorCode::BadState));
    watched.attach(BLACK, 1).unwrap();

    rematch(&mut watched, BLACK, true).unwrap();
    assert_eq!(rematch(&mut watched, WHITE, true), Ok(None));
    let state = watched.state();
    assert_eq!((state.status, state.earlier_games), (Status::Playing, Some(1)));
    assert!(state.moves.is_empty() && state.result.is_none());
    assert_eq!(state.clock.map(|clock| clock.black), Some(BLITZ.initial_ms));
    assert!(watched.lobby.rooms.token_is_playing(token()));
    watched.pass(600_000);
    watched.attach(WATCHER, 0).unwrap();
    assert_eq!(watched.state().you, Role::Black);
}

#[test]
fn a_seat_follows_its_secret_and_its_token_is_barred_until_the_end() {
    assert!(!WatchedRoom::waiting(None).lobby.rooms.token_is_playing(token()));
    let mut watched = WatchedRoom::playing(None, "");
    watched.attach(WATCHER, 0).unwrap();
    assert_eq!((watched.state().you, watched.state().spectators), (Role::White, 1));
    assert!(watched.lobby.rooms.token_is_playing(token()));
    watched.ask(WATCHER, |room_id| Request::Abort { room_id }).unwrap();
    assert!(!watched.lobby.rooms.token_is_playing(token()));
}

#[test]
fn rooms_are_limited_for_each_address_and_in_all() {
    let mut watched = WatchedRoom::waiting(None);
    let mut create = |address: &str| {
        let user = RoomUser { address: address.parse::<GuestId>().ok(), ..GUEST };
        let request = Request::Create { nick: nick(), color: ColorChoice::Random, clock: None };
        watched.lobby.ask(MemberId(9), request, user, watched.now).err().map(|error| error.message)
    };
    assert_eq!([create("aaaaaaaa"), create("aaaaaaaa")], [None, None]);
    assert!(
        create("aaaaaaaa").unwrap().contains("this address")
            && create("bbbbbbbb").unwrap().contains("this hub")
    );
}

#[test]
fn a_stored_game_resumes_without_charging_for_the_outage() {
    // The stored form, which every later release must still read.
    let hash = serde_json::to_string(Secret::new("white").hash().as_ref()).unwrap();
    let seat = format!(r#"{{"nick":"Ann","secret_hash":{hash},"tokens":["aaaaaaaa"]}}"#);
    let json = format!(
        r#"{{"id":"0123456789abcdef","white":{seat},"black":{seat},"draw_offer":"black","ending":null,"changed_at":5,
        "game":{{"fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","moves":["e2e4","e7e5"]}},
        "clock":{{"control":{{"initialMs":15000,"incrementMs":0}},"white_ms":9000,"black_ms":8000}}}}"#
    );
    let now = Time(1_800_000_000_000);
    let mut lobby = Lobby::new(LIMITS);
    lobby.rooms.adopt(serde_json::from_str(&json).unwrap(), now);
    let mut watched = WatchedRoom {
        lobby,
        id: "0123456789abcdef".parse().unwrap(),
        secrets: vec![Secret::new("white")],
        now,
        seen: None,
    };
    watched.pass(1000);
    watched.attach(WATCHER, 0).unwrap();
    let (state, clock) = (watched.state(), watched.state().clock.unwrap());
    assert_eq!(
        (state.moves.len(), state.draw_offer, clock.white, clock.black),
        (2, Some(Side::Black), 8000, 8000)
    );
    assert!(watched.lobby.rooms.token_is_playing(token()));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..<_>::default() })]

    /// The hub's clock is compared with plain arithmetic, with and without ticks between moves.
    #[test]
    fn clocks_add_up(turns in prop::collection::vec((0..7000u64, any::<usize>(), any::<bool>()), 1..50)) {
        let (mut watched, mut game) = (WatchedRoom::playing(Some(BLITZ), ""), Game::default());
        let mut left = [BLITZ.initial_ms; 2];
        for (ply, (thought, pick, ticks)) in turns.into_iter().enumerate() {
            if ticks { watched.pass(thought) } else { watched.now.0 += thought }
            let legal = game.position().legal_moves();
            let uci = game.spell(legal[pick % legal.len()]);
            let played = watched.play(&uci.to_string());
            let flagged = ply >= 2 && thought >= left[ply % 2];
            if ply >= 2 {
                left[ply % 2] = if flagged { 0 } else { left[ply % 2] - thought + BLITZ.increment_ms };
            }
            let (state, clock) = (watched.state(), watched.state().clock.unwrap());
            prop_assert_eq!([clock.white, clock.black], left);
            prop_assert_eq!((played.is_err(), state.reason == Some(Reason::Timeout)), (flagged, flagged));
            if state.status == Status::Finished {
                prop_assert_eq!(clock.running, None);
                prop_assert!(!flagged || state.result == Some([GameResult::BlackWins, GameResult::WhiteWins][ply % 2]));
                break;
            }
            game.play(uci).unwrap();
            prop_assert_eq!(clock.running, (ply >= 1).then(|| game.position().turn().into()));
        }
    }

    /// Whatever anyone does, a game ends once, its ending never changes, and no game lasts for ever.
    #[test]
    fn every_game_ends_once(steps in prop::collection::vec((0..2usize, 0..40u8, any::<usize>()), 1..60), timed: bool) {
        let mut watched = WatchedRoom::playing(timed.then_some(BLITZ), "");
        let mut first_ending = None;
        for (seat, kind, pick) in steps.into_iter().chain([(0, 40, 0)]) {
            let (member, game) = (MemberId(seat as u64), Game::new(&watched.state().fen, &[], false).unwrap());
            let action = [DrawAction::Offer, DrawAction::Accept, DrawAction::Decline][pick % 3];
            let legal = game.position().legal_moves();
            let refused = match kind {
                0 => watched.ask(member, |room_id| Request::Resign { room_id }),
                1 => watched.ask(member, |room_id| Request::Abort { room_id }),
                2..5 => watched.ask(member, |room_id| Request::Claim { room_id }),
                5..9 => watched.ask(member, |room_id| Request::Draw { room_id, action }),
                9..12 => watched.ask(member, |room_id| Request::Leave { room_id }),
                12..16 => watched.attach(member, seat),
                16..36 if !legal.is_empty() => watched.play(&game.spell(legal[pick % legal.len()]).to_string()),
                _ => {
                    watched.pass(if kind == 40 { 7_200_000 } else { pick as u64 % 70_000 });
                    Ok(())
                }
            };
            let news = watched.news();
            prop_assert!(refused.is_ok() || news.is_none(), "a refusal changed the room");
            let state = watched.state();
            prop_assert_eq!(state.status == Status::Finished, state.reason.is_some());
            if state.status == Status::Finished {
                let ending = (state.reason, state.result, state.moves, state.clock, state.draw_offer, state.claimable_at);
                prop_assert_eq!(&*first_ending.get_or_insert(ending.clone()), &ending);
                prop_assert!(!watched.lobby.rooms.token_is_playing(token()));
            }
        }
        prop_assert!(first_ending.is_some());
    }
}
