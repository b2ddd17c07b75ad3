-- DaisyChess's review store: what clients computed and uploaded. The hub has checked none of it.
CREATE TABLE uploads (
    -- A review's game key, or a position's options key and FEN.
    name TEXT PRIMARY KEY,
    is_review BOOLEAN NOT NULL,
    -- An upload replaces one of the same or a lower rank.
    rank BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    -- A token's id, a guest's hashed address, or `shared`.
    writer TEXT NOT NULL,
    operator_id TEXT REFERENCES operators (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    used_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
-- It covers the totals and the order of eviction, so neither reads a body.
CREATE INDEX uploads_by_use ON uploads (used_at, bytes, is_review);
CREATE INDEX uploads_by_operator ON uploads (operator_id);
