import supertest from "supertest";
import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";

const server = useServer();
const get = (path) => supertest(server.url).get(path);

test.each([
  "/",
  "/sign-in",
  "/settings/",
  "/approvals",
  "/approvals/1",
  "/activity",
  "/access",
  "/chat/1",
])("%s needs no credential, loads nothing from elsewhere, and cannot be framed", async (path) => {
  const { headers } = await get(path).expect(200).expect("content-type", /html/);
  const policy = headers["content-security-policy"];
  expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
  expect(headers).toMatchObject({ "x-frame-options": "DENY", "cache-control": "no-cache" });
});

test("the files that a page names are served, to be kept for good", async () => {
  const assets = (await get("/")).text.match(/\/assets\/[^"]+/g);
  expect(assets).toHaveLength(3);
  for (const path of assets)
    await get(path)
      .expect(200)
      .expect("cache-control", /immutable/);
});

test.each(["/assets/", "/assets/none.js", "/assets/..%2f..%2fapp.js", "/settings/more"])(
  "%s is not found",
  async (path) => {
    expect((await get(path).expect(404)).body.code).toBe("not_found");
  },
);
