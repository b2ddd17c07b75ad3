-- A rotated token keeps its day, however many rotations follow.
CREATE TABLE old_node_tokens (
    node_id TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    token_hash TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (node_id, token_hash)
);
INSERT INTO old_node_tokens (node_id, token_hash, expires_at)
    SELECT id, old_token_hash, old_token_expires_at FROM nodes
    WHERE old_token_hash IS NOT NULL AND old_token_expires_at IS NOT NULL;
ALTER TABLE nodes DROP COLUMN old_token_hash;
ALTER TABLE nodes DROP COLUMN old_token_expires_at;

-- What a node was called, once it is deleted.
ALTER TABLE log ADD COLUMN subject_name TEXT;

CREATE TABLE blocked_guests (
    -- The salted hash of an address.
    id TEXT PRIMARY KEY,
    created_at BIGINT NOT NULL
);

-- The portal's latest forms, so that one that is sent twice acts once.
CREATE TABLE submissions (
    -- A hash of the form.
    id TEXT PRIMARY KEY,
    created_at BIGINT NOT NULL,
    -- Encrypted under another hash of the form; null until there is one.
    answer BYTEA
);
CREATE INDEX submissions_by_time ON submissions (created_at);

-- An administrator's question to every running hub: what does it search?
CREATE TABLE inquiries (
    -- The revision that announced it.
    revision BIGINT PRIMARY KEY,
    -- The id of a search that is to be ended.
    ends TEXT,
    created_at BIGINT NOT NULL
);

CREATE TABLE inquiry_answers (
    revision BIGINT NOT NULL REFERENCES inquiries (revision) ON DELETE CASCADE,
    hub BIGINT NOT NULL,
    -- JSON.
    answer TEXT NOT NULL,
    PRIMARY KEY (revision, hub)
);
