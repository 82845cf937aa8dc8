import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gist, sendCheck, sendSubmit } from "./requests.ts";
import { openCard, resolve } from "../support/api.ts";
import { useServer } from "../support/server.ts";

const server = useServer({ env: { ASSENT_OPERATOR_KEY: undefined } });

test("rotating the operator key ends the old one, and nothing else", async () => {
  const path = join(server.data, "operator.key");
  const first = server.as(readFileSync(path, "utf8"));
  const { body: key } = await first.post("/assistant/keys/").send({ name: "app", role: "runtime" });
  const card = await openCard(first, "connect", { token: "a-secret-token" });

  rmSync(path);
  await server.restart();
  const second = server.as(readFileSync(path, "utf8"));
  expect(await gist(sendCheck(first))).toBe("unauthenticated");
  await resolve(second, card.id, "approve").expect(200);

  await server.restart({ env: { ASSENT_OPERATOR_KEY: "the-third-operator-key-0123456789abcdef" } });
  expect(await gist(sendCheck(second))).toBe("unauthenticated");
  expect(await gist(sendSubmit(server.as(key.secret), card.body))).toBe("allow approved");
});
