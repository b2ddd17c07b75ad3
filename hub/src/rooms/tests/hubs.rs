//! Rooms across three hubs.

use std::collections::HashMap;

use outpost_hub_core::{HubId, Time};
use outpost_protocol::{
    RoomId,
    client::room::{ColorChoice, ErrorCode, Request, Role, State},
};

use super::{BLACK, GUEST, LIMITS, WATCHER, WHITE, nick, token};
use crate::rooms::{Lobby, MemberId, RoomReply, RoomRouter, RoomUser, RouterOutput, room::Room};

/// Member N is a socket of hub N. White opens the room.
struct Hubs {
    hubs: Vec<Option<RoomRouter>>,
    now: Time,
    id: RoomId,
    replies: HashMap<MemberId, Vec<RoomReply>>,
    stored: String,
}

impl Hubs {
    fn playing() -> Self {
        let hub = |me| {
            let mut router = RoomRouter::new(Lobby::new(LIMITS));
            (0..3).filter(|&hub| hub != me).for_each(|hub| router.meet(HubId(hub)));
            Some(router)
        };
        let mut hubs = Self {
            hubs: (0..3).map(hub).collect(),
            now: Time(1_800_000_000_000),
            id: "0123456789abcdef".parse().unwrap(),
            replies: HashMap::new(),
            stored: String::new(),
        };
        hubs.ask(WHITE, |_| Request::Create {
            nick: nick(),
            color: ColorChoice::White,
            clock: None,
        });
        hubs.id = hubs.state(WHITE).room_id;
        hubs.ask(BLACK, |room_id| Request::Join { room_id, nick: Some(nick()) });
        hubs.ask(WATCHER, |room_id| Request::Join { room_id, nick: None });
        hubs.play(WHITE, "e2e4");
        hubs
    }

    fn hub(&mut self, member: MemberId) -> &mut RoomRouter {
        self.hubs[member.0 as usize].as_mut().unwrap()
    }

    fn ask(&mut self, member: MemberId, request: impl FnOnce(RoomId) -> Request) {
        let user = RoomUser { token: (member == BLACK).then(token), ..GUEST };
        let (request, now) = (request(self.id.clone()), self.now);
        self.hub(member).ask(member, request, user, now);
        self.deliver();
    }

    fn play(&mut self, member: MemberId, uci: &str) {
        self.ask(member, |room_id| Request::Move { room_id, uci: uci.parse().unwrap() });
    }

    fn pass(&mut self, ms: u64) {
        self.now = Time(self.now.0 + ms);
        self.hubs.iter_mut().flatten().for_each(|hub| hub.tick(self.now));
        self.deliver();
    }

    /// Everything goes through JSON, as it does between real hubs.
    fn deliver(&mut self) {
        for from in (0..3).cycle().take(12) {
            let Some(hub) = &mut self.hubs[from] else { continue };
            for (_, room) in hub.lobby.rooms.take_unsaved() {
                self.stored = serde_json::to_string(&room).unwrap();
            }
            for output in hub.take_outputs(self.now) {
                match output {
                    RouterOutput::Socket(member, reply) => {
                        self.replies.entry(member).or_default().push(reply)
                    }
                    RouterOutput::Peer(to, message) => {
                        let json = serde_json::to_string(&message).unwrap();
                        if let Some(to) = &mut self.hubs[to.0 as usize] {
                            to.hear_peer(
                                HubId(from as u32),
                                serde_json::from_str(&json).unwrap(),
                                self.now,
                            );
                        }
                    }
                }
            }
        }
    }

    fn kill(&mut self, member: MemberId) {
        self.hubs[member.0 as usize] = None;
        self.hubs.iter_mut().flatten().for_each(|hub| hub.lose(HubId(member.0 as u32), self.now));
        self.deliver();
    }

    fn adopt_at(&mut self, member: MemberId) {
        let (room, now): (Room, _) = (serde_json::from_str(&self.stored).unwrap(), self.now);
        self.hub(member).adopt(room, now);
        self.deliver();
        self.pass(100);
    }

    fn state(&self, member: MemberId) -> State {
        match self.replies[&member].last() {
            Some(RoomReply::State(state)) => (**state).clone(),
            other => panic!("{other:?}"),
        }
    }

    fn error(&self, member: MemberId) -> Option<ErrorCode> {
        match self.replies[&member].last() {
            Some(RoomReply::Error(error)) => Some(error.code),
            _ => None,
        }
    }
}

