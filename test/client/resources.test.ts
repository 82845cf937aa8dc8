import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { AssentError, createClient } from "../../dist/client/index.js";
import { operatorKey, useServer } from "../support/server.ts";
import { callOf, clientsOf } from "./support.ts";

const server = useServer();

test("the client has a method for every route of the API, and for no other", async () => {
  const { paths } = JSON.parse(readFileSync("openapi/openapi.json", "utf8"));
  const routes = Object.entries(paths)
    .filter(([path]) => path.startsWith("/assistant/"))
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method} ${path.replace(/\{\w+\}/g, "x")}`),
    );

  const sent = new Set();
  const fetch = async (url, { method }) => {
    sent.add(`${method.toLowerCase()} ${new URL(url).pathname}`);
    return new Response(null, { status: 400 });
  };
  const { url: _, gate: __, admit: ___, ...resources } = createClient({ url: server.url, fetch });
  const methods = Object.values(resources).flatMap((member) =>
    typeof member === "function" ? [member] : Object.values(member),
  );
  const results = methods.map((method) => method("x"));
  await Promise.allSettled(results.map((result) => result.next?.() ?? result));

  expect(sent).toEqual(new Set(routes));
});

test("a refusal carries the server's problem", async () => {
  const { admin } = await clientsOf(server);
  const error = await admin.grants.create({ key: "add", thread: "t" }).catch((error) => error);
  expect(error).toBeInstanceOf(AssentError);
  expect(error).toMatchObject({
    code: "invalid_request",
    status: 422,
    transient: false,
    message: expect.stringContaining("thread"),
    problem: { errors: [{ pointer: "/thread" }] },
  });
});

test("a user's name arrives as it was given", async () => {
  const { id } = await clientsOf(server);
  const options = { url: server.url, key: async () => operatorKey, workspace: id };
  const me = await createClient({ ...options, user: "Zoë 山田 😀" }).me();
  expect(me).toMatchObject({ workspace: id, user: "Zoë 山田 😀" });
});

test("all() reads past the first page", async () => {
  const { admin } = await clientsOf(server);
  const users = ["a", "b", "c", "d", "e"];
  for (const user of users) await admin.grants.create({ key: "add", user });
  const found = [];
  for await (const { user } of admin.grants.all({ limit: 2 })) found.push(user);
  expect(found).toEqual(users);
});

test("the calls come as CSV", async () => {
  const { admin, runtime } = await clientsOf(server);
  const { call } = await runtime.calls.submit(callOf("list"));
  expect(await new Response(await admin.calls.csv({ tool: "list" })).text()).toContain(call.id);
});

test("a sign-in link becomes a session, which can end itself", async () => {
  const { admin } = await clientsOf(server);
  const { url } = await admin.signInLinks.create({ role: "viewer" });
  const token = new URLSearchParams(new URL(url).hash.slice(1)).get("token");
  const { secret } = await createClient({ url: server.url }).sessions.create({ token });
  const session = createClient({ url: server.url, key: secret });
  expect(await session.me()).toMatchObject({ role: "viewer" });
  await session.sessions.end();
  await expect(session.me()).rejects.toMatchObject({ status: 401 });
});

test("the event stream skips nothing across a crash, and ends on abort", async () => {
  const { admin } = await clientsOf(server);
  const stop = new AbortController();
  const [onOpen, onDrop] = [vi.fn(), vi.fn()];
  const keys = [];
  const reading = (async () => {
    for await (const { data } of admin.events.stream({ signal: stop.signal, onOpen, onDrop })) {
      keys.push(data.key);
    }
  })();
  await expect.poll(() => onOpen).toHaveBeenCalled();

  await admin.grants.create({ key: "add" });
  await server.restart({ signal: "SIGKILL" });
  await admin.grants.create({ key: "track" });

  await expect.poll(() => keys).toEqual(["add", "track"]);
  expect(onDrop).toHaveBeenCalled();
  stop.abort();
  await reading;
});

test("the event stream throws when its key is no good", async () => {
  const events = createClient({ url: server.url, key: "wrong" }).events.stream();
  await expect(events.next()).rejects.toMatchObject({ code: "unauthenticated" });
});
