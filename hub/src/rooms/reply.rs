//! What a room tells a socket.

use outpost_protocol::client::{
    ServerMessage,
    room::{Error, Seat, State},
};

use crate::cluster::WireRoomReply;

#[derive(Debug, Clone)]
pub(super) enum RoomReply {
    Seat(Seat),
    State(Box<State>),
    Error(Error),
}

impl RoomReply {
    pub fn into_frame(self) -> ServerMessage {
        match self {
            Self::Seat(seat) => ServerMessage::RoomSeat(seat),
            Self::State(state) => ServerMessage::RoomState(state),
            Self::Error(error) => ServerMessage::RoomError(error),
        }
    }

    pub fn into_wire(self) -> WireRoomReply {
        match self {
            Self::Seat(seat) => WireRoomReply::Seat(seat),
            Self::State(state) => WireRoomReply::State(state),
            Self::Error(error) => WireRoomReply::Error(error),
        }
    }

    pub fn from_wire(reply: WireRoomReply) -> Self {
        match reply {
            WireRoomReply::Seat(seat) => Self::Seat(seat),
            WireRoomReply::State(state) => Self::State(state),
            WireRoomReply::Error(error) => Self::Error(error),
        }
    }
}
