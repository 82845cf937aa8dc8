import { expect, test } from "vitest";
import { untilLoaded, violations } from "../support/browser.ts";
import { button, usePages } from "./pages.ts";

const { server, workspace } = usePages();

const questions = [
  {
    id: "a",
    prompt: "Which?",
    type: "single_select",
    options: [{ label: "This", description: "Near" }],
  },
  { id: "b", prompt: "Why?", type: "text", required: false },
];

async function busyWorkspace() {
  const ws = workspace();
  for (let n = 0; n < 3; n++) await (await ws.call("run")).post("resolve", { action: "approve" });
  await ws.grant("family:tables");
  await ws.grant("run", { user: "bo" });
  await ws.restrict("add", "ask");
  await ws.restrict("pay", "deny");
  await ws.call("pay");
  await ws.call("ask_user", { questions });
  await ws.call(
    "track",
    { long: "x".repeat(300), list: [{ a: "\u200b" }, 1] },
    { summary: "Why." },
  );
  return { ...ws, destructive: await ws.call("wipe") };
}

test.each([
  ["light", {}],
  ["dark", { colorScheme: "dark" }],
  ["phone width", { viewport: { width: 360, height: 740 } }],
])("every page passes axe, and fits its window, in %s", async (_, context) => {
  const ws = await busyWorkspace();
  const page = await ws.open("/", context);

  async function audit(name) {
    expect(await violations(page), name).toEqual([]);
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      name,
    ).toBe(true);
  }
  async function open(path, text) {
    await page.goto(new URL(path, server.url).href);
    await page.getByText(text).first().waitFor();
    await untilLoaded(page);
  }

  await open("/settings", "Limited and stale grants");
  await button(page, "Restrict: Use add").click();
  await page.getByRole("menu").waitFor();
  await audit("settings");
  await open("/approvals", "The track tool.");
  await audit("approvals");
  await open(ws.destructive.url, "The wipe tool.");
  await audit("a card");
  await open("/activity", "never declined");
  await page.getByText("Use wipe").click();
  await page.getByRole("link", { name: "Open this call" }).waitFor();
  await audit("activity");
  await open("/access", "No webhooks yet");
  await audit("access");
  await button(page, "New webhook").click();
  await page.getByRole("dialog").waitFor();
  await audit("a dialog");
  await page.keyboard.press("Escape");
  await button(page, "Sign out").click();
  await page.getByLabel("API key").waitFor();
  await audit("sign-in");
});
