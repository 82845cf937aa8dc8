CREATE TABLE "webhooks" (
    "id" UUID PRIMARY KEY,
    "workspace" TEXT COLLATE "C" NOT NULL,
    "url" TEXT NOT NULL,
    "types" TEXT[],
    "secret" TEXT NOT NULL,
    "last_error" TEXT,
    "last_attempt_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "created_by" TEXT NOT NULL
);
CREATE INDEX "webhooks_workspace_id_idx" ON "webhooks" ("workspace", "id");

CREATE TABLE "deliveries" (
    "webhook_id" UUID NOT NULL REFERENCES "webhooks" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "event_id" BIGINT NOT NULL,
    "workspace" TEXT COLLATE "C" NOT NULL,
    "type" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actor" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "first_attempt_at" TIMESTAMPTZ(3),
    "last_attempt_at" TIMESTAMPTZ(3),
    PRIMARY KEY ("webhook_id", "event_id")
);
CREATE INDEX "deliveries_webhook_id_due_at_event_id_idx" ON "deliveries" ("webhook_id", "due_at", "event_id");

-- In the event's own transaction, so that no crash falls between an event and its deliveries.
CREATE FUNCTION "add_deliveries"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO "deliveries" ("webhook_id", "event_id", "workspace", "type", "at", "actor", "data", "due_at")
    SELECT webhook.id, event.id, event.workspace, event.type, event.at, event.actor, event.data, event.at
    FROM added AS event
    JOIN "webhooks" AS webhook ON webhook.workspace = ANY (ARRAY[event.workspace, '*'])
    WHERE cardinality(webhook.types) = 0 OR event.type = ANY (webhook.types);
    RETURN NULL;
END
$$;
CREATE TRIGGER "add_deliveries" AFTER INSERT ON "events" REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION "add_deliveries"();
