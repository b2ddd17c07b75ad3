-- Whom each recent revision changed, so that a hub reads only those rows. A revision with no row
-- here makes it read the whole directory.
CREATE TABLE directory_changes (
    revision BIGINT NOT NULL,
    -- The id of an operator, node or token.
    subject TEXT NOT NULL,
    PRIMARY KEY (revision, subject)
);
