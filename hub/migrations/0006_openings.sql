-- Named openings, from `outpost-hub openings import`.
CREATE TABLE openings (
    -- The position that the moves reach, as EPD: each has one name.
    epd TEXT PRIMARY KEY,
    eco TEXT NOT NULL,
    name TEXT NOT NULL,
    -- UCI moves from the standard start, joined by spaces.
    moves TEXT NOT NULL
);
