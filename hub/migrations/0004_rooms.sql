-- Rooms, so that games in progress survive a restart.
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    -- JSON: the seats with hashes of their secrets, the moves, the clock and the ending.
    room TEXT NOT NULL
);
