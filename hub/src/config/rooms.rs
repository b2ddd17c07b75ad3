//! The limits on rooms.

use std::time::Duration;

use clap::Args;

use super::milliseconds;

/// The limits on rooms.
#[derive(Debug, Clone, Copy, Args)]
#[group(skip)]
#[command(next_help_heading = "Rooms", about = None, long_about = None)]
pub struct RoomSettings {
    /// Rooms at once; 0 switches them off
    #[arg(long = "room-max", env = "ROOM_MAX", value_name = "N", default_value_t = 200)]
    pub max_rooms: usize,

    /// Spectators of one room
    #[arg(
        long = "room-max-spectators",
        env = "ROOM_MAX_SPECTATORS",
        value_name = "N",
        default_value_t = 10
    )]
    pub max_spectators: usize,

    /// New rooms from one address in ten minutes
    #[arg(
        long = "room-max-per-ip",
        env = "ROOM_MAX_PER_IP",
        value_name = "N",
        default_value_t = 10
    )]
    pub max_new_per_address: u32,

    /// How long a player may be away before the other can claim the game
    #[arg(long = "room-away-ms", env = "ROOM_AWAY_MS", value_name = "MS", default_value = "60000",
        value_parser = milliseconds)]
    pub away: Duration,

    /// How long a room waits for its second player
    #[arg(long = "room-waiting-ms", env = "ROOM_WAITING_MS", value_name = "MS", default_value = "900000",
        value_parser = milliseconds)]
    pub waiting: Duration,

    /// How long a game may go without a move
    #[arg(long = "room-idle-ms", env = "ROOM_IDLE_MS", value_name = "MS", default_value = "7200000",
        value_parser = milliseconds)]
    pub idle: Duration,

    /// How long a finished game can still be opened
    #[arg(long = "room-finished-ms", env = "ROOM_FINISHED_MS", value_name = "MS", default_value = "600000",
        value_parser = milliseconds)]
    pub finished: Duration,
}
