ALTER TABLE "webhooks"
    ADD COLUMN "disabled" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "paused_until" TIMESTAMPTZ(3);

CREATE OR REPLACE FUNCTION "add_deliveries"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO "deliveries" ("webhook_id", "event_id", "workspace", "type", "at", "actor", "data", "due_at")
    SELECT webhook.id, event.id, event.workspace, event.type, event.at, event.actor, event.data, event.at
    FROM added AS event
    JOIN "webhooks" AS webhook ON webhook.workspace = ANY (ARRAY[event.workspace, '*'])
    WHERE NOT webhook.disabled AND (cardinality(webhook.types) = 0 OR event.type = ANY (webhook.types));
    RETURN NULL;
END
$$;
