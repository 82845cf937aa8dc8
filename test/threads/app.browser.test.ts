import { describe, expect, test } from "vitest";
import { expectText, useBrowser } from "../support/browser.ts";
import { providers, useBuilder } from "./builder.ts";
import { buildCounter } from "./story.ts";

const browser = useBrowser();

describe.each(providers)("built through %s's wire format", (provider) => {
  const { account } = useBuilder({ provider });

  test("the React app works at its URL", async () => {
    const { deployment } = await buildCounter(await account());
    const page = await browser.newPage();
    await page.goto(deployment.url);
    const button = page.getByRole("button");
    await button.click();
    await expectText(button).toBe("Count 2");
    expect(await button.evaluate((element) => getComputedStyle(element).color)).toBe(
      "rgb(0, 128, 128)",
    );
  });

  test("a plain app keeps its scripts' globals, and its inline modules can import", async () => {
    const ada = await account();
    const threadId = await ada.withFiles({
      "index.html": `<!doctype html><script src="greet.js"></script>
        <button onclick="this.textContent = greet(window.who)">Greet</button>
        <script type="module">import { who } from "./who.ts"; if (1 < 2) window.who = who;</script>`,
      "greet.js": "function greet(name) { return 'Héllo ' + name; }",
      "who.ts": 'export const who: string = "Ada";',
    });
    const page = await browser.newPage();
    await page.goto((await ada.publish(threadId, "Plain")).url);
    await page.getByRole("button").click();
    await expectText(page.getByRole("button")).toBe("Héllo Ada");
  });
});
