SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;
CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;
CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.surefoot_annotations (
    site text NOT NULL COLLATE pg_catalog."C",
    domain text NOT NULL,
    document text NOT NULL
);
CREATE TABLE public.surefoot_journal (
    name text NOT NULL,
    run_id text NOT NULL,
    at timestamp with time zone NOT NULL,
    result text
);
CREATE TABLE public.surefoot_journal_key (
    single boolean DEFAULT true NOT NULL,
    key bytea NOT NULL,
    sealed boolean NOT NULL,
    CONSTRAINT surefoot_journal_key_single_check CHECK (single)
);
CREATE TABLE public.surefoot_leases (
    site text NOT NULL,
    slot integer NOT NULL,
    holder text NOT NULL,
    until timestamp with time zone NOT NULL
);
CREATE TABLE public.surefoot_limits (
    site text NOT NULL,
    runs integer NOT NULL,
    CONSTRAINT surefoot_limits_runs_check CHECK ((runs > 0))
);
CREATE TABLE public.surefoot_log (
    id bigint NOT NULL,
    line text NOT NULL
);
ALTER TABLE public.surefoot_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.surefoot_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.surefoot_migrations (
    version integer NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.surefoot_playbooks (
    site text NOT NULL COLLATE pg_catalog."C",
    domain text NOT NULL,
    document text NOT NULL
);
CREATE TABLE public.surefoot_queue_migrations (
    version integer NOT NULL
);
CREATE TABLE public.surefoot_resets (
    id text NOT NULL,
    key_hash text NOT NULL,
    body_hash text NOT NULL,
    site text NOT NULL,
    sealed bytea,
    state text DEFAULT 'waiting'::text NOT NULL,
    ticket bigint DEFAULT 0 NOT NULL,
    until bigint DEFAULT 0 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    committer text,
    outcome text,
    result text,
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    ended_at bigint
);
CREATE TABLE public.surefoot_scripts (
    site text NOT NULL COLLATE pg_catalog."C",
    domain text NOT NULL,
    document text NOT NULL
);
CREATE TABLE public.surefoot_trash (
    site text NOT NULL,
    deleted_at timestamp with time zone NOT NULL,
    script_id text NOT NULL,
    document text NOT NULL
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.river_job VALUES (1, 'available', 0, 1, NULL, '2026-12-26 08:51:01.68801+00', NULL, '2026-12-26 08:51:01.68801+00', 1, '{"job": "01a2b18b-d7b5-726d-b81b-78f15813b8a2"}', NULL, NULL, 'surefoot_reset', '{}', 'surefoot', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-26 08:51:01.473892+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-26 08:51:01.492393+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-26 08:51:01.547766+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-26 08:51:01.556348+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-26 08:51:01.570409+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-26 08:51:01.625718+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-26 08:51:01.638193+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-26 08:51:01.659374+00');
INSERT INTO public.surefoot_annotations VALUES ('127.0.0.1:28080', '127.0.0.1', '{
  "version": 1,
  "sites": {
    "127.0.0.1:28080": {
      "flags": [
        "works_perfect"
      ]
    }
  }
}
');
INSERT INTO public.surefoot_annotations VALUES ('example.com', 'example.com', '{
  "version": 1,
  "sites": {
    "example.com": {
      "flags": [
        "captcha_found",
        "works_perfect",
        "steps_did_nothing",
        "cloudflare_block",
        "steps_broken"
      ],
      "loginType": "magic_link",
      "notes": [
        {
          "time": "2026-01-31T09:00:00Z",
          "diagnosis": {
            "issue": "No form was found",
            "pageState": "A help page",
            "recommendation": "Give the reset page’s URL",
            "suggestedAction": "retry",
            "confidence": 0.8,
            "source": "local rules"
          }
        },
        {
          "time": "2026-12-26T08:50:51Z",
          "text": "Ask twice."
        }
      ],
      "selectors": {
        "identityField": "#who",
        "submit": "#go",
        "forgotLink": "a.help"
      },
      "successIndicators": [
        "on its way"
      ]
    }
  }
}
');
INSERT INTO public.surefoot_journal VALUES ('120bbbf91e84b83f3b2cfa5aad4ae707', 'ca999eb5-36b4-4aec-9a9e-2db38e744b20', '2026-12-26 08:50:53.579284+00', NULL);
INSERT INTO public.surefoot_journal VALUES ('74854296a7ddd41ce76348b83655da3c', '2e25ef18-8d42-4dc5-a557-799f22b5cbc3', '2026-12-26 08:50:57.794928+00', NULL);
INSERT INTO public.surefoot_journal VALUES ('8220aa636be3d5d495bc603ada1ad32b', 'f69cb4fc-1ae4-4b17-8ec7-2c585da1a5f5', '2026-12-26 08:50:56.021145+00', NULL);
INSERT INTO public.surefoot_journal VALUES ('ba3be8801d8b007398706d9abc57605e', 'f69cb4fc-1ae4-4b17-8ec7-2c585da1a5f5', '2026-12-26 08:50:55.990034+00', '{"runId":"f69cb4fc-1ae4-4b17-8ec7-2c585da1a5f5","site":"127.0.0.1:28080","outcome":"success","committed":true,"next":"open_link","phase":"replay","scriptId":"7e1a70a3-7037-4177-9fac-7dfcf4f3119b","url":"http://127.0.0.1:28080/sent.html","evidence":"We sent you a link to reset your password.","cache":{"hits":2,"misses":{},"healed":0},"modelCalls":0,"durationMs":1829,"phases":[{"phase":"replay","steps":["open http://127.0.0.1:28080/","type the identity into textbox \"Email\"","click button \"Send reset link\""],"outcome":"success","durationMs":1782}]}');
INSERT INTO public.surefoot_journal_key VALUES (true, '\xbf1b9dab8d061b2c64d3592235fbcc15db431a7b6f07afea7375d52a4a4488918abdd1f287d998cecff0d4c0ab11583eb7c629344d0406f2481ba93d3cb2a876e9c9', true);
INSERT INTO public.surefoot_limits VALUES ('example.com', 3);
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (1, '{"time":"2026-12-26T08:50:51.461642984Z","runId":"ca999eb5-36b4-4aec-9a9e-2db38e744b20","site":"127.0.0.1:28080","scriptId":"7e1a70a3-7037-4177-9fac-7dfcf4f3119b","intent":"Ask for a password reset","decision":"miss","reason":"cold"}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (2, '{"time":"2026-12-26T08:50:53.443431404Z","runId":"ca999eb5-36b4-4aec-9a9e-2db38e744b20","site":"127.0.0.1:28080","scriptId":"7e1a70a3-7037-4177-9fac-7dfcf4f3119b","intent":"Type the identity","decision":"resolved","reason":"cold","newSelector":"/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]","newFingerprint":{"role":"textbox","name":"Email","contentHash":"14b25406d39c72488a8a979862aac0c3f3c0182d","content":"forgot your password? | [address] | email"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (3, '{"time":"2026-12-26T08:50:53.641853733Z","runId":"ca999eb5-36b4-4aec-9a9e-2db38e744b20","site":"127.0.0.1:28080","scriptId":"7e1a70a3-7037-4177-9fac-7dfcf4f3119b","intent":"Click \"Send reset link\"","decision":"resolved","reason":"cold","newSelector":"/html[1]/body[1]/main[1]/form[1]/button[1]","newFingerprint":{"role":"button","name":"Send reset link","contentHash":"0aa7f64356100cc6f814af79c4b2ceb8f4277a23","content":"forgot your password?"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (4, '{"time":"2026-12-26T08:50:55.910270225Z","runId":"f69cb4fc-1ae4-4b17-8ec7-2c585da1a5f5","site":"127.0.0.1:28080","scriptId":"7e1a70a3-7037-4177-9fac-7dfcf4f3119b","intent":"Type the identity","decision":"hit","oldSelector":"/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]","newSelector":"/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]","oldFingerprint":{"role":"textbox","name":"Email","contentHash":"14b25406d39c72488a8a979862aac0c3f3c0182d","content":"forgot your password? | [address] | email"},"newFingerprint":{"role":"textbox","name":"Email","contentHash":"14b25406d39c72488a8a979862aac0c3f3c0182d","content":"forgot your password? | [address] | email"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (5, '{"time":"2026-12-26T08:50:56.044393994Z","runId":"f69cb4fc-1ae4-4b17-8ec7-2c585da1a5f5","site":"127.0.0.1:28080","scriptId":"7e1a70a3-7037-4177-9fac-7dfcf4f3119b","intent":"Click \"Send reset link\"","decision":"hit","oldSelector":"/html[1]/body[1]/main[1]/form[1]/button[1]","newSelector":"/html[1]/body[1]/main[1]/form[1]/button[1]","oldFingerprint":{"role":"button","name":"Send reset link","contentHash":"0aa7f64356100cc6f814af79c4b2ceb8f4277a23","content":"forgot your password?"},"newFingerprint":{"role":"button","name":"Send reset link","contentHash":"0aa7f64356100cc6f814af79c4b2ceb8f4277a23","content":"forgot your password?"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (6, '{"time":"2026-12-26T08:50:57.829615743Z","runId":"2e25ef18-8d42-4dc5-a557-799f22b5cbc3","site":"127.0.0.1:28080","scriptId":"d2df7bdd-24dc-4f32-81d0-2bf8a417250c","intent":"Click Archive for invoice 1002","decision":"miss","reason":"cold"}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (7, '{"time":"2026-12-26T08:50:57.82962029Z","runId":"2e25ef18-8d42-4dc5-a557-799f22b5cbc3","site":"127.0.0.1:28080","scriptId":"d2df7bdd-24dc-4f32-81d0-2bf8a417250c","intent":"Click Archive for invoice 1002","decision":"resolved","reason":"cold","newSelector":"/html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[3]/td[3]/button[1]","newFingerprint":{"role":"button","name":"Archive","contentHash":"0c9e2452eb44844c92dc870afbf7213b61c5ae10","content":"orders | invoice 1002 [clock]"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (8, '{"time":"2026-12-26T08:50:57.997231184Z","runId":"db6f9be1-b276-49d9-81d9-3aebae678626","site":"127.0.0.1:28080","intent":"Ask for a password reset","decision":"miss","reason":"cold"}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (9, '{"time":"2026-12-26T08:50:58.589849369Z","runId":"db6f9be1-b276-49d9-81d9-3aebae678626","site":"127.0.0.1:28080","intent":"Type the identity","decision":"resolved","reason":"cold","newSelector":"/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]","newFingerprint":{"role":"textbox","name":"Email","contentHash":"14b25406d39c72488a8a979862aac0c3f3c0182d","content":"forgot your password? | [address] | email"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (10, '{"time":"2026-12-26T08:50:58.63061566Z","runId":"db6f9be1-b276-49d9-81d9-3aebae678626","site":"127.0.0.1:28080","intent":"Click \"Send reset link\"","decision":"resolved","reason":"cold","newSelector":"/html[1]/body[1]/main[1]/form[1]/button[1]","newFingerprint":{"role":"button","name":"Send reset link","contentHash":"0aa7f64356100cc6f814af79c4b2ceb8f4277a23","content":"forgot your password?"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (11, '{"time":"2026-12-26T08:50:59.113299895Z","runId":"9a93916a-f0b3-4ddf-900c-ef0ab2de51be","site":"127.0.0.1:28080","intent":"Type the identity into “Email”","decision":"miss","reason":"cold"}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (12, '{"time":"2026-12-26T08:50:59.11330354Z","runId":"9a93916a-f0b3-4ddf-900c-ef0ab2de51be","site":"127.0.0.1:28080","intent":"Type the identity into “Email”","decision":"resolved","reason":"cold","newSelector":"/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]","newFingerprint":{"role":"textbox","name":"Email","contentHash":"14b25406d39c72488a8a979862aac0c3f3c0182d","content":"forgot your password? | [address] | email"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (13, '{"time":"2026-12-26T08:50:59.144573005Z","runId":"9a93916a-f0b3-4ddf-900c-ef0ab2de51be","site":"127.0.0.1:28080","intent":"Click “Send reset link”","decision":"miss","reason":"cold"}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (14, '{"time":"2026-12-26T08:50:59.144579064Z","runId":"9a93916a-f0b3-4ddf-900c-ef0ab2de51be","site":"127.0.0.1:28080","intent":"Click “Send reset link”","decision":"resolved","reason":"cold","newSelector":"/html[1]/body[1]/main[1]/form[1]/button[1]","newFingerprint":{"role":"button","name":"Send reset link","contentHash":"0aa7f64356100cc6f814af79c4b2ceb8f4277a23","content":"forgot your password?"}}
');
INSERT INTO public.surefoot_log OVERRIDING SYSTEM VALUE VALUES (15, '{"time":"2026-01-31T09:00:00Z","runId":"0b1c2d3e-0000-4000-8000-000000000003","site":"example.com","scriptId":"0b1c2d3e-0000-4000-8000-000000000001","project":"chromium","test":"shop.spec.ts › checkout","intent":"Click Send","occurrence":1,"decision":"resolved","reason":"name_drift","detail":"the same words","oldSelector":"/html[1]/body[1]/button[1]","newSelector":"/html[1]/body[1]/form[1]/button[1]","oldFingerprint":{"role":"button","name":"Send link","firstName":"Send link","contentHash":"2d71e09ae531040ed294969ac4f459bd29e6f24c","content":"Forgot your password? | Account 7","twins":1},"newFingerprint":{"role":"button","name":"Send a link","firstName":"Send link","contentHash":"2d71e09ae531040ed294969ac4f459bd29e6f24c","content":"Forgot your password? | Account 7","twins":1}}
');
INSERT INTO public.surefoot_migrations VALUES (1, '2026-12-26 08:51:01.150134+00');
INSERT INTO public.surefoot_playbooks VALUES ('127.0.0.1:28080', '127.0.0.1', '{
  "version": 1,
  "domainKey": "127.0.0.1:28080",
  "serviceName": "127.0.0.1:28080",
  "entryUrl": "http://127.0.0.1:28080/",
  "steps": [
    {
      "instruction": "Open the page",
      "action": "goto",
      "target": "http://127.0.0.1:28080/"
    },
    {
      "instruction": "Type the identity into “Email”",
      "action": "type",
      "target": "__IDENTITY__"
    },
    {
      "instruction": "Click “Send reset link”",
      "action": "click",
      "target": "Send reset link",
      "commit": true
    },
    {
      "instruction": "Wait for the answer",
      "action": "wait",
      "target": "3000"
    }
  ],
  "learnedFromAI": false
}
');
INSERT INTO public.surefoot_playbooks VALUES ('example.com', 'example.com', '{
  "version": 1,
  "domainKey": "example.com",
  "serviceName": "Example",
  "entryUrl": "https://example.com/forgot",
  "steps": [
    {
      "instruction": "Open the reset page",
      "action": "goto",
      "target": "https://example.com/forgot"
    },
    {
      "instruction": "Type the address",
      "action": "type",
      "target": "__IDENTITY__"
    },
    {
      "instruction": "Click Send",
      "action": "click",
      "target": "Send",
      "commit": true
    },
    {
      "instruction": "Wait for the answer",
      "action": "wait",
      "target": "3000"
    }
  ],
  "successPatterns": [
    "check your email"
  ],
  "learnedFromAI": true,
  "unverified": true
}
');
INSERT INTO public.surefoot_queue_migrations VALUES (1);
INSERT INTO public.surefoot_resets VALUES ('01a2b18b-d7c6-76bf-8d28-30f335a4d576', '78edf4ba168612df02d539fb6bc9797b', '88f313cee3bb33cb96d3a9370b9bf713', 'shop.example.test', NULL, 'cancelled', 0, 0, 0, NULL, 'skipped', '{"runId":"","site":"shop.example.test","outcome":"skipped","committed":false,"cache":{"hits":0,"misses":{},"healed":0},"modelCalls":0,"durationMs":0,"reasonCode":"cancelled","reason":"the job was cancelled"}', 1798275061703, 1798879861703, 1798275061711);
INSERT INTO public.surefoot_resets VALUES ('01a2b18b-d7b5-726d-b81b-78f15813b8a2', '87e3f0e2eee42144649b1fc73b242bc2', '6f061887ca4ccd1999cfd447f6d7c6f0', 'shop.example.test', '\x93f6235e85ca9aad81950314f2732247e261736b9196cd12b5c90bfa12c4dfe72c3045b6be455557777593ee2ef5d3b2dfd6698163038c5c42dfeab5cd8d9171823f051eeb44e873a568962c8bc0e624463cf1d7eb9396fe4769cf7ca48042d9a267bcf0c9f60b8a7ef7cd92c08b09dddbe1491f7fb27526ef70075892dbdc5faa4d8b61c6750ef911a9067a7df89f2d0111e81234a664928ef6ecd358bed36aea85098920a96828aa68e301a5e43f81faee6582d89741dd5d617c88da68447e22fd55637d3baf236c35af754e312d1bcd0bbb', 'offered', 1, 0, 0, NULL, NULL, NULL, 1798275061686, 32503680000000, NULL);
INSERT INTO public.surefoot_scripts VALUES ('127.0.0.1:28080', '127.0.0.1', '{
  "version": 2,
  "domain": "127.0.0.1:28080",
  "serviceName": "127.0.0.1:28080",
  "built": true,
  "scripts": [
    {
      "scriptId": "7e1a70a3-7037-4177-9fac-7dfcf4f3119b",
      "scriptName": "Default Flow",
      "scriptType": "golden",
      "isGolden": true,
      "entryUrl": "http://127.0.0.1:28080/",
      "locale": "en-US",
      "createdAt": "2026-12-26T08:50:54Z",
      "lastSuccessAt": "2026-12-26T08:50:56Z",
      "consecutiveFailures": 0,
      "successCount": 2,
      "totalRuns": 2,
      "actionCache": {
        "taskId": "a377f701-2fbd-467e-8255-d18c1433bf9e",
        "status": "completed",
        "steps": [
          {
            "stepIndex": 0,
            "actionType": "goToUrl",
            "arguments": [
              "http://127.0.0.1:28080/"
            ],
            "success": true
          },
          {
            "stepIndex": 1,
            "actionType": "actElement",
            "instruction": "Type the identity",
            "method": "fill",
            "xpath": "/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]",
            "selectors": {
              "xpath": "/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]",
              "cssSelector": "input[name=''email''][type=''email'']",
              "name": "email",
              "placeholder": "[address]"
            },
            "arguments": [
              "__IDENTITY__"
            ],
            "success": true,
            "boundingBox": {
              "x": 50,
              "y": 140,
              "width": 177,
              "height": 21
            },
            "fingerprint": {
              "role": "textbox",
              "name": "Email",
              "contentHash": "14b25406d39c72488a8a979862aac0c3f3c0182d",
              "content": "forgot your password? | [address] | email"
            },
            "element": {
              "tag": "input",
              "role": "textbox",
              "name": "Email",
              "heading": "Forgot your password?",
              "near": "Give us your address, and we will send a link. Email Send reset link",
              "landmark": "main",
              "type": "email",
              "nameAttr": "email",
              "placeholder": "[address]",
              "autocomplete": "email",
              "action": "http://127.0.0.1:28080/sent.html",
              "xpath": "/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]",
              "css": "input[name=''email''][type=''email'']",
              "box": {
                "x": 50,
                "y": 140,
                "width": 177,
                "height": 21
              }
            }
          },
          {
            "stepIndex": 2,
            "actionType": "actElement",
            "instruction": "Click \"Send reset link\"",
            "method": "click",
            "xpath": "/html[1]/body[1]/main[1]/form[1]/button[1]",
            "selectors": {
              "xpath": "/html[1]/body[1]/main[1]/form[1]/button[1]",
              "cssSelector": "button#send[data-testid=''send'']",
              "textContent": "Send reset link",
              "dataTestId": "send"
            },
            "success": true,
            "boundingBox": {
              "x": 231,
              "y": 140,
              "width": 104,
              "height": 21
            },
            "commit": true,
            "fingerprint": {
              "role": "button",
              "name": "Send reset link",
              "contentHash": "0aa7f64356100cc6f814af79c4b2ceb8f4277a23",
              "content": "forgot your password?"
            },
            "element": {
              "tag": "button",
              "role": "button",
              "name": "Send reset link",
              "text": "Send reset link",
              "heading": "Forgot your password?",
              "near": "Give us your address, and we will send a link. Email",
              "landmark": "main",
              "id": "send",
              "class": "primary",
              "testId": "send",
              "action": "http://127.0.0.1:28080/sent.html",
              "submits": true,
              "xpath": "/html[1]/body[1]/main[1]/form[1]/button[1]",
              "css": "button#send[data-testid=''send'']",
              "box": {
                "x": 231,
                "y": 140,
                "width": 104,
                "height": 21
              }
            },
            "rivals": [
              {
                "tag": "a",
                "role": "link",
                "name": "Orders",
                "text": "Orders",
                "near": "Forgot your password? Give us your address, and we will send",
                "landmark": "nav",
                "href": "http://127.0.0.1:28080/orders.html",
                "xpath": "/html[1]/body[1]/nav[1]/a[1]",
                "css": "a",
                "box": {
                  "x": 8,
                  "y": 8,
                  "width": 44,
                  "height": 17
                }
              }
            ]
          },
          {
            "stepIndex": 3,
            "actionType": "complete",
            "success": true
          }
        ]
      }
    },
    {
      "scriptId": "d2df7bdd-24dc-4f32-81d0-2bf8a417250c",
      "scriptName": "Playbook",
      "scriptType": "playbook",
      "isGolden": false,
      "entryUrl": "http://127.0.0.1:28080/orders.html",
      "locale": "en-US",
      "playbook": "ed925b1556f3dfa0ac8dacf09d410a03",
      "createdAt": "2026-12-26T08:50:57Z",
      "lastSuccessAt": "2026-12-26T08:50:57Z",
      "consecutiveFailures": 0,
      "successCount": 1,
      "totalRuns": 1,
      "actionCache": {
        "taskId": "ce58ee28-aeb2-46d6-90b2-1ec1aa826269",
        "status": "completed",
        "steps": [
          {
            "stepIndex": 0,
            "actionType": "goToUrl",
            "arguments": [
              "http://127.0.0.1:28080/orders.html"
            ],
            "success": true
          },
          {
            "stepIndex": 1,
            "actionType": "actElement",
            "instruction": "Click Archive for invoice 1002",
            "method": "click",
            "xpath": "/html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[3]/td[3]/button[1]",
            "selectors": {
              "xpath": "/html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[3]/td[3]/button[1]",
              "cssSelector": "button",
              "textContent": "Archive"
            },
            "success": true,
            "boundingBox": {
              "x": 193,
              "y": 130,
              "width": 60,
              "height": 21
            },
            "commit": true,
            "fingerprint": {
              "role": "button",
              "name": "Archive",
              "contentHash": "0c9e2452eb44844c92dc870afbf7213b61c5ae10",
              "content": "orders | invoice 1002 [clock]"
            },
            "element": {
              "tag": "button",
              "role": "button",
              "name": "Archive",
              "text": "Archive",
              "row": "Invoice 1002 3 minutes ago",
              "heading": "Orders",
              "near": "Invoice 1002 3 minutes ago Shipping address City",
              "landmark": "main",
              "xpath": "/html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[3]/td[3]/button[1]",
              "css": "button",
              "box": {
                "x": 193,
                "y": 130,
                "width": 60,
                "height": 21
              }
            },
            "rivals": [
              {
                "tag": "button",
                "role": "button",
                "name": "Archive",
                "text": "Archive",
                "row": "Invoice 1001 09:15",
                "heading": "Orders",
                "near": "Invoice 1001 09:15 Invoice 1002 3 minutes ago",
                "landmark": "main",
                "xpath": "/html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[2]/td[3]/button[1]",
                "css": "button",
                "box": {
                  "x": 193,
                  "y": 105,
                  "width": 60,
                  "height": 21
                }
              },
              {
                "tag": "button",
                "role": "button",
                "name": "Print",
                "text": "⎙",
                "heading": "Orders",
                "near": "$47.89 It leaves on Monday.",
                "landmark": "main",
                "ariaLabel": "Print",
                "xpath": "/html[1]/body[1]/main[1]/div[1]//button[1]",
                "css": "button",
                "box": {
                  "x": 8,
                  "y": 397,
                  "width": 21,
                  "height": 21
                }
              },
              {
                "tag": "button",
                "role": "button",
                "name": "Open chat",
                "text": "Open chat",
                "heading": "Help",
                "near": "Help",
                "xpath": "/html[1]/body[1]/button[1]",
                "css": "button",
                "box": {
                  "x": 8,
                  "y": 67,
                  "width": 78,
                  "height": 21
                }
              }
            ]
          },
          {
            "stepIndex": 2,
            "actionType": "complete",
            "success": true
          }
        ]
      }
    }
  ]
}
');
INSERT INTO public.surefoot_scripts VALUES ('example.com', 'example.com', '{
  "version": 2,
  "domain": "example.com",
  "serviceName": "Example",
  "hosts": [
    "id.example.net"
  ],
  "built": true,
  "scripts": [
    {
      "scriptId": "0b1c2d3e-0000-4000-8000-000000000001",
      "scriptName": "Every field",
      "scriptType": "golden",
      "isGolden": true,
      "entryUrl": "https://example.com/forgot",
      "locale": "de",
      "successPatterns": [
        "check your email"
      ],
      "endsInCode": true,
      "pinned": true,
      "notes": "The form is behind Help.",
      "outgrown": [
        "1a2b3c4d"
      ],
      "family": "5e6f7a8b",
      "createdAt": "2026-01-31T09:00:00Z",
      "lastSuccessAt": "2026-01-31T09:00:00Z",
      "consecutiveFailures": 1,
      "successCount": 5,
      "totalRuns": 6,
      "actionCache": {
        "taskId": "0b1c2d3e-0000-4000-8000-000000000002",
        "status": "completed",
        "steps": [
          {
            "stepIndex": 0,
            "actionType": "goToUrl",
            "arguments": [
              "https://example.com/forgot"
            ]
          },
          {
            "stepIndex": 1,
            "actionType": "wait",
            "success": true
          },
          {
            "stepIndex": 2,
            "actionType": "actElement",
            "method": "click",
            "xpath": "/html[1]/body[1]/form[1]/input[1]",
            "optional": true,
            "spot": {
              "x": 12,
              "y": 9.5,
              "area": {
                "x": 8,
                "y": 120.5,
                "width": 96,
                "height": 21
              },
              "patch": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
              "words": "Accept"
            }
          },
          {
            "stepIndex": 3,
            "actionType": "actElement",
            "method": "fill",
            "xpath": "/html[1]/body[1]/form[1]/input[1]",
            "arguments": [
              "__IDENTITY__"
            ]
          },
          {
            "stepIndex": 4,
            "actionType": "actElement",
            "method": "fill",
            "xpath": "/html[1]/body[1]/form[1]/input[1]",
            "arguments": [
              "__POSTCODE__"
            ]
          },
          {
            "stepIndex": 5,
            "actionType": "actElement",
            "method": "press",
            "xpath": "/html[1]/body[1]/form[1]/input[1]",
            "arguments": [
              "Enter"
            ],
            "advances": true
          },
          {
            "stepIndex": 6,
            "actionType": "actElement",
            "method": "selectOptionFromDropdown",
            "xpath": "/html[1]/body[1]/form[1]/input[1]",
            "arguments": [
              "Email"
            ]
          },
          {
            "stepIndex": 7,
            "actionType": "actElement",
            "method": "check",
            "xpath": "/html[1]/body[1]/form[1]/input[1]"
          },
          {
            "stepIndex": 8,
            "actionType": "actElement",
            "method": "uncheck",
            "xpath": "/html[1]/body[1]/form[1]/input[1]"
          },
          {
            "stepIndex": 9,
            "actionType": "actElement",
            "method": "hover",
            "xpath": "/html[1]/body[1]/form[1]/input[1]"
          },
          {
            "stepIndex": 10,
            "actionType": "actElement",
            "instruction": "Click “Send a link”",
            "method": "click",
            "xpath": "/html[1]/body[1]/form[1]/button[1]",
            "selectors": {
              "xpath": "/html[1]/body[1]/form[1]/button[1]",
              "cssSelector": "button#go",
              "textContent": "Send a link",
              "ariaLabel": "Send a link",
              "name": "go",
              "placeholder": "Go",
              "dataTestId": "go"
            },
            "success": true,
            "boundingBox": {
              "x": 8,
              "y": 120.5,
              "width": 96,
              "height": 21
            },
            "durationMs": 412.5,
            "frame": [
              "/html[1]/body[1]/iframe[1]"
            ],
            "commit": true,
            "fingerprint": {
              "role": "button",
              "name": "Send a link",
              "firstName": "Send link",
              "contentHash": "2d71e09ae531040ed294969ac4f459bd29e6f24c",
              "content": "Forgot your password? | Account 7",
              "twins": 1
            },
            "element": {
              "tag": "button",
              "role": "button",
              "name": "Send a link",
              "text": "Send a link",
              "caption": "Then",
              "row": "Account 7",
              "heading": "Forgot your password?",
              "near": "Email",
              "landmark": "main",
              "type": "submit",
              "id": "go",
              "class": "primary",
              "nameAttr": "go",
              "placeholder": "Go",
              "ariaLabel": "Send a link",
              "testId": "go",
              "autocomplete": "off",
              "href": "https://id.example.net/send",
              "action": "https://id.example.net/send",
              "submits": true,
              "xpath": "/html[1]/body[1]/form[1]/button[1]",
              "css": "button#go",
              "box": {
                "x": 8,
                "y": 120.5,
                "width": 96,
                "height": 21
              }
            },
            "rivals": [
              {
                "tag": "button",
                "role": "button",
                "name": "Cancel",
                "text": "Cancel",
                "caption": "Then",
                "row": "Account 7",
                "heading": "Forgot your password?",
                "near": "Email",
                "landmark": "main",
                "type": "submit",
                "id": "go",
                "class": "primary",
                "nameAttr": "go",
                "placeholder": "Go",
                "ariaLabel": "Send a link",
                "testId": "go",
                "autocomplete": "off",
                "href": "https://id.example.net/send",
                "action": "https://id.example.net/send",
                "submits": true,
                "xpath": "/html[1]/body[1]/form[1]/button[2]",
                "css": "button#go",
                "box": {
                  "x": 8,
                  "y": 120.5,
                  "width": 96,
                  "height": 21
                }
              }
            ]
          },
          {
            "stepIndex": 11,
            "actionType": "complete"
          }
        ]
      }
    }
  ]
}
');
INSERT INTO public.surefoot_trash VALUES ('127.0.0.1:28080', '2026-12-26 08:50:59.30201+00', '05aa8352-2eb7-49b0-b68a-148771b13d5f', '{
  "version": 2,
  "domain": "127.0.0.1:28080",
  "scripts": [
    {
      "scriptId": "05aa8352-2eb7-49b0-b68a-148771b13d5f",
      "scriptName": "Default Flow (copy)",
      "scriptType": "golden",
      "isGolden": false,
      "entryUrl": "http://127.0.0.1:28080/",
      "locale": "en-US",
      "createdAt": "2026-12-26T08:50:59Z",
      "consecutiveFailures": 0,
      "successCount": 0,
      "totalRuns": 0,
      "actionCache": {
        "taskId": "c7128523-2054-40c1-89e9-617e638aedce",
        "status": "completed",
        "steps": [
          {
            "stepIndex": 0,
            "actionType": "goToUrl",
            "arguments": [
              "http://127.0.0.1:28080/"
            ],
            "success": true
          },
          {
            "stepIndex": 1,
            "actionType": "actElement",
            "instruction": "Type the identity",
            "method": "fill",
            "xpath": "/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]",
            "selectors": {
              "xpath": "/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]",
              "cssSelector": "input[name=''email''][type=''email'']",
              "name": "email",
              "placeholder": "[address]"
            },
            "arguments": [
              "__IDENTITY__"
            ],
            "success": true,
            "boundingBox": {
              "x": 50,
              "y": 140,
              "width": 177,
              "height": 21
            },
            "fingerprint": {
              "role": "textbox",
              "name": "Email",
              "contentHash": "14b25406d39c72488a8a979862aac0c3f3c0182d",
              "content": "forgot your password? | [address] | email"
            },
            "element": {
              "tag": "input",
              "role": "textbox",
              "name": "Email",
              "heading": "Forgot your password?",
              "near": "Give us your address, and we will send a link. Email Send reset link",
              "landmark": "main",
              "type": "email",
              "nameAttr": "email",
              "placeholder": "[address]",
              "autocomplete": "email",
              "action": "http://127.0.0.1:28080/sent.html",
              "xpath": "/html[1]/body[1]/main[1]/form[1]/label[1]/input[1]",
              "css": "input[name=''email''][type=''email'']",
              "box": {
                "x": 50,
                "y": 140,
                "width": 177,
                "height": 21
              }
            }
          },
          {
            "stepIndex": 2,
            "actionType": "actElement",
            "instruction": "Click \"Send reset link\"",
            "method": "click",
            "xpath": "/html[1]/body[1]/main[1]/form[1]/button[1]",
            "selectors": {
              "xpath": "/html[1]/body[1]/main[1]/form[1]/button[1]",
              "cssSelector": "button#send[data-testid=''send'']",
              "textContent": "Send reset link",
              "dataTestId": "send"
            },
            "success": true,
            "boundingBox": {
              "x": 231,
              "y": 140,
              "width": 104,
              "height": 21
            },
            "commit": true,
            "fingerprint": {
              "role": "button",
              "name": "Send reset link",
              "contentHash": "0aa7f64356100cc6f814af79c4b2ceb8f4277a23",
              "content": "forgot your password?"
            },
            "element": {
              "tag": "button",
              "role": "button",
              "name": "Send reset link",
              "text": "Send reset link",
              "heading": "Forgot your password?",
              "near": "Give us your address, and we will send a link. Email",
              "landmark": "main",
              "id": "send",
              "class": "primary",
              "testId": "send",
              "action": "http://127.0.0.1:28080/sent.html",
              "submits": true,
              "xpath": "/html[1]/body[1]/main[1]/form[1]/button[1]",
              "css": "button#send[data-testid=''send'']",
              "box": {
                "x": 231,
                "y": 140,
                "width": 104,
                "height": 21
              }
            },
            "rivals": [
              {
                "tag": "a",
                "role": "link",
                "name": "Orders",
                "text": "Orders",
                "near": "Forgot your password? Give us your address, and we will send",
                "landmark": "nav",
                "href": "http://127.0.0.1:28080/orders.html",
                "xpath": "/html[1]/body[1]/nav[1]/a[1]",
                "css": "a",
                "box": {
                  "x": 8,
                  "y": 8,
                  "width": 44,
                  "height": 17
                }
              }
            ]
          },
          {
            "stepIndex": 3,
            "actionType": "complete",
            "success": true
          }
        ]
      }
    }
  ]
}
');
SELECT pg_catalog.setval('public.river_job_id_seq', 1, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.surefoot_log_id_seq', 15, true);
ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.surefoot_annotations
    ADD CONSTRAINT surefoot_annotations_pkey PRIMARY KEY (site);
ALTER TABLE ONLY public.surefoot_journal_key
    ADD CONSTRAINT surefoot_journal_key_pkey PRIMARY KEY (single);
ALTER TABLE ONLY public.surefoot_journal
    ADD CONSTRAINT surefoot_journal_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.surefoot_leases
    ADD CONSTRAINT surefoot_leases_pkey PRIMARY KEY (site, slot);
ALTER TABLE ONLY public.surefoot_limits
    ADD CONSTRAINT surefoot_limits_pkey PRIMARY KEY (site);
ALTER TABLE ONLY public.surefoot_log
    ADD CONSTRAINT surefoot_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.surefoot_migrations
    ADD CONSTRAINT surefoot_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.surefoot_playbooks
    ADD CONSTRAINT surefoot_playbooks_pkey PRIMARY KEY (site);
ALTER TABLE ONLY public.surefoot_queue_migrations
    ADD CONSTRAINT surefoot_queue_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.surefoot_resets
    ADD CONSTRAINT surefoot_resets_key_hash_key UNIQUE (key_hash);
ALTER TABLE ONLY public.surefoot_resets
    ADD CONSTRAINT surefoot_resets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.surefoot_scripts
    ADD CONSTRAINT surefoot_scripts_pkey PRIMARY KEY (site);
ALTER TABLE ONLY public.surefoot_trash
    ADD CONSTRAINT surefoot_trash_pkey PRIMARY KEY (site, deleted_at, script_id);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE INDEX surefoot_annotations_domain_idx ON public.surefoot_annotations USING btree (domain);
CREATE INDEX surefoot_journal_at_idx ON public.surefoot_journal USING btree (at);
CREATE INDEX surefoot_playbooks_domain_idx ON public.surefoot_playbooks USING btree (domain);
CREATE INDEX surefoot_resets_due ON public.surefoot_resets USING btree (until) WHERE ((ended_at IS NULL) AND (until > 0));
CREATE INDEX surefoot_resets_ended ON public.surefoot_resets USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE INDEX surefoot_resets_expiry ON public.surefoot_resets USING btree (expires_at) WHERE (ended_at IS NULL);
CREATE INDEX surefoot_resets_line ON public.surefoot_resets USING btree (site, state, created_at, id) WHERE (ended_at IS NULL);
CREATE INDEX surefoot_resets_offered ON public.surefoot_resets USING btree (ticket) WHERE (state = 'offered'::text);
CREATE INDEX surefoot_scripts_domain_idx ON public.surefoot_scripts USING btree (domain);
