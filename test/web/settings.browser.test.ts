import { expect, onTestFinished, test } from "vitest";
import { expectCount, expectText } from "../support/browser.ts";
import { sampleTools, takes, tool } from "../support/catalog.ts";
import { operatorKey } from "../support/server.ts";
import { button, flip, switchOf, usePages } from "./pages.ts";

const { server, workspace } = usePages();

const TABLES = "The tables area";
const rowOf = (page, label) =>
  page.locator(".tool", { has: page.getByText(label, { exact: true }) });

async function restrict(page, name, choice) {
  await button(page, `Restrict: ${name}`).click();
  await page.getByRole("menuitemradio", { name: choice }).click();
}

async function serveOnly(tools) {
  onTestFinished(() => server.restart({ tools: sampleTools }));
  await server.restart({ tools });
}

test("a tool's switch changes the next decision, both ways", async () => {
  const ws = workspace();
  const page = await ws.open("/settings");
  await flip(page, "Use add");
  expect(await ws.check("add")).toMatchObject({ decision: "allow", reason: "tool_grant" });
  await page.reload();
  expect(await switchOf(page, "Use add").isChecked()).toBe(true);
  await flip(page, "Use add");
  expect(await ws.check("add")).toMatchObject({ decision: "ask", reason: "no_grant" });
});

test("quick presses of a switch end where the last one left it", async () => {
  const ws = workspace();
  const page = await ws.open("/settings");
  for (const checked of [false, true, false]) {
    await page.getByRole("switch", { name: "Use add", exact: true, checked }).click();
  }
  await page.getByRole("switch", { name: "Use add", exact: true, checked: true }).waitFor();
  await flip(page, "Use add");
  expect(await switchOf(page, "Use add").isChecked()).toBe(false);
  expect((await ws.check("add")).decision).toBe("ask");
});

test("only grantable writes have a switch, and the others say why not", async () => {
  const page = await workspace().open("/settings");
  await expectText(rowOf(page, "Use wipe")).toMatch(/removes something[^]*Always asks/);
  await expectText(rowOf(page, "Use pay")).toMatch(/too sensitive[^]*Always asks/);
  const names = await page
    .getByRole("switch", { name: /^Use / })
    .evaluateAll((all) => all.map((it) => it.ariaLabel.slice(4)));
  expect(names).toEqual([
    "add",
    "edit",
    "rename",
    "search",
    "track",
    "mail__send",
    "run",
    "connect",
  ]);
  expect(await switchOf(page, "The billing area").count()).toBe(0);
  await expectText(page.locator(".area").first()).toMatch(
    /Found through “Use list”\s+Use rename[^]*can look at\s+Use list/i,
  );
});

test("an area's switch leaves its conditional and destructive tools alone", async () => {
  const ws = workspace();
  const page = await ws.open("/settings");
  await flip(page, TABLES);
  await flip(page, "The signals area");
  expect(await switchOf(page, "Use track").isChecked()).toBe(true);
  expect(await switchOf(page, "Use search").isChecked()).toBe(false);
  expect((await ws.check("add")).reason).toBe("family_grant");
  expect((await ws.check("wipe")).reason).toBe("destructive");
  expect((await ws.check("search", { input: { table_id: "t" } })).reason).toBe("no_grant");
  const text = await page.getByRole("main").innerText();
  expect(text).toContain(
    "Covers 3 tools, and any added later. Leaves out 1 that must ask every time.",
  );
  expect(text).toContain("Leaves out 1 with a separate switch.");
});

test("switching one tool off under its area's grant restricts it, and on lifts that", async () => {
  const ws = workspace();
  await ws.grant("family:tables");
  const page = await ws.open("/settings");
  await flip(page, "Use add");
  expect(await ws.check("add")).toMatchObject({
    decision: "ask",
    reason: "restricted",
    key: "add",
  });
  expect((await ws.check("rename")).decision).toBe("allow");
  await flip(page, "Use add");
  expect((await ws.check("add")).reason).toBe("family_grant");
});

test("a tool or an area can be set to ask or never, and back", async () => {
  const ws = workspace();
  const page = await ws.open("/settings");
  await restrict(page, "Use list", "Ask every time");
  await expectText(rowOf(page, "Use list")).toContain("Set to ask every time.");
  await expect.poll(() => ws.check("list")).toMatchObject({ decision: "ask" });
  await restrict(page, TABLES, "Never");
  await expectText(rowOf(page, "Use add")).toContain("Its area is set to never run.");
  await expect.poll(() => ws.check("add")).toMatchObject({ decision: "deny" });
  expect(await switchOf(page, "Use add").isDisabled()).toBe(true);
  expect(await switchOf(page, TABLES).isDisabled()).toBe(true);
  await restrict(page, TABLES, "No restriction");
  await expect.poll(() => ws.check("add")).toMatchObject({ reason: "no_grant" });
});

