import { describe, expect, test, vi } from "vitest";
import { createClient } from "../../dist/client/index.js";
import { deadUrl } from "../support/port.ts";
import { callOf, impostor } from "./support.ts";

const request = callOf("wipe", {}, { user: "ann" });
const call = { ...request, id: "1", status: "released" };
const allow = { decision: "allow", reason: "approved", message: "Approved.", call };

async function gateAt(url, options = {}) {
  const run = vi.fn();
  const assent = createClient({ url, key: "key", ...options });
  const result = await assent.gate(request, run, { retries: 0 }).catch((error) => error);
  return { result, runs: run.mock.calls.length };
}

describe("the tool does not run", () => {
  test("except on an allow for its own call", async () => {
    const { url } = await impostor((response) => response.end(JSON.stringify(allow)));
    expect(await gateAt(url)).toMatchObject({ runs: 1 });
  });

  test.each([
    ["nothing", ""],
    ["a web page", "<html>allow</html>"],
    ["null", "null"],
    ["a bare allow", { decision: "allow" }],
    ["an unknown decision", { ...allow, decision: "ALLOW" }],
    ["an allow for a pending call", { ...allow, call: { ...call, status: "pending" } }],
    ...["thread_id", "tool_call_id", "tool", "user"].map((field) => [
      `an allow for another ${field}`,
      { ...allow, call: { ...call, [field]: "other" } },
    ]),
  ])("on %s", async (_, body) => {
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const { url } = await impostor((response) => response.end(text));
    expect(await gateAt(url)).toMatchObject({ result: { code: "unexpected_answer" }, runs: 0 });
  });

  test("on an allow with an error's status", async () => {
    const { url } = await impostor((response) =>
      response.writeHead(500).end(JSON.stringify(allow)),
    );
    expect(await gateAt(url)).toMatchObject({ result: { status: 500 }, runs: 0 });
  });

  test("when nothing listens", async () => {
    const message = expect.stringContaining("ECONNREFUSED");
    expect(await gateAt(await deadUrl())).toMatchObject({
      result: { code: "unreachable", message },
      runs: 0,
    });
  });

  test.each([
    ["never starts", () => {}],
    ["never ends", (response) => response.write("{")],
  ])("when the answer %s", async (_, handle) => {
    const { url } = await impostor(handle);
    expect(await gateAt(url, { timeout: 0.1 })).toMatchObject({
      result: { code: "timeout" },
      runs: 0,
    });
  });

  test("on a redirect, which is not followed", async () => {
    const elsewhere = await impostor((response) => response.end(JSON.stringify(allow)));
    const { url } = await impostor((response) =>
      response.writeHead(307, { location: elsewhere.url }).end(),
    );
    expect(await gateAt(url)).toMatchObject({ result: { code: "unexpected_answer" }, runs: 0 });
    expect(elsewhere.requests).toEqual([]);
  });
});

test.each([
  [503, 2],
  [403, 1],
])("with one retry, a %i is asked %i times", async (status, times) => {
  const { url, requests } = await impostor((response) => response.writeHead(status).end());
  const result = createClient({ url }).gate(request, vi.fn(), { retries: 1 });
  await expect(result).rejects.toMatchObject({ status });
  expect(requests).toHaveLength(times);
});

describe("requests", () => {
  test("an id stays one segment, under the URL's own path", async () => {
    const { url, requests } = await impostor((response) => response.writeHead(204).end());
    await createClient({ url: `${url}/gate/` }).users.delete("../workspace?x#%2e");
    expect(requests[0].url).toBe("/gate/assistant/users/..%2Fworkspace%3Fx%23%252e");
  });

  test.each(["", ".", "..", undefined])("the id %j is refused unsent", async (id) => {
    const { url, requests } = await impostor((response) => response.writeHead(204).end());
    await expect(createClient({ url }).users.delete(id)).rejects.toMatchObject({
      code: "invalid_argument",
    });
    expect(requests).toEqual([]);
  });

  test.each([{ key: "sec\nret" }, { user: "secret " }])("%j is refused unquoted", async (given) => {
    const assent = createClient({ url: await deadUrl(), ...given });
    await expect(assent.me()).rejects.toMatchObject({
      code: "invalid_argument",
      message: expect.not.stringContaining("sec"),
    });
  });

  test.each(["localhost:8080", "", "http://ann:pw@localhost"])("the URL %j is refused", (url) => {
    expect(() => createClient({ url })).toThrow("must start with http");
  });
});

describe("the event stream", () => {
  const start = (response) => response.writeHead(200, { "content-type": "text/event-stream" });

  test("an event that is cut short is asked for again", async () => {
    const { url, requests } = await impostor((response, _, nth) =>
      start(response).end(
        nth === 1
          ? 'id: 6\n\n: beat\n\nid: 7\ndata: {"id":7}\n\nid: 8\ndata: {"id"'
          : 'id: 7\r\n\r\nid: 8\r\ndata: {"id":8}\r\n\r\n',
      ),
    );
    const ids = [];
    for await (const { id } of createClient({ url }).events.stream()) if (ids.push(id) > 1) break;
    expect(ids).toEqual([7, 8]);
    expect(requests[1].url).toBe("/assistant/events/stream?after=7");
  });

  test("leaving the loop closes the connection", async () => {
    const { url, requests } = await impostor((response) => start(response).write("data: {}\n\n"));
    const events = createClient({ url }).events.stream();
    await events.next();
    await events.return();
    await expect.poll(() => requests[0].socket.destroyed).toBe(true);
  });
});
