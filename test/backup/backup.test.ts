import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { gist, sendCheck } from "../durability/requests.ts";
import { grant, openCard, read, resolve, ruling, submit } from "../support/api.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { useServer } from "../support/server.ts";
import { queryStored } from "../support/stored.ts";
import { dataCommand, digestTables, newFile, newPlace, serveFrom } from "./place.ts";
import { expectSample, storeSample } from "./sample.ts";

const refusal = (cause) => ({
  status: 1,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^assent: .*${cause}.*\n$`)),
});

test("a backup restores every row of every table, and a server goes on from there", async () => {
  const [source, target, file] = [await newPlace(), await newPlace(), newFile()];
  const sample = await storeSample(source);
  const stored = await digestTables(source);
  expect(
    Object.keys(stored).filter((table) => !stored[table]),
    "not in the sample",
  ).toEqual([]);

  expect(await dataCommand(source, "backup", file)).toMatchObject({ status: 0, stderr: "" });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(file))).toEqual(["assent.backup"]);
  expect(await dataCommand(target, "restore", file, "--keep-approvals")).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(await digestTables(target)).toEqual(stored);
  await expectSample(target, sample);
}, 240_000);

test("an approval that was used after the backup does not release its call again", async () => {
  const [source, target, file] = [await newPlace(), await newPlace(), newFile()];
  const original = await serveFrom(source);
  const { id, body } = await openCard(original.workspace("acme").admin);
  await resolve(original.workspace("acme").admin, id, "approve").expect(200);
  await original.stop();
  await dataCommand(source, "backup", file);

  await dataCommand(target, "restore", file);
  const { admin } = (await serveFrom(target)).workspace("acme");
  expect(ruling(await submit(admin, body))).toBe("ask destructive");
  await resolve(admin, id, "approve").expect(200);
  expect(ruling(await submit(admin, body))).toBe("allow approved");
});

describe("with a small backup", () => {
  const server = useServer();
  const file = newFile();

  beforeAll(async () => {
    const { admin } = server.workspace("acme");
    await grant(admin, "add");
    await openCard(admin);
    await server.stop();
    await dataCommand(server, "backup", file);
  });

  const edited = (edit) => gzipSync(edit(gunzipSync(readFileSync(file)).toString()));
  const fileOf = (bytes) => join(folderWith({ backup: bytes }), "backup");

  test.each([
    ["plain text", "not a backup", () => "CREATE TABLE calls ();\n"],
    ["another gzip file", "not a backup", () => gzipSync("CREATE TABLE calls ();\n")],
    ["an empty file", "cut short", () => ""],
    ["half a file", "cut short", () => readFileSync(file).subarray(0, statSync(file).size / 2)],
    ["a file without its checksum", "cut short", () => readFileSync(file).subarray(0, -4)],
    ["a file without its last line", "cut short", () => edited((text) => text.slice(0, -4))],
    [
      "a changed byte",
      "damaged",
      // Not compressed, since there another byte can stand for the same text.
      () =>
        gzipSync(gunzipSync(readFileSync(file)), { level: 0 }).map(
          (byte, at) => byte ^ Number(at === 400),
        ),
    ],
    [
      "a newer version's",
      "newer version",
      () => edited((text) => text.replace("0001_ledger", "$& 9999_future")),
    ],
  ])("restoring %s is refused before anything is made", async (_what, cause, bytes) => {
    const data = join(folderWith(), "data");
    expect(await dataCommand({ data }, "restore", fileOf(bytes()))).toEqual(refusal(cause));
    expect(existsSync(data)).toBe(false);
  });

  test("a restore that fails part of the way leaves nothing behind", async () => {
    const target = await newPlace();
    const broken = fileOf(edited((text) => text.replace('"last_event":', '"other":')));
    expect(await dataCommand(target, "restore", broken)).toEqual(refusal("last_event"));
    expect(await digestTables(target)).toEqual({});
  });

  test("a target that holds data is refused, and stays as it was", async () => {
    const before = await digestTables(server);
    expect(await dataCommand(server, "restore", file)).toEqual(refusal("target is not empty"));
    expect(await digestTables(server)).toEqual(before);
  });

  test("an older version's backup restores, once the server on the target has stopped", async () => {
    const older = fileOf(edited((text) => text.replace(/^0001_ledger.*/m, "0001_ledger")));
    const target = await newPlace();
    const running = await serveFrom(target);
    expect(await dataCommand(target, "restore", older)).toEqual(refusal("server.* Stop"));

    await running.stop();
    expect(await dataCommand(target, "restore", older)).toMatchObject({ status: 0 });
    expect(await digestTables(target)).toEqual(await digestTables(server));
    await running.start();
    const { admin } = running.workspace("acme");
    expect(await gist(sendCheck(admin))).toBe("allow tool_grant");
    expect((await read(admin, "webhooks/")).webhooks).toEqual([]);
  });

  test("a file is replaced only with --force", async () => {
    const taken = newFile();
    writeFileSync(taken, "precious", { mode: 0o644 });
    expect(await dataCommand(server, "backup", taken)).toEqual(refusal("--force"));
    expect(readFileSync(taken, "utf8")).toBe("precious");
    expect(await dataCommand(server, "backup", taken, "--force")).toMatchObject({ status: 0 });
    expect(statSync(taken).mode & 0o777).toBe(0o600);
  });

  test("data that a newer version wrote is neither served nor backed up", async () => {
    await queryStored(
      server,
      `INSERT INTO _prisma_migrations (id, checksum, finished_at, migration_name)
       VALUES ('future', '', now(), '9999_future')`,
    );
    const env = { ASSENT_DATA: server.data, ASSENT_DATABASE_URL: server.databaseUrl };
    const newer = refusal("newer version of Assent \\(migration 9999_future\\)");
    expect(await assent(["serve", "--port", "0"], { env })).toEqual(newer);
    expect(await dataCommand(server, "backup", newFile())).toEqual(newer);
  });
});

test("a mistyped folder or an unused database gives no backup", async () => {
  const [data, file] = [join(folderWith(), "typo"), newFile()];
  expect(await dataCommand({ data }, "backup", file)).toEqual(refusal("no embedded database"));
  expect(await dataCommand(await newPlace(), "backup", file)).toEqual(refusal("holds no data"));
  expect([data, file].filter(existsSync)).toEqual([]);
});
