import { expect, test } from "vitest";
import { expectText, untilLoaded } from "../support/browser.ts";
import { usePages } from "./pages.ts";

const { server, workspace } = usePages();

const decides = ["Decline", "Allow for this conversation", "Approve"];

test.each([
  {
    role: "admin",
    cards: ["Use add", "Use track"],
    choices: decides.toSpliced(2, 0, "Allow always"),
  },
  { role: "member", cards: ["Use add"], choices: decides },
  { role: "viewer", cards: ["Use add", "Use track"], choices: [] },
  { role: "runtime", cards: ["Use add"], choices: [] },
])("the role $role is shown and offered only what it may", async ({ role, cards, choices }) => {
  const ws = workspace();
  await ws.call("add", {}, { user: "ada" });
  await ws.call("track", {}, { user: "bo" });
  await ws.grant("run", { user: "ada" });
  const page = await ws.open("/approvals", { role });
  const forbidden = [];
  page.on("response", (response) => response.status() === 403 && forbidden.push(response.url()));
  await page.reload(); // So that every request of the first page is heard.
  const main = page.getByRole("main");
  const has = async (locator) => {
    await untilLoaded(page);
    return (await locator.count()) > 0;
  };
  const isAdmin = role === "admin";

  await expect.poll(() => main.getByRole("heading", { level: 2 }).allInnerTexts()).toEqual(cards);
  await expect.poll(() => page.title()).toContain(`(${cards.length})`);
  expect(await main.getByRole("article").first().getByRole("button").allInnerTexts()).toEqual(
    choices,
  );
  expect(await has(page.getByRole("link", { name: "Access" }))).toBe(isAdmin);

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("searchbox").waitFor();
  await expectText(main).toContain(role === "runtime" ? "Use add" : "Limited and stale grants");
  expect(await has(main.getByRole("switch"))).toBe(isAdmin);
  expect(await has(main.getByRole("button", { name: /Pause|Restrict|Revoke/ }))).toBe(isAdmin);

  await page.getByRole("link", { name: "Activity" }).click();
  await expectText(main).toMatch(new RegExp(`Asked\\s+${cards.length}[^]*Use add`));
  expect(await has(main.getByText("Use track"))).toBe(cards.length === 2);
  expect(await has(main.getByText("Changes to the settings"))).toBe(isAdmin || role === "viewer");

  await page.goto(`${server.url}/access`);
  await expectText(main).toContain(isAdmin ? "API keys" : "Only for admins");
  await untilLoaded(page);
  expect(forbidden).toEqual([]);
});

test("a member who follows a link to another's call sees none of it", async () => {
  const ws = workspace();
  const call = await ws.call("add", { table: "salaries" }, { user: "bo" });
  const main = (await ws.open(call.url, { role: "member" })).getByRole("main");
  await expectText(main).toContain("Call not found");
  expect(await main.innerText()).not.toContain("salaries");
});
