import { readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import supertest from "supertest";
import { expect, test } from "vitest";
import { check, newCall, submit } from "../support/api.ts";
import { operatorKey, useServer } from "../support/server.ts";

const origin = "https://app.example.com";
const server = useServer({ env: { ASSENT_CORS_ORIGINS: `${origin}/`, ASSENT_LOG_LEVEL: "debug" } });
const anyone = () => supertest(server.url);
const published = JSON.parse(readFileSync(new URL("../../openapi/openapi.json", import.meta.url)));

test("openapi/openapi.json is what the routes say (run `npm run openapi`)", async () => {
  expect((await anyone().get("/openapi.json")).body).toEqual(published);
});

test("the OpenAPI document is valid by an independent validator", async () => {
  expect(await new Validator().validate(structuredClone(published))).toEqual({ valid: true });
});

test("the tool list is described with both credentials and every status", () => {
  const { responses, security } = published.paths["/assistant/tools/"].get;
  expect(Object.keys(responses).join(" ")).toBe("200 304 401 403 422 500 502 503");
  expect(security).toEqual([{ apiKey: [] }, { bearer: [] }]);
});

test.each(["/docs", "/docs/"])("%s loads all that it needs from this server", async (path) => {
  const page = await anyone().get(path).expect(200);
  const links = [...page.text.matchAll(/(?:src|href)="(.+?)"/g)].map(
    ([, link]) => new URL(link, server.url + path),
  );
  expect(links.length).toBeGreaterThan(2);
  for (const link of links) {
    expect(link.origin).toBe(server.url);
    await anyone().get(link.pathname).expect(200);
  }
});

test("metrics count decisions, for the operator alone", async () => {
  const workspace = server.workspace();
  await check(workspace.admin, "pay");
  await submit(workspace.admin, newCall("pay"));
  await (await workspace.as("admin")).get("/metrics").expect(403);
  const { text } = await server.as(operatorKey).get("/metrics").expect(200);
  expect(text).toContain('assent_decisions_total{decision="ask",reason="not_grantable"} 2');
});

test("only a listed origin may call from a browser, and it can read errors", async () => {
  const allowed = async (request) => (await request).headers["access-control-allow-origin"];
  const preflight = (from) =>
    anyone()
      .options("/assistant/grants/")
      .set({ Origin: from, "Access-Control-Request-Method": "DELETE" });
  expect(await allowed(preflight(origin).expect(204))).toBe(origin);
  expect(await allowed(preflight("https://other.example.com"))).toBeUndefined();
  expect(await allowed(anyone().get("/assistant/tools/").set("Origin", origin).expect(401))).toBe(
    origin,
  );
});

test("even the fullest log holds no secret and no input", async () => {
  const workspace = server.workspace();
  const { id, secret } = await workspace.key("runtime");
  await submit(
    server.as(secret),
    newCall("wipe", { note: "private words" }, { summary: "private words" }),
  );
  await server.as(secret).post("/assistant/check").type("json").send("private words").expect(422);
  await workspace.admin.delete(`/assistant/keys/${id}`);
  const log = () => server.process.output.stdout + server.process.output.stderr;
  await expect.poll(log).toContain("key.revoked");
  for (const text of [secret, operatorKey, "private words"]) expect(log()).not.toContain(text);
});
