import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { startAssent } from "../support/cli.ts";
import { deadUrl } from "../support/port.ts";

/** A fresh workspace, with a runtime's environment and a person's ways to answer its cards. */
export async function workspaceOn(server) {
  const { id, admin, key } = server.workspace();
  const env = { ASSENT_URL: server.url, ASSENT_KEY: (await key("runtime")).secret };
  const calls = async (status) =>
    (await admin.get("/assistant/calls/").query({ status }).expect(200)).body.calls.toReversed();
  const resolve = (call, body) =>
    admin.post(`/assistant/calls/${call.id}/resolve`).send(body).expect(200);

  /** Waits until this many cards are open. */
  async function cards(count = 1) {
    await expect.poll(() => calls("pending"), { interval: 20 }).toHaveLength(count);
    return calls("pending");
  }

  return {
    id,
    admin,
    env,
    calls,
    cards,
    resolve,
    statuses: async () => (await calls()).map(({ status }) => status),
    answer: async (body) => resolve((await cards())[0], body),
    grant: (name) => admin.post("/assistant/grants/").send({ key: name }).expect(201),
    restrict: (name, decision) =>
      admin.put(`/assistant/restrictions/${name}`).send({ decision }).expect(200),
  };
}

export const approve = { action: "approve" };

/** Starts the command line, for no longer than the test. */
export function start(args, env) {
  const started = startAssent(args, { env });
  onTestFinished(() => void started.child.kill("SIGKILL"));
  return started;
}

/** Serves HTTP on loopback, for no longer than the test. */
export async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

const replying = (status, body) => (_request, response) => response.writeHead(status).end(body);

/** What may be at Assent's address in its place. Each gives the URL. */
export const impostors = Object.entries({
  "is down": deadUrl,
  ...Object.fromEntries(
    Object.entries({
      "answers with a web page": replying(200, "<html>allow</html>"),
      "answers with a bare allow": replying(200, '{"decision":"allow","reason":"read"}'),
      "allows another call": replying(
        200,
        JSON.stringify({
          decision: "allow",
          reason: "approved",
          message: "Approved.",
          call: { id: "1", thread_id: "t", tool_call_id: "c", tool: "add", status: "released" },
        }),
      ),
      "refuses at great length": replying(
        422,
        JSON.stringify({ code: "invalid_request", detail: "Assent at length. ".repeat(100_000) }),
      ),
      "answers with status 500": replying(500, "Oops"),
      "cuts its answer short": (_request, response) => {
        response.writeHead(200, { "content-length": 100 }).write("{", () => response.destroy());
      },
    }).map(([name, handle]) => [name, async () => (await listen(handle)).url]),
  ),
});
