import { expect, test } from "vitest";
import { operatorKey, useServer } from "../support/server.ts";
import { UNDER_A_MINUTE } from "../support/time.ts";
import { gist, sendSubmit } from "./requests.ts";
import { newCall, resolve } from "../support/api.ts";
import { startTraffic } from "./traffic.ts";

const server = useServer();

test("SIGTERM answers held submits, ends streams, and exits cleanly", async () => {
  const { admin, id } = server.workspace();
  const stream = await fetch(`${server.url}/assistant/events/stream`, {
    headers: { "X-API-Key": operatorKey, "X-Workspace": id },
  });
  const calls = Array.from({ length: 20 }, () => newCall("wipe"));
  const held = calls.map((call) =>
    gist(sendSubmit(admin, call, { wait: 60 }).timeout(UNDER_A_MINUTE)),
  );
  const cards = async () => (await admin.get("/assistant/calls/")).body.calls;
  await expect.poll(cards).toHaveLength(20);

  expect(await server.stop("SIGTERM")).toBe(0);
  expect(await Promise.all(held)).toEqual(Array(20).fill("ask destructive"));
  expect(await stream.text()).toMatch(/^id: \d+\n/);
  expect(server.process.output.stderr).not.toMatch(/"level":[456]0/);

  await server.start();
  const [card] = await cards();
  await resolve(admin, card.id, "approve").expect(200);
  const call = calls.find(({ tool_call_id }) => tool_call_id === card.tool_call_id);
  expect(await gist(sendSubmit(admin, call))).toBe("allow approved");
});

test("SIGTERM under load exits cleanly, and loses nothing", async () => {
  const traffic = startTraffic([server.workspace().admin]);
  await traffic.progress();
  expect(await server.stop("SIGTERM")).toBe(0);
  await server.start();
  await traffic.verify();
});
