import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { createLanes } from "../../src/http/lanes.ts";
import { createTurns } from "../../src/http/turns.ts";

test("a workspace with a full lane waits, and another does not", async () => {
  const enter = createLanes(2);
  const [leave] = await Promise.all([enter("loud"), enter("loud")]);
  const entered = [];
  for (const workspace of ["loud", "loud", "quiet"]) {
    void enter(workspace).then(() => entered.push(workspace));
  }

  await nextTurn();
  expect(entered).toEqual(["quiet"]);
  leave();
  await nextTurn();
  expect(entered).toEqual(["quiet", "loud"]);
});

test("a lane's queue has an end", async () => {
  const enter = createLanes(1);
  for (let count = 0; count < 2000; count++) void enter("loud");
  await expect(enter("loud")).rejects.toMatchObject({ code: "overloaded" });
});

test("workspaces take turns at heavy work", async () => {
  const takeTurn = createTurns(async () => {});
  const done = [];
  const pieces = ["a1", "a2", "a3", "b1", "c1", "b2"];
  for (const piece of pieces) takeTurn(piece[0], () => done.push(piece));

  while (done.length < pieces.length) await nextTurn();
  expect(done).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
});
