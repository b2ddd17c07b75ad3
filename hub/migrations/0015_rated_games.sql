-- Glicko-2, for each token that has had a game that counted.
CREATE TABLE ratings (
    token_id TEXT PRIMARY KEY REFERENCES tokens (id) ON DELETE CASCADE,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    games BIGINT NOT NULL,
    played_at BIGINT NOT NULL
);

CREATE TABLE seeks (
    token_id TEXT PRIMARY KEY REFERENCES tokens (id) ON DELETE CASCADE,
    initial_ms BIGINT NOT NULL,
    increment_ms BIGINT NOT NULL,
    -- Whom it challenges; anyone if null.
    opponent_id TEXT REFERENCES tokens (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

CREATE TABLE rated_games (
    room_id TEXT PRIMARY KEY,
    white_id TEXT REFERENCES tokens (id) ON DELETE SET NULL,
    black_id TEXT REFERENCES tokens (id) ON DELETE SET NULL,
    started_at BIGINT NOT NULL,
    -- White's half points; null while it lasts. A game that does not count is deleted.
    half_points BIGINT,
    white_change BIGINT,
    black_change BIGINT,
    -- From its end until it is in both players' libraries.
    pgn TEXT
);
CREATE INDEX rated_games_by_white ON rated_games (white_id, started_at);
CREATE INDEX rated_games_by_black ON rated_games (black_id, started_at);
CREATE INDEX rated_games_unfiled ON rated_games (started_at) WHERE pgn IS NOT NULL;

CREATE TABLE ladders (
    operator_id TEXT NOT NULL REFERENCES operators (id) ON DELETE CASCADE,
    -- Empty for all of the operator's tokens.
    group_name TEXT NOT NULL,
    PRIMARY KEY (operator_id, group_name)
);
