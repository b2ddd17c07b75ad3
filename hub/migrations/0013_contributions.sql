-- What each node has done for other operators' jobs. It outlasts those jobs.
CREATE TABLE contributions (
    node_id TEXT PRIMARY KEY REFERENCES nodes (id) ON DELETE CASCADE,
    games BIGINT NOT NULL,
    positions BIGINT NOT NULL,
    -- Those positions for which it was trusted, or confirmed by a second machine.
    checked BIGINT NOT NULL
);

-- True once it is in those counts, so that finishing it again adds nothing.
ALTER TABLE job_items ADD COLUMN counted BOOLEAN NOT NULL DEFAULT FALSE;
