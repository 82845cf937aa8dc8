import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { check } from "../support/api.ts";
import { operatorKey, useServer } from "../support/server.ts";

// The room is smaller on a small heap.
const server = useServer({ env: { NODE_OPTIONS: "--max-old-space-size=2048" } });
const MiB = 2 ** 20;

/** Sends the head of a POST, and leaves its body to the test. */
function begin(path, key, headers = {}) {
  const upload = request(server.url + path, {
    method: "POST",
    agent: false,
    headers: { "X-API-Key": key, "Content-Type": "application/json", ...headers },
  });
  upload.on("error", () => {}).flushHeaders();
  return upload;
}

const answerTo = async (upload) => (await once(upload, "response"))[0];

const untilHeld = (bytes) =>
  expect
    .poll(async () => (await server.as(operatorKey).get("/metrics")).text)
    .toContain(`\nassent_request_bytes ${bytes}\n`);

/** Takes up a workspace's whole share with uploads that never finish. */
async function fillShare(key) {
  const uploads = Array.from({ length: 32 }, () =>
    begin("/assistant/check", key, { "Content-Length": 4 * MiB }),
  );
  await untilHeld(128 * MiB);
  return async () => {
    for (const upload of uploads) upload.destroy();
    await untilHeld(0);
  };
}

const large = { tool: "wipe", input: { text: "x".repeat(100_000) } };

test("a workspace past its share of memory gets a 503, and others are served", async () => {
  const workspace = server.workspace();
  const release = await fillShare((await workspace.key("runtime")).secret);

  const refused = await workspace.admin.post("/assistant/check").send(large).expect(503);
  expect(refused.body.code).toBe("overloaded");
  expect(refused.headers["retry-after"]).toBe("1");
  expect((await check(workspace.admin, "wipe")).decision).toBe("ask");
  await server.workspace().admin.post("/assistant/check").send(large).expect(200);

  await release();
  await workspace.admin.post("/assistant/check").send(large).expect(200);
  await untilHeld(0);
});

test("a body of unknown length and a submit that would wait count toward the share", async () => {
  const workspace = server.workspace();
  const { secret } = await workspace.key("runtime");
  const chunked = () => {
    const upload = begin("/assistant/check", secret, { "Transfer-Encoding": "chunked" });
    return answerTo(upload.end(JSON.stringify(large).replace(/x{80000}/, "")));
  };
  const release = await fillShare(secret);

  expect((await chunked()).statusCode).toBe(503);
  const call = { thread_id: "thread", tool_call_id: "call", tool: "wipe" };
  const submit = (wait) => workspace.admin.post("/assistant/calls/").send({ ...call, wait });
  await submit(30).expect(503);
  await submit(0).expect(200);

  await release();
  expect((await chunked()).statusCode).toBe(200);
});

test("a key that is revoked while its request's body is on the way does nothing", async () => {
  const workspace = server.workspace();
  const { id, secret } = await workspace.key("admin");
  const body = JSON.stringify({ name: "late", role: "admin" }).padEnd(20_000);
  const upload = begin("/assistant/keys/", secret, { "Content-Length": body.length });
  await untilHeld(body.length);

  await workspace.admin.delete(`/assistant/keys/${id}`).expect(204);
  expect((await answerTo(upload.end(body))).statusCode).toBe(401);
});

test("an empty body is no body, whatever its type", async () => {
  const { admin } = server.workspace();
  const cancel = () => admin.post(`/assistant/calls/${crypto.randomUUID()}/cancel`).type("form");
  expect((await cancel().send("")).body.code).toBe("not_found");
  expect((await cancel().send("a=1")).body.detail).toContain("application/json");
});
