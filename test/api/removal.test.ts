import supertest from "supertest";
import { expect, test } from "vitest";
import {
  check,
  grant,
  newCall,
  openCard,
  read,
  resolve,
  restrict,
  ruling,
  submit,
} from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { sql } from "../support/sql.ts";

const server = useServer();

async function furnish(workspace, user) {
  const { admin } = workspace;
  const agent = await workspace.as("member", user);
  await grant(admin, "add", { user });
  const cards = [
    await openCard(admin, "wipe", {}, { user }),
    await openCard(admin, "wipe", {}, { user }),
  ];
  await resolve(agent, cards[1].id, "approve").expect(200);
  const link = await admin.post("/assistant/sign-in-links/").send({ role: "member", user });
  const token = link.body.url.split("#token=")[1];

  return async function whatIsLeft() {
    return [
      (await agent.get("/assistant/me")).status,
      (await supertest(server.url).post("/assistant/sessions/").send({ token })).status,
      (await check(admin, "add", {}, { user })).decision,
      ruling(await submit(admin, cards[0].body)),
      ruling(await submit(admin, cards[1].body)),
    ];
  };
}

const UNTOUCHED = [200, 201, "allow", "ask destructive", "allow approved"];

test("offboarding takes a user's keys, links, grants and open calls, and nobody else's", async () => {
  const workspace = server.workspace();
  const [ann, bob] = [await furnish(workspace, "ann/1@x"), await furnish(workspace, "bob")];
  const namesake = await furnish(server.workspace(), "ann/1@x");
  await workspace.admin.delete(`/assistant/users/${encodeURIComponent("ann/1@x")}`).expect(204);
  expect(await ann()).toEqual([401, 401, "ask", "deny cancelled", "deny cancelled"]);
  expect([await bob(), await namesake()]).toEqual([UNTOUCHED, UNTOUCHED]);
});

test("erasing a workspace leaves nothing of it, and all of the others", async () => {
  const workspace = server.workspace();
  const [erased, other] = [
    await furnish(workspace, "ann"),
    await furnish(server.workspace(), "ann"),
  ];
  await restrict(workspace.admin, "list", "deny");
  await check(workspace.admin, "list");
  await workspace.admin.delete("/assistant/workspace").expect(204);

  for (const list of ["grants", "restrictions", "keys", "calls", "events"]) {
    expect((await read(workspace.admin, `${list}/`))[list]).toEqual([]);
  }
  expect((await check(workspace.admin, "list")).decision).toBe("allow");
  expect(await erased()).toEqual([401, 401, "ask", "ask destructive", "ask destructive"]);
  expect(await other()).toEqual(UNTOUCHED);
});

test("erasing a workspace also takes a call that is stored while it runs", async () => {
  const workspace = server.workspace();
  await submit(workspace.admin, newCall("list", {}, { tool_call_id: "early" }));
  // Stands in for a submit that commits just after the erasure has looked at the table.
  await sql(
    server,
    `CREATE FUNCTION store_late() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
       OLD.tool_call_id := 'late';
       INSERT INTO calls SELECT OLD.*;
       RETURN NULL;
     END $$`,
  );
  await sql(
    server,
    `CREATE TRIGGER store_late AFTER DELETE ON calls
     FOR EACH ROW WHEN (OLD.tool_call_id = 'early') EXECUTE FUNCTION store_late()`,
  );
  await workspace.admin.delete("/assistant/workspace").expect(204);
  expect((await read(workspace.admin, "calls/")).calls).toEqual([]);
});

test("retention removes finished calls and events, and keeps open calls and grants", async () => {
  const { admin } = server.workspace();
  await grant(admin, "add");
  await submit(admin, newCall("add"));
  await resolve(admin, (await openCard(admin)).id, "decline");
  await resolve(admin, (await openCard(admin)).id, "approve");
  await openCard(admin);
  await server.restart({ env: { ASSENT_RETENTION_DAYS: "0.00001" } });

  await expect.poll(async () => (await read(admin, "events/")).events).toEqual([]);
  await expect
    .poll(async () => (await read(admin, "calls/")).calls.map(({ status }) => status))
    .toEqual(["pending", "approved"]);
  expect((await check(admin, "add")).decision).toBe("allow");
});
