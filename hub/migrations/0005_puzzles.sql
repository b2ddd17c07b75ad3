-- Imported puzzles. The built-in ones are part of the program.
CREATE TABLE puzzles (
    -- Rises with each puzzle, so that an import appends to every index on it.
    number BIGINT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    fen TEXT NOT NULL,
    lead_move TEXT,
    -- Lists are separated by spaces.
    moves TEXT NOT NULL,
    mate_in BIGINT,
    -- `unique`, `cooked` or `unproved`.
    proof TEXT NOT NULL,
    rating BIGINT NOT NULL,
    deviation BIGINT NOT NULL,
    themes TEXT NOT NULL,
    openings TEXT NOT NULL,
    game TEXT
);

-- A shelf holds the puzzles that have one tag and a rating in one band. The tag is a theme, `@` and
-- an opening, or empty for every puzzle.
CREATE TABLE puzzle_shelves (
    tag TEXT NOT NULL,
    band BIGINT NOT NULL,
    puzzles BIGINT NOT NULL,
    first_number BIGINT NOT NULL,
    last_number BIGINT NOT NULL,
    PRIMARY KEY (tag, band)
);

CREATE TABLE puzzle_tags (
    tag TEXT NOT NULL,
    band BIGINT NOT NULL,
    number BIGINT NOT NULL,
    PRIMARY KEY (tag, band, number)
);

-- One row. Imports take turns by locking it.
CREATE TABLE puzzle_numbers (
    id BIGINT PRIMARY KEY,
    next_number BIGINT NOT NULL
);
INSERT INTO puzzle_numbers (id, next_number) VALUES (1, 1);
