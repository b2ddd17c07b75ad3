-- JSON: what a repertoire's check or a tree takes besides its effort.
ALTER TABLE jobs ADD COLUMN options TEXT NOT NULL DEFAULT '{}';

-- The games of a repertoire. Its items are the searches that they need.
CREATE TABLE job_chapters (
    job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    pgn TEXT NOT NULL,
    PRIMARY KEY (job_id, number)
);

ALTER TABLE games ADD COLUMN white_rating BIGINT;
ALTER TABLE games ADD COLUMN black_rating BIGINT;
-- JSON: its start and the moves that the explorer knows.
ALTER TABLE games ADD COLUMN first_moves TEXT;
CREATE INDEX games_by_white ON games (white_key);
CREATE INDEX games_by_black ON games (black_key);

-- How the finished games of a job and a month that played a move have ended.
CREATE TABLE explorer_moves (
    job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    -- 0 for a game's first moves. Later ones rarely repeat, so they go by their game's place in the
    -- file, and an import writes to a small part of the index at a time.
    part BIGINT NOT NULL,
    -- Polyglot's key.
    position_key BIGINT NOT NULL,
    -- As YYYYMM, with zeros for what is unknown.
    month BIGINT NOT NULL,
    -- Castling is king takes rook.
    uci TEXT NOT NULL,
    white BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    black BIGINT NOT NULL,
    -- Of those who played it and have a rating.
    rating_sum BIGINT NOT NULL,
    rated BIGINT NOT NULL,
    -- The numbers of the first of the games, each followed by a space.
    examples TEXT NOT NULL,
    PRIMARY KEY (job_id, part, position_key, month, uci)
);
