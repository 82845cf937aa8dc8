// Each request is as far past a limit as the largest body allows, and the heap is small.
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { beforeEach, expect, test } from "vitest";
import { times } from "../../bench/workload/random.js";
import { check, openCard, ruling } from "../support/api.ts";
import { tool } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { operatorKey } from "../support/server.ts";
import { useBuilder } from "../threads/builder.ts";

const smallHeap = { NODE_OPTIONS: "--max-old-space-size=256" };
const { server } = useBuilder({ env: smallHeap });

// So that a request which ends the server fails only its own test.
beforeEach(async () => {
  await fetch(`${server.url}/healthz`).catch(() => server.restart({ signal: "SIGKILL" }));
});

const ROOM = 4 * 2 ** 20 - 1000;
const AT_ONCE = 4;

const text = () => JSON.stringify("a".repeat(ROOM));
const listOf = (item) => `[${`${item},`.repeat(ROOM / (item.length + 1) - 1)}${item}]`;
const fields = () => times(ROOM / 12, (index) => `"f${index}":0`).join();
const named = '"thread_id":"t","tool_call_id":"c"';

const post = (admin, path, body) => admin.post(`/assistant/${path}`).type("json").send(body);

/** Sends it several times at once. Some may be put off with a 503: the rest's answers are given. */
async function answersTo(admin, path, body) {
  const answers = await Promise.all(times(AT_ONCE, () => post(admin, path, body)));
  expect(ruling(await check(admin, "list"))).toBe("allow read");
  const kinds = answers
    .filter(({ status }) => status !== 503)
    .map(({ status, text }) => `${text.length > 20_000 ? "long" : "short"} ${status}`);
  return [...new Set(kinds)];
}

test.each([
  [
    "nesting",
    "check",
    () => `{"tool":"list","input":${"[".repeat(ROOM / 2)}${"]".repeat(ROOM / 2)}}`,
  ],
  ["nesting that never closes", "check", () => "[".repeat(ROOM)],
  ["checks in a batch", "check/batch", () => `{"checks":${listOf('{"tool":"list"}')}}`],
  ["broken checks in a batch", "check/batch", () => `{"checks":${listOf("0")}}`],
  ["unknown fields", "check", () => `{"tool":"list",${fields()}}`],
  ["an unknown field's name", "check", () => `{"tool":"list",${text()}:0}`],
  ["a field's name above a bad number", "check", () => `{"tool":"list","input":{${text()}:1e99}}`],
  ["a number's digits", "check", () => `{"tool":"list","input":{"a":${"9".repeat(ROOM)}}}`],
  ["an id", "check", () => `{"tool":${text()}}`],
  ["a summary", "calls/", () => `{${named},"tool":"list","summary":${text()}}`],
  ["a grant's values", "grants/", () => `{"key":"add","where":{"note":${listOf("0")}}}`],
  ["a grant's arguments", "grants/", () => `{"key":"add","where":{${fields()}}}`],
  ["a time", "grants/", () => `{"key":"add","expires_at":${text()}}`],
  ["a webhook's types", "webhooks/", () => `{"url":"none","types":${listOf("0")}}`],
  ["a prompt", "threads/", () => `{"prompt":${text()}}`],
])("too much of %s is a short 422", async (_, path, body) => {
  const { admin } = server.workspace();
  expect(await answersTo(admin, path, body())).toEqual(["short 422"]);
});

test("too many answers are a short 422", async () => {
  const { admin } = server.workspace();
  const questions = [{ id: "a", prompt: "Why?", type: "text" }];
  const { id } = await openCard(admin, "ask_user", { questions });
  const body = `{"action":"answer","answers":{${fields()}}}`;
  expect(await answersTo(admin, `calls/${id}/resolve`, body)).toEqual(["short 422"]);
});

test("the input that costs most memory for its size is still decided", async () => {
  const { admin } = server.workspace();
  const body = `{${named},"tool":"list","input":{"a":${listOf("{}")}}}`;
  expect(await answersTo(admin, "calls/", body)).toEqual(["long 200"]);
});

test("a body of no stated length is refused long before its end", async () => {
  const mebibyte = Buffer.alloc(2 ** 20, " ");
  let left = 512;
  const body = new Readable({ read: () => body.push(left-- > 0 ? mebibyte : null) });
  const headers = { "x-api-key": operatorKey, "content-type": "application/json" };
  const sending = request(`${server.url}/assistant/check`, { method: "POST", headers });
  // The server hangs up after its answer, which a sender that is still writing may never read.
  const outcome = await once(body.pipe(sending.on("error", () => {})), "response").then(
    ([{ statusCode }]) => statusCode,
    ({ code }) => code,
  );
  sending.destroy();
  expect([413, "EPIPE", "ECONNRESET"]).toContain(outcome);
  expect(left).toBeGreaterThan(256);
});

const checkCatalog = (cwd) => assent(["catalog", "check", "a.yaml"], { cwd, env: smallHeap });
const withTool = (changes) => JSON.stringify({ tools: [tool("a", changes)] });
const laughs = times(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");

test.each([
  ["aliases that double forty times", `a0: &a0 [a]\n${laughs}\ntools: *a40`],
  ["nesting", `tools: ${"[".repeat(1e6)}`],
  [
    "a condition's nesting",
    withTool({ destructive_when: `${"(".repeat(1e5)}1${")".repeat(1e5)}` }),
  ],
  ["a condition's terms", withTool({ destructive_when: `true${" || true".repeat(1e5)}` })],
  ["a name", withTool({ name: "a".repeat(1e6) })],
  ["broken tools", `tools: [${"{},".repeat(1e5)}]`],
])("a catalogue with too much of %s gets a short error", async (_, content) => {
  const { status, stderr } = await checkCatalog(folderWith({ "a.yaml": content }));
  expect({ status, start: stderr.slice(0, 25) }).toEqual({
    status: 1,
    start: "assent: The catalogue has",
  });
  expect(stderr.length).toBeLessThan(1e6);
});

test("a catalogue file of a gigabyte is refused without being read whole", async () => {
  const folder = folderWith({ "a.yaml": "" });
  truncateSync(join(folder, "a.yaml"), 2 ** 30); // Sparse, so it takes no room.
  expect((await checkCatalog(folder)).stderr).toContain("is over the limit");
});
