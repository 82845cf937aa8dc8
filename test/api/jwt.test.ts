import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import supertest from "supertest";
import { afterAll, describe, expect, test } from "vitest";
import { operatorKey, useServer } from "../support/server.ts";
import { BRIEF_SECONDS, untilPast } from "../support/time.ts";

const env = { ASSENT_JWT_ISSUER: "https://id.example.com", ASSENT_JWT_AUDIENCE: "assent" };
const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
const claims = (changes) => ({
  iss: env.ASSENT_JWT_ISSUER,
  aud: "assent",
  exp: inSeconds(600),
  sub: "ann",
  workspace: "acme",
  ...changes,
});
const sign = (key, header, changes) =>
  new SignJWT(claims(changes)).setProtectedHeader(header).sign(key);
const me = (server, token) =>
  supertest(server.url).get("/assistant/me").auth(token, { type: "bearer" });

describe("with a shared secret", () => {
  const secret = Buffer.from("a-secret-of-thirty-two-characters");
  const server = useServer({ env: { ...env, ASSENT_JWT_SECRET: String(secret) } });
  const token = (changes) => sign(secret, { alg: "HS256" }, changes);

  test("a token with no role is a member", async () => {
    const { body } = await me(server, await token()).expect(200);
    expect(body).toEqual({ workspace: "acme", role: "member", user: "ann", instance: false });
  });

  test("only a runtime's token may name no user", async () => {
    const { body } = await me(server, await token({ role: "runtime", sub: undefined })).expect(200);
    expect(body).toMatchObject({ role: "runtime", user: null });
  });

  test.each([
    { exp: undefined },
    { exp: 1 },
    { nbf: inSeconds(600) },
    { iss: "https://other.example.com" },
    { aud: "other" },
    { workspace: undefined },
    { workspace: "*", role: "admin" },
    { workspace: 7 },
    { role: "owner" },
    { role: ["admin"] },
    { sub: undefined },
    { sub: undefined, role: "admin" },
    { sub: "a\u0000" },
  ])("a token with %o is a 401", async (changes) => {
    expect((await me(server, await token(changes))).status).toBe(401);
  });

  test("a token signed otherwise is a 401", async () => {
    const tokens = [
      new UnsecuredJWT(claims()).encode(),
      await sign(secret, { alg: "HS384" }),
      await sign(Buffer.from("another-secret-of-as-many-letters"), { alg: "HS256" }),
    ];
    for (const each of tokens) expect((await me(server, each)).status).toBe(401);
  });

  test("a token that was accepted stops when it expires", async () => {
    const exp = inSeconds(BRIEF_SECONDS);
    const brief = await token({ exp });
    await me(server, brief).expect(200);
    await untilPast(exp * 1000);
    expect((await me(server, brief)).status).toBe(401);
  });

  test("a token cannot name another workspace, nor travel beside a key", async () => {
    await me(server, await token({ role: "admin" }))
      .set("X-Workspace", "other")
      .expect(403);
    expect((await me(server, await token()).set("X-API-Key", operatorKey)).status).toBe(401);
  });
});

describe("with an identity provider", async () => {
  const { privateKey, publicKey } = await generateKeyPair("ES256");
  const keys = [{ ...(await exportJWK(publicKey)), kid: "one" }];
  let up = false;
  const provider = createServer((_request, response) => {
    response.writeHead(up ? 200 : 500).end(JSON.stringify({ keys }));
  }).listen(0, "127.0.0.1");
  await once(provider, "listening");
  afterAll(() => provider.close());

  const server = useServer({
    env: {
      ...env,
      ASSENT_JWT_JWKS_URL: `http://127.0.0.1:${provider.address().port}/keys`,
      ASSENT_JWT_WORKSPACE_CLAIM: "org_id",
      ASSENT_JWT_ROLE_CLAIM: "org_role",
    },
  });
  const ours = { org_id: "globex", org_role: "viewer", role: "admin" };

  test("a token is a 502 while the keys cannot be fetched, and read by its claims after", async () => {
    const token = await sign(privateKey, { alg: "ES256", kid: "one" }, ours);
    expect((await me(server, token).expect(502)).body.code).toBe("identity_provider_unavailable");
    await me(server, operatorKey).expect(200);
    up = true;
    expect((await me(server, token)).body).toMatchObject({ workspace: "globex", role: "viewer" });
  });

  test("a token that fits none of the provider's keys is a 401", async () => {
    up = true;
    const tokens = [
      await sign((await generateKeyPair("ES256")).privateKey, { alg: "ES256", kid: "one" }, ours),
      await sign(privateKey, { alg: "ES256", kid: "two" }, ours),
      await sign(Buffer.from(JSON.stringify(keys[0])), { alg: "HS256", kid: "one" }, ours),
      new UnsecuredJWT(claims(ours)).encode(),
    ];
    for (const each of tokens) expect((await me(server, each)).status).toBe(401);
  });
});
