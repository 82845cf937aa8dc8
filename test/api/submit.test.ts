import { expect, test } from "vitest";
import {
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

const server = useServer();

const report = (agent, id, outcome) => agent.post(`/assistant/calls/${id}/outcome`).send(outcome);
const prepare = async (agent, body) =>
  (await agent.post("/assistant/calls/prepare").send(body).expect(200)).body;

test("an allowed call is recorded with the grant that let it run", async () => {
  const { admin } = server.workspace();
  await grant(admin, "family:tables");
  const result = await submit(
    admin,
    newCall("add", { table: "a" }, { user: "ann", summary: "Adding." }),
  );
  expect(result).toMatchObject({
    decision: "allow",
    call: {
      status: "released",
      reason: "family_grant",
      key: "family:tables",
      label: "Used add",
      asked: false,
    },
  });
  expect(await read(admin, `calls/${result.call.id}`)).toEqual(result.call);
});

test("a denied call stays denied when the rule goes", async () => {
  const { admin } = server.workspace();
  const body = newCall("list");
  await restrict(admin, "list", "deny");
  expect((await submit(admin, body)).call.status).toBe("denied");
  await admin.delete("/assistant/restrictions/list");
  expect(ruling(await submit(admin, body))).toBe("deny restricted");
});

test("of fifty first submits of one call, one gets the allow", async () => {
  const { admin } = server.workspace();
  const body = newCall("list");
  const results = await Promise.all(Array.from({ length: 50 }, () => submit(admin, body)));
  expect(results.map(ruling).toSorted()).toEqual([
    "allow read",
    ...Array(49).fill("deny already_released"),
  ]);
});

test("a retry with the winner's attempt id is allowed, until an outcome or a deny", async () => {
  const { admin } = server.workspace();
  const body = newCall("list", {}, { attempt_id: "first-attempt" });
  const { call } = await submit(admin, body);
  expect(JSON.stringify(call)).not.toContain("first-attempt");
  expect(ruling(await submit(admin, body))).toBe("allow read");
  for (const attempt_id of ["second", undefined]) {
    expect(ruling(await submit(admin, body, { attempt_id }))).toBe("deny already_released");
  }
  await restrict(admin, "list", "deny");
  expect(ruling(await submit(admin, body))).toBe("deny restricted");
  await restrict(admin, "list", "ask");
  expect(ruling(await submit(admin, body))).toBe("allow read");
  await report(admin, call.id, { status: "succeeded" }).expect(200);
  expect(ruling(await submit(admin, body))).toBe("deny already_released");
});

test("a call is bound to its tool, input and user, and inputs compare as values", async () => {
  const { admin } = server.workspace();
  const { body } = await openCard(
    admin,
    "connect",
    { service: "crm", token: "one" },
    { user: "ann" },
  );
  expect((await submit(admin, body, { input: { token: "one", service: "crm" } })).decision).toBe(
    "ask",
  );
  const changes = [
    { tool: "list" },
    { user: "bob" },
    { user: undefined },
    { input: { service: "crm", token: "two" } },
  ];
  for (const change of changes) {
    const response = await admin.post("/assistant/calls/").send({ ...body, ...change });
    expect(response).toMatchObject({ status: 409, body: { code: "call_mismatch" } });
  }
});

test("a call with no secret is bound to its input too, at any depth", async () => {
  const { admin } = server.workspace();
  const { body } = await openCard(admin, "add", { table: "a", note: { x: 1, y: [1, 2] } });
  const reordered = { note: { y: [1, 2], x: 1 }, table: "a" };
  expect((await submit(admin, body, { input: reordered })).decision).toBe("ask");
  for (const note of [{ x: "1", y: [1, 2] }, { x: 1, y: [2, 1] }, { x: 1 }, undefined]) {
    const input = { table: "a", note };
    await admin
      .post("/assistant/calls/")
      .send({ ...body, input })
      .expect(409);
  }
});

test("the mask does not stand for the secret that it hides", async () => {
  const { admin } = server.workspace();
  const { body, call } = await openCard(admin, "connect", { token: "one" });
  const response = await admin.post("/assistant/calls/").send({ ...body, input: call.input });
  expect(response.body.code).toBe("call_mismatch");
});

test("calls that share a commit are each stored as sent, whatever their text holds", async () => {
  const { admin } = server.workspace();
  const texts = ["a\tb", "a\nb\r\n", "\\t\\N\\", "\u0000", "", "null", "\"{,}'", "é\u2028😀"];
  const bodies = texts.flatMap((text, index) => {
    const id = `${index}${text.replace(/\p{Cc}/gu, " ")}`;
    const fields = { summary: text, thread_id: id, user: id };
    return ["list", "add", id].map((tool) => newCall(tool, { note: { [text]: text } }, fields));
  });
  const results = await Promise.all(bodies.map((body) => submit(admin, body)));
  for (const [index, { call }] of results.entries()) {
    expect(call).toMatchObject(bodies[index]);
    expect(await read(admin, `calls/${call.id}`)).toEqual(call);
  }
});

test("an approval never carries over to another call", async () => {
  const { admin } = server.workspace();
  const { id, body } = await openCard(admin);
  await resolve(admin, id, "approve");
  expect((await submit(admin, body, { tool_call_id: "other" })).decision).toBe("ask");
  expect((await submit(admin, body, { thread_id: "other" })).decision).toBe("ask");
  expect((await submit(server.workspace().admin, body)).decision).toBe("ask");
});

test.each([
  ["4821", "Uses pin 4821, for order 148219.", "Uses pin [secret], for order 148219."],
  [["secret", "a.b"], "A secret, a.b and axb.", "A [secret], [secret] and axb."],
  [Array.from({ length: 101 }, (_, index) => `part ${index}`), "Connecting.", "[secret]"],
])(
  "a summary does not quote a short secret, or one of many parts (%#)",
  async (token, summary, kept) => {
    const { call } = await submit(
      server.workspace().admin,
      newCall("connect", { token }, { summary }),
    );
    expect(call.summary).toBe(kept);
  },
);

test("a secret is masked everywhere, also in the summary and for a mistyped tool", async () => {
  const { admin } = server.workspace();
  const input = { service: "crm", token: "hunter2-secret" };
  const { call } = await submit(
    admin,
    newCall("connect", input, { summary: "With hunter2-secret." }),
  );
  expect(call).toMatchObject({
    input: { service: "crm", token: "[secret]" },
    summary: "With [secret].",
  });
  await submit(admin, newCall("Connect", input));
  await submit(admin, newCall("connect", { token: ["hunter2-secret"] }));
  for (const path of ["calls/", "calls/?format=csv", "events/"]) {
    expect((await admin.get(`/assistant/${path}`).expect(200)).text).not.toContain("hunter2");
  }
});

test("a grant made meanwhile releases a pending call, but undoes no decline", async () => {
  const { admin } = server.workspace();
  const [waiting, declined] = [await openCard(admin, "add"), await openCard(admin, "add")];
  await resolve(admin, declined.id, "decline", { reason: "Not that table." });
  await grant(admin, "add");
  expect(await submit(admin, waiting.body)).toMatchObject({
    decision: "allow",
    call: { key: "add", asked: true },
  });
  const refusal = await submit(admin, declined.body);
  expect(ruling(refusal)).toBe("deny declined");
  expect(refusal.message).toContain("Not that table.");
});

test("an ask restriction does not void an approval", async () => {
  const { admin } = server.workspace();
  const { id, body } = await openCard(admin, "add");
  await resolve(admin, id, "approve");
  await restrict(admin, "*", "ask");
  expect(ruling(await submit(admin, body))).toBe("allow approved");
});

test("prepare opens a card, never releases, and remembers that the call asked", async () => {
  const { admin } = server.workspace();
  for (const tool of ["list", "nope"])
    expect(await prepare(admin, newCall(tool))).toEqual({ asks: false, call: null });
  expect((await read(admin, "calls/")).calls).toEqual([]);

  const body = newCall("add");
  const { call } = await prepare(admin, body);
  await resolve(admin, call.id, "approve", { remember: "always" });
  expect(await prepare(admin, body)).toMatchObject({ asks: true, call: { status: "approved" } });
  await admin
    .post("/assistant/calls/prepare")
    .send({ ...body, tool: "run" })
    .expect(409);
  expect(ruling(await submit(admin, body))).toBe("allow approved");
  expect((await prepare(admin, body)).asks).toBe(true);
});

test("a pending or approved call can be cancelled, and a released one cannot", async () => {
  const { admin } = server.workspace();
  const cancel = (id) => admin.post(`/assistant/calls/${id}/cancel`);
  const [pending, approved] = [await openCard(admin), await openCard(admin)];
  await resolve(admin, approved.id, "approve");
  for (const { id, body } of [pending, approved]) {
    const first = await cancel(id).expect(200);
    expect((await cancel(id).expect(200)).body).toEqual(first.body);
    expect(ruling(await submit(admin, body))).toBe("deny cancelled");
  }
  await cancel((await submit(admin, newCall("list"))).call.id).expect(409);
});

test("only a released call takes an outcome, and only one", async () => {
  const workspace = server.workspace();
  const { admin } = workspace;
  await report(admin, (await openCard(admin)).id, { status: "succeeded" }).expect(409);
  const { call } = await submit(admin, newCall("list"));
  const failure = { status: "failed", error: "Out of\u0000 credit" };
  expect((await report(admin, call.id, failure).expect(200)).body).toMatchObject(failure);
  await report(admin, call.id, failure).expect(200);
  await report(admin, call.id, { status: "succeeded" }).expect(409);
  await report(await workspace.as("runtime"), call.id, failure).expect(409);
});

test("a workspace with 10,000 pending calls opens no more, and decides all else", async () => {
  const { admin, key } = server.workspace();
  const first = await openCard(admin);
  const headers = {
    "X-API-Key": (await key("runtime")).secret,
    "Content-Type": "application/json",
  };
  const statuses = { 200: 0, 429: 0 };
  const lane = async () => {
    for (let sent = 0; sent < 50; sent++) {
      const body = JSON.stringify(newCall("wipe"));
      const response = await fetch(`${server.url}/assistant/calls/`, {
        method: "POST",
        headers,
        body,
      });
      await response.arrayBuffer();
      statuses[response.status] += 1;
    }
  };
  await Promise.all(Array.from({ length: 201 }, lane));
  expect(statuses).toEqual({ 200: 9999, 429: 51 });

  expect((await submit(admin, first.body)).decision).toBe("ask");
  expect((await submit(admin, newCall("list"))).decision).toBe("allow");
  await openCard(server.workspace().admin);
  await resolve(admin, first.id, "decline");
  await openCard(admin);
});
