import { inspect } from "node:util";
import { afterEach, expect, test } from "vitest";
import { times } from "../../bench/workload/random.js";
import { readAll } from "../support/api.ts";
import { useBuilder } from "../threads/builder.ts";
import { allowLoopback, startReceiver } from "../webhooks/receiver.ts";
import { departure, operations } from "./document.ts";
import { requestFor, send } from "./requests.ts";
import { setScene } from "./scene.ts";
import { effort, randomFor, seed, timeout } from "./seed.ts";

const { server, script } = useBuilder({ env: allowLoopback });

/** They are sent together, so that one which spoils a shared statement fails the others too. */
const REQUESTS_IN_A_ROUND = 30;
const MOST_EXTRA_ROUNDS = 20;

const touched = new Set();

// No webhook outlives its receiver's port, and no restriction reaches the next test.
afterEach(async () => {
  for (const workspace of touched) {
    const { admin } = server.workspace(workspace);
    for (const { id } of await readAll(admin, "webhooks")) {
      await admin.delete(`/assistant/webhooks/${id}`).expect(204);
    }
  }
  touched.clear();
  const { admin } = server.workspace("*");
  const restrictions = await readAll(admin, "restrictions");
  await Promise.all(
    restrictions.map(({ key }) => admin.delete(`/assistant/restrictions/${key}`).expect(204)),
  );
});

test.for(operations)(
  `$operationId answers generated requests as documented (seed ${seed})`,
  { timeout },
  async (operation) => {
    const random = randomFor(operation.operationId);
    const receiver = await startReceiver();
    const departures = new Map();
    let succeeded = false;

    for (let round = 0; round < effort + (succeeded ? 0 : MOST_EXTRA_ROUNDS); round++) {
      const scene = await setScene(operation.path, { server, script, receiver });
      const requests = times(REQUESTS_IN_A_ROUND, () => requestFor(random, operation, scene));
      await Promise.all(
        requests.map(async (request) => {
          const answer = await send(server.url, request);
          const found = departure(operation, request, answer);
          if (found) departures.set(found, inspect({ request, answer }, { maxStringLength: 400 }));
          if (answer.status < 300) succeeded = true;
        }),
      );
      if (operation.path.includes("webhooks")) {
        for (const { headers } of [...requests, { headers: scene.credentials[0] }]) {
          if (/^[\w.*-]+$/.test(headers["x-workspace"] ?? "")) touched.add(headers["x-workspace"]);
        }
      }
    }
    expect([...departures].map((entry) => entry.join("\n"))).toEqual([]);
    expect(succeeded, "some request gets past every refusal").toBe(true);
  },
);

test("no generated request has made the server log an error", () => {
  const { stdout, stderr } = server.process.output;
  expect((stdout + stderr).match(/^.*"level":(50|60|"error"|"fatal").*$/gm)).toBeNull();
});
