import { expect, test } from "vitest";
import { read } from "../support/api.ts";
import { expectText } from "../support/browser.ts";
import { allowLoopback, answerWith, startReceiver } from "../webhooks/receiver.ts";
import { button, usePages } from "./pages.ts";

const { server, browser, workspace } = usePages({ env: allowLoopback });

/** Submits the open dialog, and gives the secret that it shows once. */
async function create(page, action) {
  await button(page, action).click();
  const secret = await page.getByRole("dialog").locator("pre").innerText();
  await button(page, "Done").click();
  await expect.poll(() => page.content()).not.toContain(secret);
  return secret;
}

test("a key is made, shown once, and revoked", async () => {
  const page = await workspace().open("/access");
  await button(page, "New key").click();
  await page.getByLabel("Name").fill("Production");
  const runtime = server.as(await create(page, "Create key"));
  expect((await runtime.get("/assistant/me")).body.role).toBe("runtime");

  const row = page.getByRole("listitem").filter({ hasText: "Production" });
  await button(row, "Revoke").click();
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === "DELETE"),
    button(page, "Revoke key").click(),
  ]);
  await row.waitFor({ state: "detached" });
  await runtime.get("/assistant/me").expect(401);
});

test("a sign-in link is made for a colleague", async () => {
  const page = await workspace().open("/access");
  await button(page, "New sign-in link").click();
  await page.getByLabel("User").fill("bo");
  const colleague = await browser.newPage();
  await colleague.goto(await create(page, "Create link"));
  await expectText(colleague.getByRole("banner")).toContain("bo · member");
});

test("a webhook is made, shows its failing deliveries, and is deleted", async () => {
  const receiver = await startReceiver(answerWith(500));
  const ws = workspace();
  const page = await ws.open("/access");
  await button(page, "New webhook").click();
  await page.getByLabel("URL").fill("ftp://127.0.0.1/");
  await button(page, "Create webhook").click();
  await expectText(page.getByRole("alert")).toMatch(/^Refused.*url/);

  await page.getByLabel("URL").fill(receiver.url);
  await page.getByLabel("A call asks").check();
  expect(await create(page, "Create webhook")).toMatch(/^whsec_/);
  await ws.call("add");
  await expectText(page.getByRole("list", { name: "Failed deliveries" })).toMatch(
    /500[^]*call\.pending/,
  );

  await button(page, "Delete").click();
  await button(page, "Delete webhook").click();
  await page.getByText("No webhooks yet").waitFor();
});

test.each([
  ["Delivering", 204, {}],
  ["Failing", 500, {}],
  ["Paused", 503, { "retry-after": "1800" }],
  ["Disabled", 410, {}],
])("a webhook is shown as %s once its receiver answers %i", async (state, status, headers) => {
  const ws = workspace();
  const { url } = await (await startReceiver(answerWith(status, headers))).subscribe(ws.admin);
  await ws.grant("add");
  await expect
    .poll(() => read(ws.admin, "webhooks/"))
    .toMatchObject({ webhooks: [{ last_attempt_at: expect.any(String) }] });

  const page = await ws.open("/access");
  await expectText(page.locator(".row", { hasText: url }).locator(".badge")).toBe(state);
});
