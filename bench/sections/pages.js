// How long the pages take to be usable in Chromium, with 2,000 tools and a million calls.
import { chromium } from "playwright-core";
import { createStore, OPERATOR_KEY, startAssent } from "../harness/assent.js";
import { findProgram } from "../harness/programs.js";
import { atEnd } from "../harness/scratch.js";
import { median, timed } from "../harness/timing.js";
import { atMost, ms } from "../report/figures.js";
import { storeHistory } from "../workload/history.js";
import { createWorkload } from "../workload/workload.js";

const SETTINGS = "load settings, 2,000 tools";
const ACTIVITY = "load activity, a million calls";

/** Does something, and waits until a frame has been drawn with every selector matching. */
const untilDrawn = (page, action, selectors) =>
  timed(async () => {
    await action();
    await page.evaluate(async (all) => {
      const frame = () => new Promise(requestAnimationFrame);
      while (!all.every((selector) => document.querySelector(selector))) await frame();
      await frame();
      await frame();
    }, selectors);
  });

/** One round, in a browser that has cached nothing. */
async function visit(browser, url, workspace) {
  const page = await browser.newPage();
  const credential = JSON.stringify({ key: OPERATOR_KEY, workspace: workspace.id });
  await page.addInitScript((value) => localStorage.setItem("assent.credential", value), credential);
  const load = (path, ...selectors) =>
    untilDrawn(page, () => page.goto(url + path, { waitUntil: "commit" }), selectors);

  const settings = await load("/settings", ".tool .switch");
  const off = ".tool .switch[aria-checked=false]:enabled";
  const press = () => page.evaluate((selector) => document.querySelector(selector).click(), off);
  const flip =
    (await untilDrawn(page, press, [".switch[aria-busy=true]"])) +
    (await untilDrawn(page, () => {}, ["main:not(:has([aria-busy=true]))"]));
  const search = await untilDrawn(page, () => page.fill("[type=search]", "area_7 work"), [
    ".many-tools:not(:has(.area:nth-child(20))), .empty",
  ]);
  const activity = await load("/activity", ".bars span", ".entry", ".tool .switch");
  const filtered = await load("/activity?user=user_5&status=denied", ".bars span", ".entry");
  await page.close();

  return {
    [SETTINGS]: settings,
    "press a switch, until confirmed": flip,
    "search the tools": search,
    [ACTIVITY]: activity,
    "load activity, filtered": filtered,
  };
}

async function measureOn(database, browser, workload, rounds) {
  const [workspace] = workload.workspaces;
  const fill = (pool) => storeHistory(pool, workspace, workload.catalog, 1_000_000);
  const server = await startAssent(await createStore(database, workload, fill), {
    core: undefined,
  });

  // A running server counts calls as they come. These were put in behind its back.
  const headers = { "x-api-key": OPERATOR_KEY, "x-workspace": workspace.id };
  const counting = await timed(() => fetch(`${server.url}/assistant/activity`, { headers }));

  const visits = [];
  while (visits.length < rounds) visits.push(await visit(browser, server.url, workspace));
  await server.stop();
  const medians = Object.keys(visits[0]).map((what) => [
    what,
    median(visits.map((it) => it[what])),
  ]);
  return { ...Object.fromEntries(medians), "count a million calls loaded by SQL, once": counting };
}

export async function measure({ database: databases, rounds }) {
  const workload = await createWorkload({ tools: 2000, workspaces: 1 });
  const executablePath = process.env.ASSENT_TEST_CHROMIUM ?? findProgram("chromium");
  if (!executablePath)
    throw new Error("chromium is not on the PATH. To get it: apt install chromium.");
  const browser = await chromium.launch({ executablePath });
  atEnd(() => browser.close());

  const results = [];
  for (const database of databases)
    results.push(await measureOn(database, browser, workload, rounds));
  const rows = Object.keys(results[0]).map((what) => [what, ...results.map((it) => ms(it[what]))]);
  return {
    tables: { pages: [["", ...databases], ...rows] },
    targets: results.flatMap((result, index) =>
      [SETTINGS, ACTIVITY].map((what) =>
        atMost(`Assent, ${databases[index]}: ${what}`, result[what], 1000, ms),
      ),
    ),
  };
}
