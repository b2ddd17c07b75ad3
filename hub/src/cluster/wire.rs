//! What hubs write to each other, one JSON value to a line.
//!
//! Hubs of different releases meet during an upgrade, so these types only grow, and a hub skips a
//! message that it cannot read. `frames.jsonl` records how each is spelled.

use outpost_hub_core::PeerMessage;
use outpost_protocol::{
    RoomId, TokenId,
    client::room::{Error, Request, Seat, State},
};
use serde::{Deserialize, Serialize};

/// Anything that one hub tells another.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Envelope {
    Dispatch(PeerMessage),
    Rooms(RoomMessage),
    StillHere,
    Goodbye,
}

/// A message about rooms. A socket is named by a number that its hub drew at random.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomMessage {
    /// The sender hosts this room, where these player tokens have a game in progress.
    Hosting(RoomId, Vec<TokenId>),
    /// The sender no longer hosts this room.
    Closed(RoomId),
    /// A request from a socket of the sender, for a room of the receiver.
    Ask(u64, Request, WireRoomUser),
    /// A frame for a socket of the receiver.
    Tell(u64, WireRoomReply),
}

/// Who is behind a socket.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct WireRoomUser {
    /// Their hashed address; none if it is not limited.
    pub address: Option<TokenId>,
    /// Their player token's id.
    pub token: Option<TokenId>,
}

/// What a room tells a socket, spelled as the client protocol has it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WireRoomReply {
    Seat(Seat),
    State(Box<State>),
    Error(Error),
}

#[cfg(test)]
mod tests {
    use outpost_protocol::{
        STANDARD_FEN, Secret,
        client::room::{ErrorCode, Player, Players, Role, Status},
        review::Side,
    };

    use super::*;

    /// Lines may be added to it, but none may change.
    const RECORDED: &str = include_str!("frames.jsonl");

    /// One value for each recorded line.
    fn examples() -> Vec<Envelope> {
        let room = || "0123456789abcdef".parse::<RoomId>().unwrap();
        let [address, token] = ["aaaaaaaa", "bbbbbbbb"].map(|id| id.parse::<TokenId>().unwrap());
        let user = WireRoomUser { address: Some(address), token: Some(token) };
        let guest = WireRoomUser { address: None, token: None };
        let play = Request::Move { room_id: room(), uci: "e2e4".parse().unwrap() };
        let seat = Seat::builder().room_id(room()).player_token(Secret::new("s3cret"));
        let ann = Player::builder().nick("Ann".to_owned().try_into().unwrap()).connected(true);
        let state = State::builder()
            .room_id(room())
            .status(Status::Waiting)
            .players(Players { white: Some(ann.build()), black: None })
            .you(Role::White)
            .spectators(0)
            .start_fen(STANDARD_FEN.to_owned())
            .fen(STANDARD_FEN.to_owned())
            .moves(Vec::new())
            .server_time(1_800_000_000_000);
        let error = Error::builder().room_id(room()).code(ErrorCode::BadState).message("too late");
        let rooms = [
            RoomMessage::Hosting(room(), vec![token]),
            RoomMessage::Closed(room()),
            RoomMessage::Ask(u64::MAX, play, user),
            RoomMessage::Ask(7, Request::Leave { room_id: room() }, guest),
            RoomMessage::Tell(7, WireRoomReply::Seat(seat.color(Side::White).build())),
            RoomMessage::Tell(7, WireRoomReply::State(Box::new(state.build()))),
            RoomMessage::Tell(7, WireRoomReply::Error(error.build())),
        ];
        // The dispatcher records its own messages; one shows how they are wrapped.
        let dispatch = Envelope::Dispatch(serde_json::from_str(r#"{"stop":7}"#).unwrap());
        let others = [Envelope::StillHere, Envelope::Goodbye, dispatch];
        others.into_iter().chain(rooms.map(Envelope::Rooms)).collect()
    }

    #[test]
    fn messages_are_written_as_recorded() {
        let written = examples().into_iter().map(|it| serde_json::to_string(&it).unwrap());
        assert_eq!(Vec::from_iter(written), Vec::from_iter(RECORDED.lines()));
    }

    #[test]
    fn recorded_frames_are_read_as_meant() {
        let examples = examples();
        assert_eq!(RECORDED.lines().count(), examples.len());
        for (frame, meant) in RECORDED.lines().zip(examples) {
            let read: Envelope = serde_json::from_str(frame).unwrap();
            assert_eq!(format!("{read:?}"), format!("{meant:?}"));
            // `Debug` hides a secret.
            assert_eq!(serde_json::to_string(&read).unwrap(), frame);
        }
    }
}
