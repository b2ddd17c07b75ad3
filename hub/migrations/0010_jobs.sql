CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    -- A token's id, `shared` for ACCESS_TOKEN, or `local` for the guest of a hub on one machine.
    owner TEXT NOT NULL,
    token_id TEXT REFERENCES tokens (id) ON DELETE CASCADE,
    operator_id TEXT REFERENCES operators (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Those left open are chosen when it first runs.
    engine TEXT,
    build TEXT,
    nodes BIGINT,
    depth BIGINT,
    state TEXT NOT NULL,
    note TEXT,
    -- False while its file is being read in.
    loaded BOOLEAN NOT NULL,
    -- Drawn by the hub that runs it, whose writes count only while this stands.
    lease BIGINT,
    lease_until BIGINT NOT NULL,
    done BIGINT NOT NULL,
    total BIGINT NOT NULL,
    items_done BIGINT NOT NULL,
    items BIGINT NOT NULL,
    rejected BIGINT NOT NULL,
    -- JSON: the first of the rejected.
    problems TEXT NOT NULL,
    seconds_left BIGINT,
    cost_ms BIGINT NOT NULL,
    -- About what it will take in the store when it is finished.
    bytes BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    shared BOOLEAN NOT NULL,
    link TEXT UNIQUE,
    idempotency_key TEXT,
    -- The SHA-256 of its query and file, to tell a repeated request from another.
    fingerprint TEXT NOT NULL,
    UNIQUE (owner, idempotency_key)
);
CREATE INDEX jobs_by_state ON jobs (state);
CREATE INDEX jobs_by_token ON jobs (token_id);
CREATE INDEX jobs_by_operator ON jobs (operator_id);

-- A job's games or positions.
CREATE TABLE job_items (
    job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    -- Its place in the file.
    number BIGINT NOT NULL,
    -- `open`, `done` or `failed`.
    state TEXT NOT NULL,
    -- JSON: each side's accuracy, so that a list of games need not read their reviews.
    accuracy TEXT,
    -- PGN, or a line of FEN or EPD.
    input TEXT NOT NULL,
    -- JSON: the review or the analysis.
    result TEXT,
    PRIMARY KEY (job_id, number)
);

-- Each search's answer. They outlast their item's end, so that a retraction repeats no others.
CREATE TABLE job_answers (
    job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    ply BIGINT NOT NULL,
    -- The nodes on whose word it rests.
    producer TEXT,
    witness TEXT,
    verified BOOLEAN NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (job_id, number, ply)
);
CREATE INDEX job_answers_by_producer ON job_answers (producer);
CREATE INDEX job_answers_by_witness ON job_answers (witness) WHERE witness IS NOT NULL;

-- What the items that are games can be found by.
CREATE TABLE games (
    job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    result TEXT NOT NULL,
    event TEXT,
    -- As YYYYMMDD, with zeros for what is unknown.
    day BIGINT NOT NULL,
    eco TEXT,
    opening TEXT,
    plies BIGINT NOT NULL,
    -- The words of each, sorted, in lower-case ASCII.
    white_key TEXT NOT NULL,
    black_key TEXT NOT NULL,
    event_key TEXT NOT NULL,
    opening_key TEXT NOT NULL,
    link TEXT UNIQUE,
    PRIMARY KEY (job_id, number)
);

-- The names under which an owner of jobs plays.
CREATE TABLE player_names (
    owner TEXT PRIMARY KEY,
    token_id TEXT REFERENCES tokens (id) ON DELETE CASCADE,
    -- JSON.
    names TEXT NOT NULL
);
