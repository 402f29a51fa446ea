-- The same text serves PostgreSQL and SQLite. Times are milliseconds since 1970, by the database's clock.
CREATE TABLE surefoot_resets (
    id text PRIMARY KEY,
    -- Keyed hashes of the Idempotency-Key and of the request.
    key_hash text NOT NULL UNIQUE,
    body_hash text NOT NULL,
    site text NOT NULL,
    -- The encrypted request, until the job ends.
    sealed bytea,
    -- waiting, offered, running, done or cancelled
    state text NOT NULL DEFAULT 'waiting',
    -- The River job that it was last offered as. Only its worker may change a running job.
    ticket bigint NOT NULL DEFAULT 0,
    -- When a running job's lease ends, or a waiting one's pause.
    until bigint NOT NULL DEFAULT 0,
    attempts integer NOT NULL DEFAULT 0,
    -- The run that was let commit. While this is set, no other run begins.
    committer text,
    outcome text,
    result text,
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    ended_at bigint
);
CREATE INDEX surefoot_resets_line ON surefoot_resets (site, state, created_at, id) WHERE ended_at IS NULL;
CREATE INDEX surefoot_resets_due ON surefoot_resets (until) WHERE ended_at IS NULL AND until > 0;
CREATE INDEX surefoot_resets_offered ON surefoot_resets (ticket) WHERE state = 'offered';
CREATE INDEX surefoot_resets_expiry ON surefoot_resets (expires_at) WHERE ended_at IS NULL;
CREATE INDEX surefoot_resets_ended ON surefoot_resets (ended_at) WHERE ended_at IS NOT NULL;
