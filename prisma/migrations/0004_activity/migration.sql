CREATE TABLE "call_counts" (
    "workspace" TEXT COLLATE "C" NOT NULL,
    "user" TEXT COLLATE "C" NOT NULL,
    "quarter" TIMESTAMPTZ(3) NOT NULL,
    "counted_through" TIMESTAMPTZ(3) NOT NULL,
    "allowed" INTEGER NOT NULL,
    "asked" INTEGER NOT NULL,
    "denied" INTEGER NOT NULL,
    PRIMARY KEY ("workspace", "user", "quarter")
);

CREATE FUNCTION quarter_of(at TIMESTAMPTZ) RETURNS TIMESTAMPTZ LANGUAGE sql IMMUTABLE
RETURN date_bin('15 minutes', at, '2000-01-01T00:00:00Z');

-- What a call counts as. It is fixed when the call is made, so no update needs a recount.
CREATE FUNCTION counts_as(ask_reason TEXT, status TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE
RETURN CASE WHEN ask_reason IS NOT NULL THEN 'asked' WHEN status = 'denied' THEN 'denied' ELSE 'allowed' END;

CREATE FUNCTION uncount_calls() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_WHEN = 'BEFORE' THEN
        -- Counting takes the same lock, so a call cannot be counted while it is being deleted.
        LOCK TABLE call_counts IN SHARE ROW EXCLUSIVE MODE;
        RETURN NULL;
    END IF;

    MERGE INTO call_counts USING (
        SELECT counted.workspace, counted."user", counted.quarter,
            count(*) FILTER (WHERE counts_as(ask_reason, status) = 'allowed') AS allowed,
            count(*) FILTER (WHERE counts_as(ask_reason, status) = 'asked') AS asked,
            count(*) FILTER (WHERE counts_as(ask_reason, status) = 'denied') AS denied
        FROM deleted
        CROSS JOIN LATERAL (VALUES (''), (deleted."user")) AS whose ("user")
        JOIN call_counts counted ON (counted.workspace, counted."user", counted.quarter)
            = (deleted.workspace, whose."user", quarter_of(deleted.created_at))
        WHERE deleted.created_at <= counted.counted_through
        GROUP BY 1, 2, 3
    ) gone ON (call_counts.workspace, call_counts."user", call_counts.quarter)
        = (gone.workspace, gone."user", gone.quarter)
    WHEN MATCHED AND call_counts.allowed + call_counts.asked + call_counts.denied
        <= gone.allowed + gone.asked + gone.denied THEN DELETE
    WHEN MATCHED THEN UPDATE SET
        allowed = call_counts.allowed - gone.allowed,
        asked = call_counts.asked - gone.asked,
        denied = call_counts.denied - gone.denied;
    RETURN NULL;
END $$;

CREATE TRIGGER lock_call_counts BEFORE DELETE ON "calls"
FOR EACH STATEMENT EXECUTE FUNCTION uncount_calls();

CREATE TRIGGER uncount_calls AFTER DELETE ON "calls" REFERENCING OLD TABLE AS deleted
FOR EACH STATEMENT EXECUTE FUNCTION uncount_calls();
