import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readEvents } from "../durability/requests.ts";
import { startTraffic } from "../durability/traffic.ts";
import { readAll } from "../support/api.ts";
import { fixtures } from "./fixtures.ts";
import { dataCommand, digestTables, newFile, newPlace, serveFrom } from "./place.ts";
import { expectSample } from "./sample.ts";

test("one command moves the embedded database to PostgreSQL, once, with nothing lost", async () => {
  const fixture = fixtures().at(-1);
  const source = fixture.unpack();
  const target = { ...(await newPlace()), data: source.data };
  const before = await digestTables(source);

  const moved = await dataCommand(target, "move");
  expect(moved).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Moved [\d,]+ rows/) });
  expect(await digestTables(target)).toMatchObject(before);
  await expect(serveFrom(source)).rejects.toThrow("was moved to PostgreSQL");
  rmSync(join(source.data, "moved"));
  expect(await digestTables(source)).toEqual(before);
  expect((await dataCommand(target, "move")).stderr).toContain("the target is not empty");
  await expectSample(target, fixture.sample);
});

test("a backup taken under load shows one instant", async () => {
  const [source, target, file] = [await newPlace(), await newPlace(), newFile()];
  const traffic = startTraffic([(await serveFrom(source)).workspace("acme").admin]);
  await traffic.progress();
  expect(await dataCommand(source, "backup", file)).toMatchObject({ status: 0 });
  await traffic.verify();

  expect(await dataCommand(target, "restore", file)).toMatchObject({ status: 0 });
  const restored = await serveFrom(target);
  const { admin } = restored.workspace("acme");
  const events = await readEvents(admin);
  const cards = await readAll(admin, "calls", { tool: "wipe" });
  expect(events.filter(({ type }) => type === "call.pending")).toHaveLength(cards.length);
  const { text } = await admin.get("/metrics");
  expect(text).toContain(`\nassent_last_event ${events.at(-1).id}\n`);
});
