import { execSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import supertest from "supertest";
import { expect, test } from "vitest";
import { openCard } from "../support/api.ts";
import { sampleTools, tool } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { operatorKey, useServer } from "../support/server.ts";

const server = useServer({
  tools: null,
  env: { ASSENT_OPERATOR_KEY: undefined, ASSENT_PORT: "0" },
});
const madeKey = () => readFileSync(join(server.data, "operator.key"), "utf8");

test("the first start makes an operator key that only its owner can read, and keeps it", async () => {
  const key = madeKey();
  expect(statSync(join(server.data, "operator.key")).mode & 0o777).toBe(0o600);
  expect(server.process.output.stdout).not.toContain(key);
  expect(await server.stop()).toBe(0);
  await server.start();
  await server.as(key).get("/assistant/me").expect(200);
});

test("the curl line that it prints names the key and the tool list", async () => {
  const [line] = /curl .*/.exec(server.process.output.stdout);
  const words = execSync(line.replace("curl", "printf '%s\\n'"), { encoding: "utf8" });
  const [, header, url] = words.split("\n");
  const { tools } = await (await fetch(url, { headers: [header.split(": ")] })).json();
  expect(tools.length).toBeGreaterThanOrEqual(40);
});

test("by default no other origin may call from a browser", async () => {
  const { headers } = await supertest(server.url)
    .get("/healthz")
    .set("Origin", "https://a.example.com");
  expect(headers["access-control-allow-origin"]).toBeUndefined();
});

const jwt = {
  ASSENT_JWT_SECRET: "s".repeat(32),
  ASSENT_JWT_ISSUER: "me",
  ASSENT_JWT_AUDIENCE: "us",
};

test.each([
  [{ ASSENT_PORT: "http" }, "ASSENT_PORT"],
  [{ ASSENT_PORT: "70000" }, "ASSENT_PORT"],
  [{ ASSENT_OPERATOR_KEY: "hunter2" }, "ASSENT_OPERATOR_KEY"],
  [{ ASSENT_DATABASE_URL: "mysql://root:hunter2@localhost/db" }, "ASSENT_DATABASE_URL"],
  [{ ASSENT_PUBLIC_URL: "example.com" }, "ASSENT_PUBLIC_URL"],
  [{ ASSENT_CORS_ORIGINS: "*" }, "ASSENT_CORS_ORIGINS"],
  [{ ASSENT_RETENTION_DAYS: "0" }, "ASSENT_RETENTION_DAYS"],
  [{ ASSENT_WEBHOOK_ALLOW_PRIVATE: "maybe" }, "ASSENT_WEBHOOK_ALLOW_PRIVATE"],
  [{ ASSENT_MODEL: "gpt" }, "ASSENT_MODEL"],
  [{ ...jwt, ASSENT_JWT_SECRET: "hunter2" }, "ASSENT_JWT_SECRET"],
  [{ ...jwt, ASSENT_JWT_ISSUER: "" }, "ASSENT_JWT_ISSUER"],
  [{ ...jwt, ASSENT_JWT_AUDIENCE: "" }, "ASSENT_JWT_AUDIENCE"],
])("%j gives one clear line", async (env, name) => {
  const { status, stderr } = await assent(["serve"], { env });
  expect({ status, lines: stderr.trim().split("\n") }).toEqual({
    status: 1,
    lines: [expect.stringContaining(name)],
  });
  expect(stderr).not.toContain("hunter2");
});

test("a taken port gives one clear line", async () => {
  const env = { ASSENT_DATA: folderWith(), ASSENT_DATABASE_URL: server.databaseUrl };
  const { status, stderr } = await assent(["serve", "--port", new URL(server.url).port], { env });
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^.*already in use.*\n$/),
  });
});

test("one catalogue file with a typing error stops the server, and the rest with it", async () => {
  const folder = folderWith({
    "good.json": { tools: sampleTools },
    "bad.json": { tools: [tool("purge", { destuctive: true })] },
  });
  const { status, stdout, stderr } = await assent([
    "serve",
    "--catalog",
    folder,
    "--data",
    folderWith(),
  ]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(/bad\.json:\d+.*purge.*destuctive/);
});

test("links use the public URL", async () => {
  await server.restart({
    tools: sampleTools,
    env: { ASSENT_PUBLIC_URL: "https://assent.example.com/" },
  });
  const { id, call } = await openCard(server.as(operatorKey));
  expect(call.url).toBe(`https://assent.example.com/approvals/${id}?workspace=default`);
});
