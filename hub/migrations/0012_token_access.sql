-- The one site whose pages may use the token; anything may if null.
ALTER TABLE tokens ADD COLUMN origin TEXT;
-- The built-in node has no row in `nodes`, so `token_nodes` cannot list it.
ALTER TABLE tokens ADD COLUMN built_in_node BOOLEAN NOT NULL DEFAULT FALSE;
