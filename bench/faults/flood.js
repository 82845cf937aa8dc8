// Runs on a thread of its own, so that sending a flood does not delay the requests being timed.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { times } from "../workload/random.js";
import { adminOf, send } from "./send.js";

const { kind, connections, url, ms } = workerData;
const admin = adminOf("flooder");
const unique = () => randomBytes(32).toString("base64url");
const checkOf = (bytes) => ({ tool: "list", input: { note: "a".repeat(bytes) } });
const submitOf = (check) => ({ ...check, thread_id: "flood", tool_call_id: unique() });
const batch = Buffer.from(JSON.stringify({ checks: times(1000, () => checkOf(4000)) }));

const requests = {
  keys: () => [{ "x-api-key": `assent_key_${unique()}` }, "POST /assistant/check", checkOf(0)],
  batches: () => [admin, "POST /assistant/check/batch", batch],
  submits: () => [admin, "POST /assistant/calls/", submitOf(checkOf(1_000_000))],
  lists: () => [admin, "GET /assistant/grants/?limit=1000"],
  changes: () => [admin, "POST /assistant/grants/", { key: "add", thread_id: unique() }],
};

const end = performance.now() + ms;
const answers = [];
await Promise.all(
  times(connections, async () => {
    for (let start = performance.now(); start < end; start = performance.now()) {
      const { status, retryAfter } = await send(url, ...requests[kind]());
      answers.push({ status, retryAfter, ms: performance.now() - start });
      // A client that is told to wait does so.
      if (retryAfter) await sleep(retryAfter * 1000);
    }
  }),
);
parentPort.postMessage(answers);
