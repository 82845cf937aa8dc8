import { exec } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { cutOff, expectCount, expectText } from "../support/browser.ts";
import { operatorKey } from "../support/server.ts";
import { BRIEF_SECONDS } from "../support/time.ts";
import { button, cardOf, usePages } from "./pages.ts";

const { server, workspace } = usePages();

async function emptyInbox(ws) {
  const page = await ws.open("/approvals");
  await page.getByText("Nothing is waiting").waitFor();
  return page;
}

/** Answers a card of the inbox, and waits for its receipt: by then the cards below have moved up. */
async function answer(page, name, choice) {
  await button(cardOf(page, name), choice).click();
  await page.locator(".receipt", { hasText: name }).waitFor();
}

test("a card appears without a reload, and approving it releases a waiting runtime", async () => {
  const ws = workspace();
  const page = await emptyInbox(ws);
  const call = await ws.call("add", { table: "leads" }, { user: "bo", summary: "Just a column." });
  const waiting = call.again();
  const card = cardOf(page, "Use add");
  await expectText(card).toMatch(/24 hours left[^]*For bo[^]*The add tool[^]*It asks because/);
  await expectText(card).toMatch(/own words[^]*Just a column\.[^]*table\s+leads/);
  await expect.poll(() => page.title()).toBe("(1) Approvals · Assent");

  await page.getByRole("button", { name: "Approve" }).click();
  expect(await waiting).toMatchObject({ decision: "allow", call: { resolved_by: "ada" } });
  await expect.poll(() => page.title()).toBe("Approvals · Assent");
  await page.getByText("Nothing is waiting").waitFor();
});

test("the command in an empty inbox makes a first card", async () => {
  const page = await emptyInbox(workspace());
  const env = { PATH: process.env.PATH, ASSENT_KEY: operatorKey };
  const { stdout } = await promisify(exec)(await page.locator("pre").innerText(), { env });
  expect(JSON.parse(stdout).decision).toBe("ask");
  await cardOf(page, "Use add").waitFor();
});

test("a decline's reason reaches the model", async () => {
  const ws = workspace();
  const call = await ws.call("add");
  const page = await ws.open(call.url);
  await page.getByLabel("Reason").fill("Not that table.");
  await button(page, "Decline").click();
  expect(await call.again()).toMatchObject({
    reason: "declined",
    message: expect.stringContaining("Not that table."),
  });
  await expectText(cardOf(page, "Use add")).toContain("Declined by ada");
});

test("an approval can be remembered for the conversation, or always", async () => {
  const ws = workspace();
  const [add, track] = [await ws.call("add"), await ws.call("track"), await ws.call("pay")];
  const page = await ws.open("/approvals");
  await answer(page, "Use add", "Allow for this conversation");
  await answer(page, "Use track", "Allow always");
  await Promise.all([add.again(), track.again()]);
  expect((await ws.check("add", { thread_id: "chat" })).decision).toBe("allow");
  expect((await ws.check("add", { thread_id: "other" })).decision).toBe("ask");
  expect((await ws.check("track")).decision).toBe("allow");
  expect(await cardOf(page, "Use pay").getByRole("button").allInnerTexts()).toEqual([
    "Decline",
    "Approve",
  ]);
});

test("a destructive card is an alert dialog in which Enter never approves", async () => {
  const ws = workspace();
  const call = await ws.call("edit", { method: "delete" });
  const page = await ws.open(call.url);
  const card = page.getByRole("alertdialog", { name: "Use edit" });
  await card.waitFor();
  expect(await card.getByRole("button").allInnerTexts()).toEqual(["Decline", "Approve"]);
  await page.keyboard.press("Enter");
  await card.getByLabel("Reason").press("Enter");
  expect((await call.again()).reason).toBe("declined");
});

test("questions are a form, whose answers reach the runtime", async () => {
  const ws = workspace();
  const options = (...labels) => labels.map((label) => ({ label }));
  const questions = [
    {
      id: "size",
      prompt: "Which size?",
      type: "single_select",
      options: options("Small", "Large"),
    },
    {
      id: "days",
      prompt: "Which days?",
      type: "multi_select",
      options: options("Mon", "Tue", "Wed"),
    },
    { id: "name", prompt: "What name?", type: "text" },
    { id: "note", prompt: "Anything else?", type: "text", required: false },
  ];
  const call = await ws.call("ask_user", { questions });
  const page = await ws.open("/approvals");
  await page.getByRole("radio", { name: "Large" }).check();
  await page.getByLabel("What name?").fill("Q1");
  await button(page, "Send answers").click();
  await expectText(page.getByRole("alert")).toMatch(/Refused.*days/);

  await page.getByRole("checkbox", { name: "Mon" }).check();
  await page.getByRole("checkbox", { name: "Wed" }).check();
  await button(page, "Send answers").click();
  expect((await call.again()).call.answers).toEqual({
    size: "Large",
    days: ["Mon", "Wed"],
    name: "Q1",
    note: null,
  });
});

