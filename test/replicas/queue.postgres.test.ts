import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { openPool } from "../../dist/database/open.js";
import { createQueue } from "../../dist/database/queue.js";
import { createDatabase } from "../support/database.ts";

test("replicas can set up the job queue, and its queues, at the same instant", async () => {
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  const bosses = await Promise.all(
    [1, 2].map(() => {
      const pool = openPool(url, {});
      const queue = createQueue({ pool }, pino({ level: "silent" }));
      onTestFinished(() => queue.close().finally(() => pool.end()));
      return queue.get();
    }),
  );
  const names = ["a", "b", "c", "d", "e", "f", "g", "h"];
  await Promise.all(names.map((name, index) => bosses[index % 2].createQueue(name)));
  expect(await bosses[0].getQueues()).toHaveLength(names.length);
});
