import { expect, test } from "vitest";
import { check, openCard, read, resolve, restrict, ruling, submit } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { BRIEF_SECONDS, untilPast } from "../support/time.ts";

const server = useServer();

const options = [{ label: "Red" }, { label: "Blue", description: "Calm" }];
const questions = [
  { id: "colour", prompt: "Which?", type: "single_select", options },
  { id: "accents", prompt: "And?", type: "multi_select", options },
  { id: "name", prompt: "Its name?", type: "text" },
  { id: "constructor", prompt: "More?", type: "text", required: false },
];
const answers = { colour: "Red", accents: ["Blue"], name: "Shop" };

test("only the same actor repeating the same answer gets a 200", async () => {
  const workspace = server.workspace();
  const { id, body } = await openCard(workspace.admin);
  const first = await resolve(workspace.admin, id, "approve").expect(200);
  expect((await resolve(workspace.admin, id, "approve").expect(200)).body).toEqual(first.body);
  await submit(workspace.admin, body);
  await resolve(workspace.admin, id, "approve").expect(200);
  await resolve(workspace.admin, id, "decline").expect(409);
  const other = await resolve(await workspace.as("admin"), id, "approve").expect(409);
  expect(other.body.code).toBe("not_pending");
});

test("a call is expired from its instant, for every reader, approved or not", async () => {
  const { admin } = server.workspace();
  const brief = () => openCard(admin, "wipe", {}, { expires_in: BRIEF_SECONDS });
  const approved = await brief();
  await resolve(admin, approved.id, "approve").expect(200);
  const pending = await brief();
  await untilPast(pending.call.expires_at);

  const [late, cancel, listed, submitted] = await Promise.all([
    resolve(admin, pending.id, "approve"),
    admin.post(`/assistant/calls/${pending.id}/cancel`),
    read(admin, "calls/?status=expired"),
    submit(admin, approved.body),
  ]);
  expect([late.status, cancel.status, listed.calls.length]).toEqual([409, 409, 2]);
  expect(ruling(submitted)).toBe("deny expired");
});

test("remembering for the thread grants this tool, thread and user", async () => {
  const workspace = server.workspace();
  const { id, call } = await openCard(workspace.admin, "add", {}, { user: "ann" });
  expect(call.can_remember).toBe(true);
  await resolve(await workspace.as("member", "ann"), id, "approve", { remember: "thread" }).expect(
    200,
  );
  const decide = async (thread_id, user) =>
    (await check(workspace.admin, "add", {}, { thread_id, user })).decision;
  expect([
    await decide("thread", "ann"),
    await decide("thread", "bob"),
    await decide("other", "ann"),
  ]).toEqual(["allow", "ask", "ask"]);
});

test("only an admin remembers always", async () => {
  const workspace = server.workspace();
  const { id } = await openCard(workspace.admin, "add", {}, { user: "ann" });
  await resolve(await workspace.as("member", "ann"), id, "approve", { remember: "always" }).expect(
    403,
  );
  await resolve(workspace.admin, id, "approve", { remember: "always" }).expect(200);
  expect(ruling(await check(workspace.admin, "add"))).toBe("allow tool_grant");
});

test.each([
  ["wipe", {}],
  ["pay", {}],
  ["edit", { method: "delete" }],
  ["run", {}],
])("remembering %s %j is refused whole", async (tool, input) => {
  const { admin } = server.workspace();
  await restrict(admin, "run", "ask");
  const { id, call } = await openCard(admin, tool, input);
  expect(call.can_remember).toBe(false);
  const { body } = await resolve(admin, id, "approve", { remember: "thread" }).expect(422);
  expect(body.code).toBe("not_grantable");
  expect((await read(admin, `calls/${id}`)).status).toBe("pending");
  expect((await read(admin, "grants/")).grants).toEqual([]);
});

test("answers reach the runtime, once", async () => {
  const { admin } = server.workspace();
  const { id, body, call } = await openCard(admin, "ask_user", { questions });
  expect(call.kind).toBe("answers");
  await resolve(admin, id, "answer", { answers }).expect(200);
  expect(await submit(admin, body)).toMatchObject({
    decision: "allow",
    reason: "answered",
    call: { answers },
  });
  expect(ruling(await submit(admin, body))).toBe("deny already_released");
});

test.each([
  ["colour", undefined],
  ["colour", null],
  ["colour", "red"],
  ["colour", ["Red"]],
  ["accents", []],
  ["accents", "Blue"],
  ["accents", ["Blue", "Green"]],
  ["accents", ["Blue", "Blue"]],
  ["name", "  "],
  ["name", 5],
  ["unasked", "x"],
])("the answer %s: %j is a 422 that names the question", async (question, answer) => {
  const { admin } = server.workspace();
  const { id } = await openCard(admin, "ask_user", { questions });
  const { body } = await resolve(admin, id, "answer", {
    answers: { ...answers, [question]: answer },
  }).expect(422);
  expect(body.errors).toMatchObject([{ pointer: `/answers/${question}` }]);
});

test.each([
  ["ask_user", "approve", {}],
  ["ask_user", "answer", {}],
  ["add", "answer", { answers }],
  ["add", "decline", { remember: "always" }],
  ["add", "approve", { reason: "No." }],
])("a card of %s refuses %s with %j", async (tool, action, fields) => {
  const { admin } = server.workspace();
  const { id } = await openCard(admin, tool, { questions });
  await resolve(admin, id, action, fields).expect(422);
  expect((await read(admin, `calls/${id}`)).status).toBe("pending");
});