test("a card that is settled elsewhere or expires says so, and keeps its place", async () => {
  const ws = workspace();
  const [add, track] = [await ws.call("add"), await ws.call("track")];
  const page = await ws.open("/approvals");
  await expectCount(button(page, "Approve")).toBe(2);
  await add.post("resolve", { action: "approve" });
  await track.post("cancel");
  await ws.call("run", {}, { expires_in: BRIEF_SECONDS });
  await expectText(cardOf(page, "Use add")).toContain("Approved by");
  await expectText(cardOf(page, "Use track")).toContain("Cancelled by");
  await expectText(cardOf(page, "Use run")).toContain("Expired");
  expect(await page.getByRole("heading", { level: 2 }).allInnerTexts()).toEqual([
    "Use add",
    "Use track",
    "Use run",
  ]);
  expect(await button(page, "Approve").count()).toBe(0);
  await button(page, "Clear settled").click();
  await expectCount(page.getByRole("article")).toBe(0);
});

test("an answer that comes second is told so", async () => {
  const ws = workspace();
  const call = await ws.call("add");
  const page = await ws.open(call.url);
  await page.route("**/resolve", async (route) => {
    await call.post("resolve", { action: "decline" });
    await route.continue();
  });
  await button(page, "Approve").click();
  await expectText(cardOf(page, "Use add")).toContain("This was already settled. Declined by");
});

test("a slow double click does not approve the card that moves up", async () => {
  const ws = workspace();
  const [first, second] = [await ws.call("add"), await ws.call("track")];
  const page = await ws.open("/approvals");
  await answer(page, "Use add", "Approve");
  await first.again();
  await button(cardOf(page, "Use track"), "Approve").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Decline").click();
  expect((await second.again()).reason).toBe("declined");
});

test("every one of more than a page of cards can be reached", async () => {
  const ws = workspace();
  await Promise.all(Array.from({ length: 105 }, () => ws.call("add")));
  const page = await ws.open("/approvals");
  await button(page, "Show more (100 of 105 shown)").click();
  await expectCount(page.getByRole("article")).toBe(105);
});

test("a dropped stream says so, and catches up", async () => {
  const ws = workspace();
  const settled = await ws.call("track");
  const page = await ws.open("/approvals");
  await cardOf(page, "Use track").waitFor();
  const restore = await cutOff(page, "**/assistant/**");
  await server.restart();
  await page.getByText("Connection lost").waitFor();
  await ws.call("add");
  await settled.post("cancel");
  restore();
  await cardOf(page, "Use add").waitFor();
  await expectText(cardOf(page, "Use track")).toContain("Cancelled");
  await expectCount(page.getByText("Connection lost")).toBe(0);
});

test("eight tabs share one stream, which outlives the tab that held it", async () => {
  const ws = workspace();
  const first = await emptyInbox(ws);
  let streams = 0;
  first.context().on("request", (request) => {
    if (request.url().includes("/stream") && request.frame().page() !== first) streams++;
  });
  const tabs = [];
  while (tabs.length < 7) {
    tabs.push(await first.context().newPage());
    await tabs.at(-1).goto(first.url());
  }
  await ws.call("add");
  for (const tab of tabs) await cardOf(tab, "Use add").waitFor();
  expect(streams).toBe(0);

  await first.close();
  await ws.call("track");
  for (const tab of tabs) await cardOf(tab, "Use track").waitFor();
  await expect.poll(() => streams).toBe(1);
});

test("cards still arrive over plain HTTP, where a browser has no locks", async () => {
  const ws = workspace();
  const page = await ws.open("/approvals");
  await page.addInitScript(() => {
    Object.defineProperty(window, "isSecureContext", { value: false });
    delete Navigator.prototype.locks;
  });
  await page.reload();
  await page.getByText("Nothing is waiting").waitFor();
  await ws.call("add");
  await expectText(cardOf(page, "Use add")).toContain("Approve");
});
