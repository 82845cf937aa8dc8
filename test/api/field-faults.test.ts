// Faults that users of other approval systems have met.
import { expect, test } from "vitest";
import { check, grant, openCard, read, resolve, restrict, ruling, submit } from "../support/api.ts";
import { sampleTools, tool } from "../support/catalog.ts";
import { useServer } from "../support/server.ts";
import { untilPast } from "../support/time.ts";

const server = useServer({
  tools: [
    ...sampleTools,
    ...["mail_send", "Mail__send", "mail__send_all"].map((name) => tool(name, { area: "mail" })),
    tool("find", { write: false, conditional_write: true, write_when: "input.target.id != ''" }),
  ],
});

async function approved(...call) {
  const { admin } = server.workspace();
  const card = await openCard(admin, ...call);
  await resolve(admin, card.id, "approve").expect(200);
  return { admin, ...card };
}

test("an approval does not cover another input under the same ids", async () => {
  const { admin, id, body } = await approved("add", { table: "a" });
  await admin
    .post("/assistant/calls/")
    .send({ ...body, input: { table: "b" } })
    .expect(409);
  expect(await read(admin, `calls/${id}`)).toMatchObject({ status: "approved", released_at: null });
});

test("one approval and fifty submits at once give one allow", async () => {
  const { admin, body } = await approved();
  const attempts = Array.from({ length: 50 }, (_, n) => ({ attempt_id: `attempt ${n}` }));
  const race = async () =>
    (await Promise.all(attempts.map((each) => submit(admin, body, each)))).map(ruling);
  const first = await race();
  expect(first.toSorted()).toEqual(["allow approved", ...Array(49).fill("deny already_released")]);
  expect(await race()).toEqual(first);
});

test("of an approval and a decline at the same moment, the runtime gets the winner's", async () => {
  const { admin } = server.workspace();
  for (const actions of [
    ["approve", "decline"],
    ["decline", "approve"],
  ]) {
    const { id, body } = await openCard(admin);
    const statuses = (await Promise.all(actions.map((action) => resolve(admin, id, action)))).map(
      (r) => r.status,
    );
    expect(statuses.toSorted((a, b) => a - b)).toEqual([200, 409]);
    expect((await submit(admin, body)).reason).toBe(`${actions[statuses.indexOf(200)]}d`);
  }
});

test("an approved destructive call is not asked about twice", async () => {
  const { admin, body } = await approved("wipe");
  expect(ruling(await submit(admin, body))).toBe("allow approved");
});

test("a deny restriction stops a call that was approved before it", async () => {
  const { admin, body } = await approved("add");
  await restrict(admin, "add", "deny");
  expect(await submit(admin, body)).toMatchObject({
    decision: "deny",
    reason: "restricted",
    call: { status: "denied" },
  });
});

test("a card outlives a crash, and so does the hash that binds it", async () => {
  const { admin } = server.workspace();
  const { id, body } = await openCard(admin, "connect", { token: "t" });
  await server.restart({ signal: "SIGKILL" });
  expect((await read(admin, "calls/?status=pending")).calls).toMatchObject([{ id }]);
  await resolve(admin, id, "approve").expect(200);
  expect(ruling(await submit(admin, body))).toBe("allow approved");
});

test("an expired card does not say that anyone refused", async () => {
  const { admin } = server.workspace();
  const { body, call } = await openCard(admin, "wipe", {}, { expires_in: 0.05 });
  await untilPast(call.expires_at);
  const result = await submit(admin, body);
  expect(ruling(result)).toBe("deny expired");
  expect(result.message).toContain("Time ran out");
  expect(result.message).not.toMatch(/refus|declin|denied|reject/i);
});

test("a member cannot resolve another member's call by its id", async () => {
  const workspace = server.workspace();
  const { id } = await openCard(workspace.admin, "wipe", {}, { user: "ann" });
  expect((await resolve(await workspace.as("member", "bob"), id, "approve")).status).toBe(404);
});

test("a runtime can neither approve its own call nor make a grant", async () => {
  const runtime = await server.workspace().as("runtime");
  const { id } = await openCard(runtime, "add");
  expect((await resolve(runtime, id, "approve")).status).toBe(403);
  expect((await runtime.post("/assistant/grants/").send({ key: "add" })).status).toBe(403);
});

test("an input that a condition cannot read counts as a write", async () => {
  const { admin } = server.workspace();
  expect((await check(admin, "find", { target: { id: "" } })).effect).toBe("read");
  for (const input of [{}, { target: 5 }]) {
    expect(await check(admin, "find", input)).toMatchObject({ decision: "ask", effect: "write" });
  }
});

test("a family grant does not cover a conditional write", async () => {
  const { admin } = server.workspace();
  await grant(admin, "family:signals");
  expect(ruling(await check(admin, "search", { table_id: "t" }))).toBe("ask no_grant");
});

test("a grant covers its exact name, and no look-alike", async () => {
  const { admin } = server.workspace();
  await grant(admin, "mail__send");
  for (const name of ["mail_send", "Mail__send", "mail__send_all"]) {
    expect(ruling(await check(admin, name))).toBe("ask no_grant");
  }
});

test("a granted command does not cover a longer one", async () => {
  const { admin } = server.workspace();
  await grant(admin, "run", { where: { command: "git status" } });
  expect((await check(admin, "run", { command: "git status" })).decision).toBe("allow");
  expect((await check(admin, "run", { command: "git status; rm -rf x" })).decision).toBe("ask");
});
