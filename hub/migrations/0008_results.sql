-- What retractions have taken back from earned_ms, and given back of thread_ms and pool_ms.
ALTER TABLE usage ADD COLUMN forfeited_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE usage ADD COLUMN refunded_ms BIGINT NOT NULL DEFAULT 0;

-- What each node's pool work earned and cost, today and yesterday, so that it can be reversed.
-- It outlives the node, since a deleted node may still be convicted.
CREATE TABLE dues (
    node_id TEXT NOT NULL,
    -- As in usage.
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    day BIGINT NOT NULL,
    earned_ms BIGINT NOT NULL,
    charged_ms BIGINT NOT NULL,
    PRIMARY KEY (node_id, kind, subject, day)
);
CREATE INDEX dues_by_subject ON dues (subject);

-- Results that await a verdict. The id becomes the conviction's.
CREATE TABLE pending_checks (
    id TEXT PRIMARY KEY,
    node_id TEXT NOT NULL,
    operator_id TEXT NOT NULL REFERENCES operators (id) ON DELETE CASCADE,
    claim TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE results (
    -- The SHA-256 of the question, the build and the audience.
    id BYTEA PRIMARY KEY,
    -- The node, token or guest whose result it is; null if it is everyone's.
    owner_kind TEXT,
    owner TEXT,
    -- The nodes on whose word it rests.
    producer TEXT NOT NULL,
    witness TEXT,
    -- A result replaces one for which these three, in order, are less.
    -- 0 is unchecked, 1 agreed and 2 trusted.
    verification BIGINT NOT NULL,
    depth BIGINT NOT NULL,
    nodes BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    used_at BIGINT NOT NULL,
    -- Its iterations and provenance, as JSON compressed with Zstandard.
    body BYTEA NOT NULL
);
CREATE INDEX results_by_use ON results (used_at);
CREATE INDEX results_by_owner ON results (owner_kind, owner) WHERE owner_kind IS NOT NULL;
CREATE INDEX results_by_producer ON results (producer);
CREATE INDEX results_by_witness ON results (witness) WHERE witness IS NOT NULL;

-- The sum of results.bytes, in one row. Whoever writes results locks it first.
CREATE TABLE result_total (
    bytes BIGINT NOT NULL
);
INSERT INTO result_total (bytes) VALUES (0);
