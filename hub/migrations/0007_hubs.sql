-- Among several hubs, each room is kept by one. Null for a hub on its own.
ALTER TABLE rooms ADD COLUMN hub BIGINT;

-- A hub renews its row while it runs. Once that has run out or is gone, another takes its rooms.
CREATE TABLE room_leases (
    hub BIGINT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);
