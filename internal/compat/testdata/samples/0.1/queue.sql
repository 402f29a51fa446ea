BEGIN TRANSACTION;
CREATE TABLE river_job (
    id integer PRIMARY KEY AUTOINCREMENT,
    args blob NOT NULL DEFAULT (jsonb('{}')),
    attempt integer NOT NULL DEFAULT 0,
    attempted_at timestamp,
    attempted_by blob, -- json
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    errors blob, -- json
    finalized_at timestamp,
    kind text NOT NULL,
    max_attempts integer NOT NULL DEFAULT 25,
    metadata blob NOT NULL DEFAULT (jsonb('{}')),
    priority integer NOT NULL DEFAULT 1,
    queue text NOT NULL DEFAULT 'default',
    state text NOT NULL DEFAULT 'available',
    scheduled_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    tags blob NOT NULL DEFAULT (jsonb('[]')),
    unique_key blob,
    unique_states integer,
    CONSTRAINT finalized_or_finalized_at_null CHECK (
        (finalized_at IS NULL AND state NOT IN ('cancelled', 'completed', 'discarded')) OR
        (finalized_at IS NOT NULL AND state IN ('cancelled', 'completed', 'discarded'))
    ),
    CONSTRAINT priority_in_range CHECK (priority >= 1 AND priority <= 4),
    CONSTRAINT queue_length CHECK (length(queue) > 0 AND length(queue) < 128),
    CONSTRAINT kind_length CHECK (length(kind) > 0 AND length(kind) < 128),
    CONSTRAINT state_valid CHECK (state IN ('available', 'cancelled', 'completed', 'discarded', 'pending', 'retryable', 'running', 'scheduled'))
);
INSERT INTO "river_job" VALUES(1,X'CC2A376A6F62C72430316132623138622D636634342D376464642D616161392D343565383964613530613536',0,NULL,NULL,'2026-12-26 08:50:59.525',NULL,NULL,'surefoot_reset',1,X'CC26C71272697665723A756E697175655F6E6F6E6365C71037376435306235393765393830373361',1,'surefoot','available','2026-12-26 08:50:59.525',X'0B',NULL,NULL);
CREATE TABLE river_leader (
    elected_at timestamp NOT NULL,
    expires_at timestamp NOT NULL,
    leader_id text NOT NULL,
    name text PRIMARY KEY NOT NULL DEFAULT 'default' CHECK (name = 'default'),
    CONSTRAINT name_length CHECK (length(name) > 0 AND length(name) < 128),
    CONSTRAINT leader_id_length CHECK (length(leader_id) > 0 AND length(leader_id) < 128)
);
CREATE TABLE river_migration (
    line text NOT NULL,
    version integer NOT NULL,
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT line_length CHECK (length(line) > 0 AND length(line) < 128),
    CONSTRAINT version_gte_1 CHECK (version >= 1),
    PRIMARY KEY (line, version)
);
INSERT INTO "river_migration" VALUES('main',1,'2026-12-26 08:50:59');
INSERT INTO "river_migration" VALUES('main',2,'2026-12-26 08:50:59');
INSERT INTO "river_migration" VALUES('main',3,'2026-12-26 08:50:59');
INSERT INTO "river_migration" VALUES('main',4,'2026-12-26 08:50:59');
INSERT INTO "river_migration" VALUES('main',5,'2026-12-26 08:50:59');
INSERT INTO "river_migration" VALUES('main',6,'2026-12-26 08:50:59');
INSERT INTO "river_migration" VALUES('main',7,'2026-12-26 08:50:59');
INSERT INTO "river_migration" VALUES('main',8,'2026-12-26 08:50:59');
CREATE TABLE river_notification (
    id integer PRIMARY KEY AUTOINCREMENT,
    created_at timestamp NOT NULL DEFAULT (datetime('now', 'subsec')),
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (length(topic) > 0 AND length(topic) < 128)
);
INSERT INTO "river_notification" VALUES(1,'2026-12-26 08:50:59.525','{"queue": "surefoot"}','river_insert');
CREATE TABLE river_queue (
    name text PRIMARY KEY NOT NULL,
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    metadata blob NOT NULL DEFAULT (jsonb('{}')),
    paused_at timestamp,
    updated_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE surefoot_queue_migrations (version integer PRIMARY KEY);
INSERT INTO "surefoot_queue_migrations" VALUES(1);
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
INSERT INTO "surefoot_resets" VALUES('01a2b18b-cf44-7ddd-aaa9-45e89da50a56','87e3f0e2eee42144649b1fc73b242bc2','6f061887ca4ccd1999cfd447f6d7c6f0','shop.example.test',X'3CC3D5D84722A5E427E830A2494825FFD789652925D7298F3CADD4ED57EDAAF2DA476D7B3F134A7B2DD46B29652C75A0C9A655457122E277F1C4EE02985A624DDAEEF5F4E7725C1A2622D25106E7F822648B7A384D7AE3FFAC89FEF03653D108232B4280014966E07ECA94A31CBE162FDCF29233D5CC1D9933BACEB699F62B7F6ABAD3B456B2B7EFB028E25E77F1FEE8AF7E23436B63DBD3AEBEAFF57F2A9637E7478A962B3400E57CEBF054E4CCEA7761EA12E930CF19BC5F661B8E4D70FEBEB12F09735AA2F127CBA568D9E80383D76C0E8C','offered',1,0,0,NULL,NULL,NULL,1798275059525,32503680000000,NULL);
INSERT INTO "surefoot_resets" VALUES('01a2b18b-cf50-7dfb-a322-c3ced9d162c2','78edf4ba168612df02d539fb6bc9797b','88f313cee3bb33cb96d3a9370b9bf713','shop.example.test',NULL,'cancelled',0,0,0,NULL,'skipped','{"runId":"","site":"shop.example.test","outcome":"skipped","committed":false,"cache":{"hits":0,"misses":{},"healed":0},"modelCalls":0,"durationMs":0,"reasonCode":"cancelled","reason":"the job was cancelled"}',1798275059537,1798879859537,1798275059544);
CREATE INDEX surefoot_resets_line ON surefoot_resets (site, state, created_at, id) WHERE ended_at IS NULL;
CREATE INDEX surefoot_resets_due ON surefoot_resets (until) WHERE ended_at IS NULL AND until > 0;
CREATE INDEX surefoot_resets_offered ON surefoot_resets (ticket) WHERE state = 'offered';
CREATE INDEX surefoot_resets_expiry ON surefoot_resets (expires_at) WHERE ended_at IS NULL;
CREATE INDEX surefoot_resets_ended ON surefoot_resets (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX river_notification_created_at_idx ON river_notification (created_at);
CREATE INDEX river_notification_topic_id_idx ON river_notification (topic, id);
CREATE INDEX river_job_kind ON river_job (kind);
CREATE INDEX river_job_state_and_finalized_at_index ON river_job (state, finalized_at) WHERE finalized_at IS NOT NULL;
CREATE INDEX river_job_prioritized_fetching_index ON river_job (state, queue, priority, scheduled_at, id);
CREATE UNIQUE INDEX river_job_unique_idx ON river_job (unique_key)
    WHERE unique_key IS NOT NULL
        AND unique_states IS NOT NULL
        AND CASE state
            WHEN 'available' THEN unique_states & (1 << 0)
            WHEN 'cancelled' THEN unique_states & (1 << 1)
            WHEN 'completed' THEN unique_states & (1 << 2)
            WHEN 'discarded' THEN unique_states & (1 << 3)
            WHEN 'pending'   THEN unique_states & (1 << 4)
            WHEN 'retryable' THEN unique_states & (1 << 5)
            WHEN 'running'   THEN unique_states & (1 << 6)
            WHEN 'scheduled' THEN unique_states & (1 << 7)
            ELSE 0
        END >= 1;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('river_job',1);
INSERT INTO "sqlite_sequence" VALUES('river_notification',1);
COMMIT;
