import { describe, expect, test } from "vitest";
import { fixtures } from "./fixtures.ts";
import { dataCommand, newPlace } from "./place.ts";
import { expectSample } from "./sample.ts";

describe.each(fixtures())("what version $version stored", (fixture) => {
  test("opens as a data folder", () => expectSample(fixture.unpack(), fixture.sample));

  test("restores from its backup", async () => {
    const place = await newPlace();
    expect(await dataCommand(place, "restore", fixture.backup, "--keep-approvals")).toMatchObject({
      status: 0,
    });
    await expectSample(place, fixture.sample);
  });
});
