-- Indexed text is collated "C": ids compare by their bytes, which is quicker, and the same on
-- every server whatever its locale.

CREATE TABLE "instance" (
    "id" INTEGER PRIMARY KEY CHECK ("id" = 1),
    "last_event" BIGINT NOT NULL,
    "hash_key" TEXT NOT NULL
);
INSERT INTO "instance" VALUES (1, 0, gen_random_uuid()::text || gen_random_uuid()::text);

CREATE TABLE "events" (
    "id" BIGINT PRIMARY KEY,
    "workspace" TEXT COLLATE "C" NOT NULL,
    "type" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actor" TEXT NOT NULL,
    "user" TEXT COLLATE "C",
    "data" TEXT NOT NULL
);
CREATE INDEX "events_workspace_id_idx" ON "events" ("workspace", "id");
CREATE INDEX "events_settings_idx" ON "events" ("workspace", "id") WHERE "type" NOT IN ('call.pending', 'call.resolved');

CREATE TABLE "keys" (
    "id" UUID PRIMARY KEY,
    "workspace" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "user" TEXT,
    "session" BOOLEAN NOT NULL,
    "expires_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT NOT NULL
);
CREATE UNIQUE INDEX "keys_hash_key" ON "keys" ("hash");
CREATE INDEX "keys_workspace_id_idx" ON "keys" ("workspace", "id");

CREATE TABLE "sign_in_links" (
    "hash" TEXT COLLATE "C" PRIMARY KEY,
    "workspace" TEXT COLLATE "C" NOT NULL,
    "role" TEXT NOT NULL,
    "user" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT NOT NULL
);

CREATE TABLE "grants" (
    "id" UUID PRIMARY KEY,
    "workspace" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "identity" TEXT COLLATE "C" NOT NULL,
    "thread_id" TEXT,
    "user" TEXT COLLATE "C",
    "where" TEXT,
    "fingerprint" TEXT,
    "expires_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT NOT NULL
);
CREATE UNIQUE INDEX "grants_workspace_identity_key" ON "grants" ("workspace", "identity");
CREATE INDEX "grants_workspace_id_idx" ON "grants" ("workspace", "id");
CREATE INDEX "grants_workspace_key_id_idx" ON "grants" ("workspace", "key", "id");
CREATE INDEX "grants_workspace_user_id_idx" ON "grants" ("workspace", "user", "id");
CREATE INDEX "grants_standing_idx" ON "grants" ("workspace", "id") WHERE "thread_id" IS NULL AND "user" IS NULL AND "where" IS NULL;

CREATE TABLE "restrictions" (
    "workspace" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "decision" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT NOT NULL,
    PRIMARY KEY ("workspace", "key")
);

CREATE TABLE "calls" (
    "id" UUID PRIMARY KEY,
    "workspace" TEXT COLLATE "C" NOT NULL,
    "thread_id" TEXT COLLATE "C" NOT NULL,
    "tool_call_id" TEXT COLLATE "C" NOT NULL,
    "tool" TEXT COLLATE "C" NOT NULL,
    "user" TEXT COLLATE "C",
    "input" TEXT NOT NULL,
    "input_hash" TEXT,
    "summary" TEXT,
    "kind" TEXT NOT NULL,
    "effect" TEXT COLLATE "C",
    "status" TEXT COLLATE "C" NOT NULL,
    "reason" TEXT COLLATE "C" NOT NULL,
    "key" TEXT,
    "fault" TEXT,
    "ask_reason" TEXT,
    "card" TEXT,
    "attempt_id" TEXT,
    "resolution" TEXT,
    "resolved_by" TEXT COLLATE "C",
    "cancelled_by" TEXT,
    "reported_by" TEXT,
    "error" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),
    "resolved_at" TIMESTAMPTZ(3),
    "released_at" TIMESTAMPTZ(3)
);
-- The default compression takes longer than all the rest of recording a large input.
DO $$ BEGIN
    ALTER TABLE "calls" ALTER "input" SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
CREATE UNIQUE INDEX "calls_workspace_thread_id_tool_call_id_key" ON "calls" ("workspace", "thread_id", "tool_call_id");
CREATE INDEX "calls_workspace_created_at_idx" ON "calls" ("workspace", "created_at");
CREATE INDEX "calls_workspace_tool_created_at_idx" ON "calls" ("workspace", "tool", "created_at");
CREATE INDEX "calls_workspace_user_created_at_idx" ON "calls" ("workspace", "user", "created_at") WHERE "user" IS NOT NULL;
CREATE INDEX "calls_workspace_status_created_at_idx" ON "calls" ("workspace", "status", "created_at");
CREATE INDEX "calls_workspace_effect_created_at_idx" ON "calls" ("workspace", "effect", "created_at")
    WHERE "effect" = 'destructive' OR "effect" = 'write' AND "reason" NOT IN ('tool_grant', 'family_grant');
CREATE INDEX "calls_workspace_reason_created_at_idx" ON "calls" ("workspace", "reason", "created_at") WHERE "reason" <> 'read';
CREATE INDEX "calls_workspace_resolved_by_created_at_idx" ON "calls" ("workspace", "resolved_by", "created_at") WHERE "resolved_by" IS NOT NULL;
CREATE INDEX "calls_asked_idx" ON "calls" ("workspace", "created_at") WHERE "ask_reason" IS NOT NULL;
CREATE INDEX "calls_expires_at_idx" ON "calls" ("expires_at") WHERE "status" IN ('pending', 'approved');

-- Stores the new calls whose names are free, from the text that src/calls/insert.ts writes. As a
-- procedure it is planned once for each connection, also behind a pooler, which loses named statements.
CREATE PROCEDURE insert_calls(lines TEXT, expected INTEGER, OUT at FLOAT8, OUT only_ids UUID[])
LANGUAGE plpgsql AS $$
DECLARE
    made TIMESTAMPTZ := date_trunc('milliseconds', statement_timestamp());
BEGIN
    WITH inserted AS (
        INSERT INTO calls (workspace, thread_id, tool_call_id, id, tool, "user", attempt_id,
            kind, effect, status, reason, key, ask_reason, input_hash, card, fault, summary, input,
            expires_at, created_at, released_at)
        SELECT f[1], f[2], f[3], f[4]::uuid, f[5], f[6], f[7],
            f[8], f[9], f[10], f[11], f[12], f[13], f[14], f[15], f[16], f[17], f[19],
            made + f[18]::float8 * interval '1 ms', made, CASE f[10] WHEN 'released' THEN made END
        -- Without OFFSET, the line would be split anew for each column.
        FROM (SELECT string_to_array(string_to_table(lines, E'\n'), E'\t', '') AS f OFFSET 0) AS line
        ON CONFLICT (workspace, thread_id, tool_call_id) DO NOTHING
        RETURNING id
    )
    SELECT CASE WHEN count(*) < expected THEN coalesce(array_agg(id), '{}') END INTO only_ids FROM inserted;
    at := date_part('epoch', made);
END $$;
