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
    "input_hash" TEXT NOT NULL,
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
CREATE INDEX "calls_workspace_created_at_id_idx" ON "calls" ("workspace", "created_at", "id");
CREATE INDEX "calls_workspace_tool_created_at_id_idx" ON "calls" ("workspace", "tool", "created_at", "id");
CREATE INDEX "calls_workspace_user_created_at_id_idx" ON "calls" ("workspace", "user", "created_at", "id") WHERE "user" IS NOT NULL;
CREATE INDEX "calls_workspace_status_created_at_id_idx" ON "calls" ("workspace", "status", "created_at", "id");
CREATE INDEX "calls_workspace_effect_created_at_id_idx" ON "calls" ("workspace", "effect", "created_at", "id") WHERE "effect" <> 'read';
CREATE INDEX "calls_workspace_reason_created_at_id_idx" ON "calls" ("workspace", "reason", "created_at", "id") WHERE "reason" <> 'read';
CREATE INDEX "calls_workspace_resolved_by_created_at_id_idx" ON "calls" ("workspace", "resolved_by", "created_at", "id") WHERE "resolved_by" IS NOT NULL;
CREATE INDEX "calls_asked_idx" ON "calls" ("workspace", "created_at", "id") WHERE "ask_reason" IS NOT NULL;
CREATE INDEX "calls_expires_at_idx" ON "calls" ("expires_at") WHERE "status" IN ('pending', 'approved');
