import fc from "fast-check";
import { expect, test } from "vitest";
import { newCall, read, resolve, restrict, ruling, submit } from "../support/api.ts";
import { useServer } from "../support/server.ts";

const server = useServer();

const isOpen = ({ status }) => status === "pending" || status === "approved";

/** What a submit gets, by a model of one call's life that shares no code with the ledger. */
function submitTo(model, attempt) {
  const denied = model.restriction === "deny";
  if (model.released) {
    if (!attempt || attempt !== model.attempt || model.reported) return "deny already_released";
    return denied ? "deny restricted" : `allow ${model.released}`;
  }
  if (!isOpen(model)) return `deny ${model.status === "denied" ? "restricted" : model.status}`;
  if (denied) {
    model.status = "denied";
    return "deny restricted";
  }
  if (model.status === "pending" && model.restriction) return "ask restricted";
  if (model.status === "pending" && !model.granted) return "ask no_grant";
  const released = model.status === "approved" ? "approved" : "tool_grant";
  Object.assign(model, { status: "released", released, attempt });
  return `allow ${released}`;
}

/** The status code of a request that may be made once, and then repeated to no effect. */
function once(model, field, word, possible, status) {
  if (model[field] === word) return 200;
  if (!possible) return 409;
  Object.assign(model, { [field]: word, status });
  return 200;
}

const answer =
  (action) =>
  async (model, { admin, id }) => [
    (await resolve(admin, id, action)).status,
    once(model, "answer", action, model.status === "pending", `${action}d`),
  ];
const report =
  (status) =>
  async (model, { admin, id }) => [
    (await admin.post(`/assistant/calls/${id}/outcome`).send({ status })).status,
    once(model, "reported", status, model.status === "released", status),
  ];
const attempt =
  (attempt_id) =>
  async (model, { admin, body }) => [
    ruling(await submit(admin, body, { attempt_id })),
    submitTo(model, attempt_id),
  ];
const tighten =
  (decision) =>
  async (model, { admin }) => {
    model.restriction = decision;
    return [(await restrict(admin, "add", decision)).status, 200];
  };

/** Each returns what the server answered, and what the model expects. */
const steps = {
  approve: answer("approve"),
  decline: answer("decline"),
  succeed: report("succeeded"),
  fail: report("failed"),
  submit: attempt(undefined),
  submitA: attempt("a"),
  submitB: attempt("b"),
  ask: tighten("ask"),
  deny: tighten("deny"),
  cancel: async (model, { admin, id }) => [
    (await admin.post(`/assistant/calls/${id}/cancel`)).status,
    once(model, "cancelled", true, isOpen(model), "cancelled"),
  ],
  async lift(model, { admin }) {
    model.restriction = undefined;
    return [(await admin.delete("/assistant/restrictions/add")).status, 204];
  },
  async grant(model, { admin }) {
    const expected = model.granted ? 200 : 201;
    model.granted = true;
    return [(await admin.post("/assistant/grants/").send({ key: "add" })).status, expected];
  },
};

async function walk(names) {
  const { admin } = server.workspace();
  const body = newCall("add");
  const { id } = (await submit(admin, body)).call;
  const model = { status: "pending" };
  for (const [index, name] of names.entries()) {
    const [got, expected] = await steps[name](model, { admin, id, body });
    const { status } = await read(admin, `calls/${id}`);
    const after = names.slice(0, index + 1).join(" ");
    expect({ after, got, status }).toEqual({ after, got: expected, status: model.status });
  }
  const types = (await read(admin, "events/?about=calls")).events.map(({ type }) => type);
  expect(types).toEqual(
    model.status === "pending" ? ["call.pending"] : ["call.pending", "call.resolved"],
  );
  return model.status;
}

test("random walks through a call's life agree with a model of it", async () => {
  const step = fc.constantFrom(...Object.keys(steps), "approve", "submitA", "submitA");
  const walks = fc.sample(fc.array(step, { minLength: 4, maxLength: 12 }), {
    seed: 7,
    numRuns: 120,
  });
  const ends = new Set();
  while (walks.length > 0) {
    for (const end of await Promise.all(walks.splice(0, 20).map(walk))) ends.add(end);
  }
  expect([...ends]).toEqual(
    expect.arrayContaining(["released", "succeeded", "failed", "denied", "declined", "cancelled"]),
  );
});
