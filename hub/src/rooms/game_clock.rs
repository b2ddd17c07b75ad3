//! A chess clock with an increment.

use std::time::Duration;

use outpost_hub_core::{Time, millis};
use outpost_protocol::{
    client::room::{self, TimeControl},
    review::Side,
    shakmaty::Color,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RoomClock {
    control: TimeControl,
    /// What each had when the clock was last pressed.
    white_ms: u64,
    black_ms: u64,
    /// Not stored: after a restart it is started again, so that the outage costs nobody time.
    #[serde(skip)]
    running: Option<(Color, Time)>,
}

impl RoomClock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, white_ms: control.initial_ms, black_ms: control.initial_ms, running: None }
    }

    /// As it was before the game.
    pub fn rewound(&self) -> Self {
        Self::new(self.control)
    }

    fn left(&self, color: Color, now: Time) -> u64 {
        let running = self.running.filter(|&(whose, _)| whose == color);
        color
            .fold_wb(self.white_ms, self.black_ms)
            .saturating_sub(running.map_or(0, |(_, since)| millis(now.since(since))))
    }

    /// Whose flag falls if nobody moves, and when.
    pub fn flag(&self) -> Option<(Color, Time)> {
        self.running
            .map(|(color, since)| (color, since + Duration::from_millis(self.left(color, since))))
    }

    /// Starts `next`'s time. Whoever's was running earns the increment.
    pub fn press(&mut self, next: Color, now: Time) {
        let mover = self.running.map(|(color, _)| color);
        self.stop(now);
        if let Some(mover) = mover {
            *mover.fold_wb(&mut self.white_ms, &mut self.black_ms) += self.control.increment_ms;
        }
        self.running = Some((next, now));
    }

    pub fn stop(&mut self, now: Time) {
        (self.white_ms, self.black_ms) =
            (self.left(Color::White, now), self.left(Color::Black, now));
        self.running = None;
    }

    pub fn read(&self, now: Time) -> room::Clock {
        room::Clock::builder()
            .initial_ms(self.control.initial_ms)
            .increment_ms(self.control.increment_ms)
            .white(self.left(Color::White, now))
            .black(self.left(Color::Black, now))
            .maybe_running(self.running.map(|(color, _)| Side::from(color)))
            .build()
    }
}
