// A workspace that holds what an operation works on, so that its requests get past a 404.
import { setTimeout as sleep } from "node:timers/promises";
import { grant, newCall, openCard, read, resolve, submit } from "../support/api.ts";
import { sampleTools } from "../support/catalog.ts";
import { call, writes } from "../support/model.ts";
import { operatorKey } from "../support/server.ts";

const questions = [{ id: "colour", prompt: "Which colour?", type: "text" }];
const names = sampleTools.map(({ name }) => name);

const everywhere = {
  tool: names,
  key: ["add", "edit", "search", "connect", "wipe", "family:tables", "*"],
  input: [{}, { table: "a" }, { method: "delete" }, { token: "hunter2" }, { questions }],
  where: [{ table: "a" }, { note: { a: [null] } }, { token: "a" }],
  answers: [{ colour: "Teal" }, { colour: ["\0"] }, {}],
  user: ["ada", "bob"],
  thread_id: ["thread"],
  area: ["tables"],
  parent: ["list"],
  time_zone: ["UTC", "Asia/Kathmandu", "Pacific/Kiritimati", "america/st_johns"],
};

const create = async (admin, resource, body) =>
  (await admin.post(`/assistant/${resource}/`).send(body).expect(201)).body;

const linkToken = async (admin) =>
  (await create(admin, "sign-in-links", { role: "viewer" })).url.split("=")[1];

/** By the second part of a path: makes things there, and gives the values that name them. */
const makers = {
  tools: () => ({ name: names }),

  async grants({ admin }) {
    const grants = [await grant(admin, "add"), await grant(admin, "run", { user: "ada" })];
    return { id: grants.map(({ id }) => id) };
  },

  async calls({ admin }) {
    const cards = [
      await openCard(admin, "add", {}, { user: "ada" }),
      await openCard(admin, "ask_user", { questions }),
      await openCard(admin, "wipe"),
    ];
    await resolve(admin, cards[2].id, "approve").expect(200);
    const calls = [...cards, await submit(admin, newCall("list"))].map((each) => each.call);
    return {
      id: calls.map(({ id }) => id),
      tool_call_id: [...calls.map((each) => each.tool_call_id), "new", "newer", "newest"],
      cursor: [(await read(admin, "calls/?limit=1")).next_cursor],
    };
  },

  activity: (workspace) => makers.calls(workspace),

  keys: async ({ key }) => ({ id: [(await key("viewer")).id] }),

  webhooks: async ({ admin }, { receiver }) => ({
    id: [(await create(admin, "webhooks", { url: receiver.url })).id],
  }),

  sessions: async ({ admin }) => ({ token: [await linkToken(admin)] }),

  async threads({ admin }, { script }) {
    const { prompt } = script(
      writes({ "index.html": "<!doctype html><p>Hello", "src/a.txt": "a" }),
      call("project_delete", { path: "src/a.txt" }),
    );
    const waiting = await settledThread(admin, prompt);
    const idle = await settledThread(admin, script(writes({ "index.html": "<p>Hi" })).prompt);
    const [pending] = waiting.pending_tool_calls;
    return {
      id: [waiting.id, idle.id],
      run_id: [pending.run_id],
      tool_call_id: [pending.tool_call_id],
      path: ["index.html", "src", "src/a.txt", "."],
    };
  },
};

async function settledThread(admin, prompt) {
  const { thread_id } = await create(admin, "threads", { prompt });
  for (;;) {
    const thread = await read(admin, `threads/${thread_id}`);
    if (thread.status !== "running") return thread;
    await sleep(20);
  }
}

/** The first of the `credentials` is the operator's, which may do everything. */
export async function setScene(path, surroundings) {
  const workspace = surroundings.server.workspace();
  const { id, admin, key } = workspace;
  const made = await makers[path.split("/")[2]]?.(workspace, surroundings);
  const token = await linkToken(admin);
  const keys = await Promise.all([
    key("member", "ada"),
    key("runtime"),
    create(admin, "sessions", { token }),
  ]);
  return {
    known: { ...everywhere, url: [surroundings.receiver?.url], ...made },
    credentials: [
      { "x-api-key": operatorKey, "x-workspace": id },
      { "x-api-key": operatorKey, "x-workspace": id, "x-user": "ada" },
      { "x-api-key": operatorKey, "x-workspace": "*" },
      ...keys.map(({ secret }) => ({ authorization: `Bearer ${secret}` })),
    ],
  };
}
