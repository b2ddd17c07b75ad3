-- Times are milliseconds since 1970 and days are whole days since 1970, both in UTC.

CREATE TABLE hub (
    -- Raised by every change to operators, nodes, tokens or convictions; running hubs watch it.
    revision BIGINT NOT NULL,
    -- Mixed into guests' addresses before they are hashed.
    salt TEXT
);
INSERT INTO hub (revision) VALUES (0);

CREATE TABLE operators (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name in lower case, so that names differ by more than case.
    name_key TEXT NOT NULL UNIQUE,
    admin BOOLEAN NOT NULL DEFAULT FALSE,
    disabled BOOLEAN NOT NULL DEFAULT FALSE,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    -- Pool time per day; the hub's default if null.
    budget_ms BIGINT,
    created_at BIGINT NOT NULL
);

CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    operator_id TEXT NOT NULL REFERENCES operators (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    -- After a rotation, the previous token and when it stops working.
    old_token_hash TEXT,
    old_token_expires_at BIGINT,
    pool BOOLEAN NOT NULL DEFAULT FALSE,
    -- The percentage of its slots that the pool may fill.
    pool_share BIGINT NOT NULL DEFAULT 100,
    trusted BOOLEAN NOT NULL DEFAULT FALSE,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    suspended_until BIGINT,
    -- Pool results given, and replays passed, since its last conviction.
    results BIGINT NOT NULL DEFAULT 0,
    passed BIGINT NOT NULL DEFAULT 0,
    last_seen_at BIGINT,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);
CREATE INDEX nodes_by_operator ON nodes (operator_id);

CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    operator_id TEXT NOT NULL REFERENCES operators (id) ON DELETE CASCADE,
    label TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    pool BOOLEAN NOT NULL DEFAULT FALSE,
    max_threads BIGINT,
    daily_ms BIGINT,
    expires_at BIGINT,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);
CREATE INDEX tokens_by_operator ON tokens (operator_id);

CREATE TABLE token_nodes (
    token_id TEXT NOT NULL REFERENCES tokens (id) ON DELETE CASCADE,
    node_id TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    PRIMARY KEY (token_id, node_id)
);
CREATE INDEX token_nodes_by_node ON token_nodes (node_id);

-- A conviction outlives its node, so that deleting the node does not wipe the strike.
CREATE TABLE convictions (
    id TEXT PRIMARY KEY,
    node_id TEXT NOT NULL,
    operator_id TEXT NOT NULL REFERENCES operators (id) ON DELETE CASCADE,
    evidence TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    undone_at BIGINT
);
CREATE INDEX convictions_by_node ON convictions (node_id);
CREATE INDEX convictions_by_operator ON convictions (operator_id);

-- How each engine of a node did in its challenges.
CREATE TABLE exams (
    node_id TEXT NOT NULL,
    engine TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (node_id, engine)
);

CREATE TABLE usage (
    -- node, token, operator or guest
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    day BIGINT NOT NULL,
    searches BIGINT NOT NULL,
    thread_ms BIGINT NOT NULL,
    nodes BIGINT NOT NULL,
    -- The part of thread_ms that was pool work.
    pool_ms BIGINT NOT NULL,
    -- Credit for pool work given.
    earned_ms BIGINT NOT NULL,
    PRIMARY KEY (kind, subject, day)
);
CREATE INDEX usage_by_day ON usage (day);

CREATE TABLE log (
    at BIGINT NOT NULL,
    -- An operator's id, `cli` or `hub`.
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    -- The id of the operator, node or token acted on.
    subject TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX log_by_time ON log (at);
