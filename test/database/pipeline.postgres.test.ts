import { expect, test } from "vitest";
import { newCall, readAll } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { sql } from "../support/sql.ts";

const server = useServer();

test("a write that fails among overlapping ones fails only its own submits", async () => {
  // The pause lets later statements queue up behind the one that is about to fail.
  await sql(
    server,
    `CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
       PERFORM pg_sleep(0.05);
       RAISE 'refused';
     END $$;
     CREATE TRIGGER refuse BEFORE INSERT ON calls
     FOR EACH ROW WHEN (NEW.thread_id = 'refused') EXECUTE FUNCTION refuse()`,
  );
  const { admin } = server.workspace();
  const send = (fields) => admin.post("/assistant/calls/").send(newCall("list", {}, fields));
  const allowed = [];
  let refusing = true;
  const lane = async () => {
    for (let last = false; !last;) {
      last = !refusing;
      const { body } = await send({});
      if (body.decision === "allow") allowed.push(body.call.id);
    }
  };
  const lanes = Promise.all(Array.from({ length: 8 }, lane));
  for (let round = 0; round < 10; round++) await send({ thread_id: "refused" }).expect(500);
  refusing = false;
  await lanes;

  const stored = (await readAll(admin, "calls")).map(({ id }) => id);
  expect(allowed.length).toBeGreaterThanOrEqual(8);
  expect(new Set(stored)).toEqual(new Set(allowed));
});
