-- Documents are text, as in a data folder: jsonb would reorder their keys and refuse \u0000.
CREATE TABLE surefoot_scripts (
    site text COLLATE "C" PRIMARY KEY,
    domain text NOT NULL,
    document text NOT NULL
);
CREATE INDEX ON surefoot_scripts (domain);

CREATE TABLE surefoot_playbooks (LIKE surefoot_scripts INCLUDING ALL);
CREATE TABLE surefoot_annotations (LIKE surefoot_scripts INCLUDING ALL);

CREATE TABLE surefoot_trash (
    site text NOT NULL,
    deleted_at timestamptz NOT NULL,
    script_id text NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (site, deleted_at, script_id)
);

CREATE TABLE surefoot_log (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    line text NOT NULL
);

-- The name is a keyed hash of a site and an identity.
CREATE TABLE surefoot_journal (
    name text PRIMARY KEY,
    run_id text NOT NULL,
    at timestamptz NOT NULL,
    result text
);
CREATE INDEX ON surefoot_journal (at);

-- One row: the key of those hashes, encrypted with SUREFOOT_SECRET if that is in use.
CREATE TABLE surefoot_journal_key (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    key bytea NOT NULL,
    sealed boolean NOT NULL
);

-- A site has as many slots as its limit, and a run holds one.
CREATE TABLE surefoot_leases (
    site text NOT NULL,
    slot integer NOT NULL,
    holder text NOT NULL,
    until timestamptz NOT NULL,
    PRIMARY KEY (site, slot)
);

CREATE TABLE surefoot_limits (
    site text PRIMARY KEY,
    runs integer NOT NULL CHECK (runs > 0)
);
