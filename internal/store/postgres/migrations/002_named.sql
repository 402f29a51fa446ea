CREATE TABLE surefoot_named (
    kind text NOT NULL,
    name text COLLATE "C" NOT NULL,
    document bytea NOT NULL,
    PRIMARY KEY (kind, name)
);