#[test]
fn players_and_watchers_at_different_hubs_share_a_room() {
    let mut hubs = Hubs::playing();
    hubs.play(BLACK, "e7e5");
    let seen = [WHITE, BLACK, WATCHER].map(|member| hubs.state(member));
    assert_eq!(
        seen.map(|state| (state.you, state.moves.len(), state.spectators)),
        [(Role::White, 2, 1), (Role::Black, 2, 1), (Role::Spectator, 2, 1)]
    );
    hubs.play(BLACK, "d7d5");
    assert_eq!(hubs.error(BLACK), Some(ErrorCode::NotYourTurn));

    assert!(hubs.hub(WATCHER).token_is_playing(token()));
    assert!(
        hubs.hub(BLACK).member_is_playing(BLACK) && !hubs.hub(WATCHER).member_is_playing(WATCHER)
    );
    hubs.ask(WHITE, |room_id| Request::Resign { room_id });
    assert!(
        !hubs.hub(WATCHER).token_is_playing(token()) && !hubs.hub(BLACK).member_is_playing(BLACK)
    );
}

#[test]
fn a_socket_leaves_when_it_closes_opens_another_room_or_loses_its_hub() {
    let leavings: [fn(&mut Hubs); 3] = [
        |hubs| hubs.hub(BLACK).depart(BLACK, Time(1_800_000_000_000)),
        |hubs| {
            hubs.ask(BLACK, |_| Request::Create {
                nick: nick(),
                color: ColorChoice::White,
                clock: None,
            })
        },
        |hubs| hubs.kill(BLACK),
    ];
    for leave in leavings {
        let mut hubs = Hubs::playing();
        assert!(hubs.state(WHITE).players.black.unwrap().connected);
        leave(&mut hubs);
        hubs.deliver();
        assert!(!hubs.state(WHITE).players.black.unwrap().connected);
    }
}

#[test]
fn sockets_follow_a_room_to_the_hub_that_takes_it_over() {
    for heir in [BLACK, WATCHER] {
        let mut hubs = Hubs::playing();
        hubs.kill(WHITE);
        hubs.play(BLACK, "e7e5");
        assert_eq!(hubs.error(BLACK), Some(ErrorCode::BadState));
        assert!(hubs.hub(WATCHER).token_is_playing(token()));

        hubs.pass(6000);
        hubs.adopt_at(heir);
        hubs.play(BLACK, "e7e5");
        let seen = [BLACK, WATCHER].map(|member| hubs.state(member));
        assert_eq!(
            seen.map(|it| (it.you, it.moves.len())),
            [(Role::Black, 2), (Role::Spectator, 2)]
        );
    }
}

#[test]
fn a_socket_that_lost_its_seat_to_another_does_not_take_it_back_when_the_room_moves() {
    let mut hubs = Hubs::playing();
    let RoomReply::Seat(seat) = hubs.replies[&BLACK][0].clone() else { panic!("no seat") };
    hubs.ask(WATCHER, |room_id| Request::Attach { room_id, player_token: seat.player_token });
    assert!(!hubs.hub(BLACK).member_is_playing(BLACK));
    hubs.kill(WHITE);
    hubs.adopt_at(WATCHER);
    assert_eq!([BLACK, WATCHER].map(|it| hubs.state(it).you), [Role::Spectator, Role::Black]);
}

#[test]
fn a_hub_that_was_taken_for_dead_cedes_its_room_and_follows_it() {
    let mut hubs = Hubs::playing();
    hubs.adopt_at(WATCHER);
    hubs.hub(WHITE).cede_contested();
    hubs.deliver();
    hubs.pass(100);
    hubs.play(BLACK, "e7e5");
    hubs.play(WHITE, "g1f3");
    assert_eq!([WHITE, BLACK, WATCHER].map(|member| hubs.state(member).moves.len()), [3; 3]);
}

#[test]
fn an_unknown_room_is_refused_once_news_of_it_is_overdue() {
    let mut hubs = Hubs::playing();
    let room_id = "0123456789abcdef".parse().unwrap();
    hubs.ask(BLACK, |_| Request::Join { room_id, nick: None });
    assert_eq!(hubs.error(BLACK), None);
    hubs.pass(1000);
    assert_eq!(hubs.error(BLACK), Some(ErrorCode::RoomNotFound));
    hubs.play(BLACK, "e7e5");
    assert_eq!(hubs.state(BLACK).moves.len(), 2);
}
