-- A document is a site's latest runs, one on each line.
CREATE TABLE surefoot_history (LIKE surefoot_scripts INCLUDING ALL);

CREATE TABLE surefoot_audit (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Nanoseconds since 1970, as the entry has them.
    at bigint NOT NULL,
    site text NOT NULL,
    line text NOT NULL
);
CREATE INDEX ON surefoot_audit (at, id);
CREATE INDEX ON surefoot_audit (site, at, id);
