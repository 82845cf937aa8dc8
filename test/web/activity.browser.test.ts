import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cutOff, expectCount, expectText } from "../support/browser.ts";
import { button, clickWhenLoaded, switchOf, usePages } from "./pages.ts";

const { workspace } = usePages();

const entries = (page) =>
  page.getByRole("region", { name: "Calls", exact: true }).getByRole("listitem");

test("each call is told in its tool's tense, with who let it run", async () => {
  const ws = workspace();
  await ws.grant("family:tables");
  await (await ws.call("add", { table: "leads" })).post("outcome", { status: "succeeded" });
  await ws.call("list");
  await (await ws.call("wipe")).post("resolve", { action: "decline" });
  await ws.call("nonsense");
  const page = await ws.open("/activity");
  await expect
    .poll(() => entries(page).allInnerTexts())
    .toEqual(
      [
        /^nonsense\s+Denied: there is no such tool/,
        /^Use wipe\s+Declined by/,
        /^Using list\s+Ran unasked/,
        /^Used add\s+Allowed by the grant for tables/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  await page.getByRole("img", { name: /2 allowed, 1 asked, 1 denied/ }).waitFor();
  await page.getByText("Used add").click();
  await expectText(entries(page).last()).toContain("leads");
  await expectText(page.getByRole("region", { name: "Changes" })).toContain(
    "allowed the tables area",
  );
});

test("filters narrow the list and its export, and survive a reload", async () => {
  const ws = workspace();
  const mine = await ws.call("list", {}, { user: "bo" });
  await Promise.all(Array.from({ length: 30 }, () => ws.call("list", {}, { user: "cy" })));
  const page = await ws.open("/activity");
  await button(page, "Show more").click();
  await expectCount(entries(page)).toBe(31);

  await page.getByLabel("User").pressSequentially("bo");
  const today = await page.evaluate(() => new Date().toLocaleDateString("sv"));
  await page.getByLabel("To", { exact: true }).fill(today);
  await page.reload();
  await expectCount(entries(page)).toBe(1);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    clickWhenLoaded(button(page, "Export CSV")),
  ]);
  const [, ...rows] = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n");
  expect(rows).toEqual([expect.stringContaining(mine.id)]);

  await page.getByLabel("Status").selectOption("failed");
  await page.getByText("No call matches").waitFor();
});

test("a tool that people keep approving is pointed out, with its switch", async () => {
  const ws = workspace();
  for (let n = 0; n < 3; n++) await (await ws.call("add")).post("resolve", { action: "approve" });
  const page = await ws.open("/activity");
  await expectText(page.getByRole("region", { name: "keep approving" })).toContain(
    "Approved 3 times",
  );
  await switchOf(page, "Use add").click(); // Its row may go at the next refresh.
  await expect.poll(() => ws.check("add")).toMatchObject({ decision: "allow" });
  await expectText(page.getByRole("region", { name: "Changes" })).toContain(
    "ada allowed “Use add”",
  );
});

test("a page that cannot be loaded says so, and can be tried again", async () => {
  const page = await workspace().open("/settings");
  const restore = await cutOff(page, "**/assistant/activity?*");
  await page.getByRole("link", { name: "Activity" }).click();
  await expectText(page.getByRole("alert")).toContain("could not be loaded");
  restore();
  await clickWhenLoaded(button(page, "Try again"));
  await page.getByText("No calls in this period").waitFor();
});
