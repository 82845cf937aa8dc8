import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { noonZone } from "./time.ts";

/**
 * One Chromium for all the tests of a file. `newPage` gives a browser profile that no other test
 * uses, and fails the test on an uncaught error or a breach of the content security policy.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    const executablePath = process.env.ASSENT_TEST_CHROMIUM;
    if (!executablePath) throw new Error("Put Chromium on the PATH, or set ASSENT_TEST_CHROMIUM.");
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  return {
    async newPage(options = {}) {
      const context = await browser.newContext({ timezoneId: noonZone, ...options });
      const faults = [];
      context.setDefaultTimeout(45_000);
      context.on("weberror", (fault) => faults.push(fault.error().message));
      context.on("console", (message) => {
        if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
      });
      onTestFinished(async () => {
        await context.close();
        expect(faults).toEqual([]);
      });
      return context.newPage();
    },
  };
}

/** Opens a page of Assent's, pastes a key, and waits until the page has loaded. */
export async function signIn(page, url, key) {
  await page.goto(url);
  await page.getByLabel("API key").fill(key);
  await page.getByRole("button", { name: "Sign in" }).click();
  await untilLoaded(page);
  return page;
}

/**
 * Waits until a signed-in page is drawn and no part of it is on its way. Until then things move,
 * and a click whose button moves between press and release is lost.
 */
export const untilLoaded = (page) =>
  page.locator('.shell:has(h1):not(:has([aria-busy="true"]))').waitFor();

/** Fails the page's requests to these URLs, until the function that it gives is called. */
export async function cutOff(page, urls) {
  let cut = true;
  // The route stays: removing one races with the requests that it is handling.
  await page.route(urls, (route) => (cut ? route.abort() : route.fallback()));
  return () => void (cut = false);
}

/** `expect` of an element's text, asked again until it holds. */
export const expectText = (locator) => expect.poll(() => locator.innerText());

/** `expect` of how many elements match, asked again until it holds. */
export const expectCount = (locator) => expect.poll(() => locator.count());

/** What axe finds wrong with the page as it stands, each as its rule and where it is broken. */
export async function violations(page) {
  const found = await new AxeBuilder({ page }).analyze();
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
