-- Whether anyone with a Lichess account may join.
ALTER TABLE hub ADD COLUMN sign_up_open BOOLEAN NOT NULL DEFAULT FALSE;

-- Argon2id, as a PHC string.
ALTER TABLE operators ADD COLUMN password_hash TEXT;
ALTER TABLE operators ADD COLUMN lichess_id TEXT;
CREATE UNIQUE INDEX operators_by_lichess_id ON operators (lichess_id);

ALTER TABLE tokens ADD COLUMN group_name TEXT;

-- The secrets that open the portal.
CREATE TABLE passes (
    id TEXT PRIMARY KEY,
    -- session, key, reset, invitation or setup
    kind TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    -- Whom it lets in; null if it creates an account.
    holder_id TEXT REFERENCES operators (id) ON DELETE CASCADE,
    -- The administrator who made it for someone else.
    issuer_id TEXT REFERENCES operators (id) ON DELETE CASCADE,
    label TEXT NOT NULL,
    -- Whether the account that it creates is an administrator's.
    admin BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX passes_by_holder ON passes (holder_id);
CREATE INDEX passes_by_issuer ON passes (issuer_id);

CREATE INDEX log_by_actor ON log (actor);
CREATE INDEX log_by_subject ON log (subject);
