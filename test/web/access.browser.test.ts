import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { expectText } from "../support/browser.ts";
import { button, usePages } from "./pages.ts";

const { server, browser, workspace } = usePages({ env: { ASSENT_WEBHOOK_ALLOW_PRIVATE: "true" } });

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
  const receiver = createServer((_, response) => response.writeHead(500).end()).listen(
    0,
    "127.0.0.1",
  );
  await once(receiver, "listening");
  onTestFinished(() => void receiver.close());
  const ws = workspace();
  const page = await ws.open("/access");
  await button(page, "New webhook").click();
  await page.getByLabel("URL").fill("ftp://127.0.0.1/");
  await button(page, "Create webhook").click();
  await expectText(page.getByRole("alert")).toMatch(/^Refused.*url/);

  await page.getByLabel("URL").fill(`http://127.0.0.1:${receiver.address().port}/`);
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
