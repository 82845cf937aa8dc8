import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { createClient } from "../../dist/client/index.js";
import { operatorKey, unique } from "../support/server.ts";

/** A fresh workspace, with a client for its admin and a way to make one for its runtime. */
export async function clientsOf(server) {
  const workspace = server.workspace();
  const { secret: key } = await workspace.key("runtime");
  const admin = createClient({ url: server.url, key: operatorKey, workspace: workspace.id });
  const runtimeWith = (options) => createClient({ url: server.url, key, ...options });
  const calls = async (query) => (await admin.calls.list(query)).calls;
  return {
    id: workspace.id,
    admin,
    key,
    runtime: runtimeWith({}),
    runtimeWith,
    calls,

    /** The newest pending call, once there is one. */
    card: async () => {
      await expect.poll(() => calls({ status: "pending" })).not.toEqual([]);
      return (await calls({ status: "pending" }))[0];
    },
  };
}

export const callOf = (tool, input = {}, fields = {}) => ({
  thread_id: "thread",
  tool_call_id: unique("call"),
  tool,
  input,
  ...fields,
});

/** Something that is not Assent, on loopback, until the test ends. */
export async function impostor(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handle(response, request, requests.length);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