test("pausing denies everything, and a grant can be revoked before resuming", async () => {
  const ws = workspace();
  await Promise.all([ws.grant("add"), ws.grant("track")]);
  const page = await ws.open("/settings");
  await button(page, "Pause the assistant").click();
  await page.getByText("The assistant is paused.").waitFor();
  await expect.poll(() => ws.check("list")).toMatchObject({ decision: "deny", key: "*" });
  await button(page, "Restrict: Use add").click();
  await page.getByRole("menuitem", { name: "Revoke its grant" }).click();
  await button(page, "Resume the assistant").click();
  await expect.poll(() => ws.check("track")).toMatchObject({ decision: "allow" });
  expect((await ws.check("add")).reason).toBe("no_grant");
});

test("resuming goes back to asking about everything, if that was set before the pause", async () => {
  const ws = workspace();
  await ws.restrict("*", "ask");
  await ws.restrict("*", "deny");
  await button(await ws.open("/settings"), "Resume the assistant").click();
  await expect.poll(() => ws.check("list")).toMatchObject({ decision: "ask", key: "*" });
});

test("the operator's restriction is shown, and cannot be switched past", async () => {
  const operator = server.as(operatorKey, { "X-Workspace": "*" });
  await operator.put("/assistant/restrictions/run").send({ decision: "ask" }).expect(200);
  onTestFinished(() => operator.delete("/assistant/restrictions/run"));
  const page = await workspace().open("/settings");
  await expectText(rowOf(page, "Use run")).toContain("The operator has set this to ask");
  expect(await switchOf(page, "Use run").isDisabled()).toBe(true);
});

test("a change that the server refuses is shown as refused, and the switch goes back", async () => {
  const page = await workspace().open("/settings");
  await switchOf(page, "Use add").waitFor();
  // As if the catalogue had changed under the page: the refusal is the real server's.
  await page.route("**/assistant/grants/", (route) =>
    route.continue({ postData: { key: "wipe" } }),
  );
  await flip(page, "Use add");
  await expectText(rowOf(page, "Use add").getByRole("alert")).toMatch(/^Refused\..*wipe/);
  expect(await switchOf(page, "Use add").isChecked()).toBe(false);
});

test("a change made offline fails, and is not sent later", async () => {
  const ws = workspace();
  const page = await ws.open("/settings");
  await switchOf(page, "Use add").waitFor();
  await page.context().setOffline(true);
  await flip(page, "Use add");
  await expectText(rowOf(page, "Use add").getByRole("alert")).toContain("The request failed.");
  await page.context().setOffline(false);
  // By key, since the rows move as the page's notices go. Changes are sent in the order made.
  await switchOf(page, "Use track").press("Space");
  await expect.poll(() => ws.check("track")).toMatchObject({ decision: "allow" });
  expect((await ws.check("add")).decision).toBe("ask");
});

test("a change made elsewhere shows without a reload", async () => {
  const ws = workspace();
  const page = await ws.open("/settings");
  await switchOf(page, "Use add").waitFor();
  await ws.grant("add");
  await expect.poll(() => switchOf(page, "Use add").isChecked()).toBe(true);
});

test("search narrows the tools, and the switches work from the keyboard", async () => {
  const ws = workspace();
  const page = await ws.open("/settings");
  await page.getByRole("searchbox").fill("SIGNALS track");
  await expectCount(page.locator(".tool")).toBe(1);
  await switchOf(page, "Use track").press("Space");
  await expect.poll(() => ws.check("track")).toMatchObject({ decision: "allow" });
  await page.getByRole("searchbox").fill("no such thing");
  await page.getByText("No tool matches").waitFor();
});

test("limited grants can be revoked, and a stale one is renewed with its limits", async () => {
  const ws = workspace();
  const limits = { user: "bo", where: { table: "a" } };
  await ws.grant("run", { thread_id: "chat_7" });
  await ws.grant("add", limits);
  const widened = tool("add", { input_schema: takes({ table: {}, force: {} }) });
  await serveOnly(sampleTools.map((each) => (each.name === "add" ? widened : each)));

  const page = await ws.open("/settings");
  const grants = page
    .getByRole("region", { name: "Limited and stale grants" })
    .getByRole("listitem");
  await expectText(grants.last()).toMatch(/for bo · when table is "a"[^]*Stale/i);
  await button(grants, "Renew").click();
  await button(grants, "Renew").waitFor({ state: "detached" });
  await button(grants.filter({ hasText: "chat_7" }), "Revoke").click();
  await expectCount(grants).toBe(1);
  expect((await ws.admin.get("/assistant/grants/")).body.grants).toMatchObject([
    { key: "add", status: "live", ...limits },
  ]);
});

test("any of 2,000 tools can be found by its name, and switched", async () => {
  await serveOnly(
    Array.from({ length: 2000 }, (_, n) => tool(`t${n}`, { area: `area ${n % 20}` })),
  );
  const ws = workspace();
  const page = await ws.open("/settings");
  await page.getByRole("searchbox").waitFor();
  expect(await page.evaluate(() => window.find("Use t1998"))).toBe(true);
  await flip(page, "Use t1999");
  expect((await ws.check("t1999")).decision).toBe("allow");
});
