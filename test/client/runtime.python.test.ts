import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { cleanEnv } from "../support/cli.ts";
import { deadUrl } from "../support/port.ts";
import { useServer } from "../support/server.ts";
import { clientsOf } from "./support.ts";

const server = useServer({ env: { ASSENT_CATALOG: resolve("examples/notes.yaml") } });

function deleteNote(key, url = server.url) {
  const args = ["examples/python/runtime.py", "delete_note", '{"title": "Café"}'];
  const env = { ...cleanEnv, ASSENT_URL: url, ASSENT_KEY: key };
  return promisify(execFile)("python3", args, { env });
}

test.each([
  [{ action: "approve" }, "Ran delete_note.", "succeeded"],
  [{ action: "decline", reason: "Keep it." }, "Keep it.", "declined"],
])("the Python runtime waits for %j", async (resolution, printed, status) => {
  const { key, admin, card, calls } = await clientsOf(server);
  const running = deleteNote(key);
  await admin.calls.resolve((await card()).id, resolution);
  expect((await running).stdout).toContain(printed);
  expect(await calls()).toMatchObject([{ status, input: { title: "Café" } }]);
});

test("with Assent down, the Python runtime runs nothing and says why", async () => {
  await expect(deleteNote("key", await deadUrl())).rejects.toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("delete_note did not run. No usable answer from Assent"),
  });
});
