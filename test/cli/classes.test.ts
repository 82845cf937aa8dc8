import { expect, test } from "vitest";
import { sampleTools } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { useServer } from "../support/server.ts";
import { cells, commandLineOf } from "./support.ts";

const server = useServer();

test("tools and catalog check name each class in the same words", async () => {
  const { run } = await commandLineOf(server);
  const [, ...listed] = cells(await run("tools"));
  const folder = folderWith({ "tools.json": { tools: sampleTools } });
  const checked = cells(await assent(["catalog", "check", folder])).filter((row) => row.length > 1);

  const classes = Object.fromEntries(listed.map(([name, , words]) => [name, words]));
  expect(classes).toEqual(Object.fromEntries(checked.map(([, words, name]) => [name, words])));
  expect(classes).toMatchObject({
    edit: "write, sometimes destructive",
    pay: "write, never granted",
  });
});
