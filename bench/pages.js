// How long the pages take to be usable in Chromium, with 2,000 tools and a million calls.
import { Command, Option } from "commander";
import { chromium } from "playwright-core";
import { createStore, DATABASES, OPERATOR_KEY, startAssent } from "./harness/assent.js";
import { findProgram } from "./harness/programs.js";
import { atEnd, cleanUp } from "./harness/scratch.js";
import { median, timed } from "./harness/timing.js";
import { atMost, figure, ms } from "./report/figures.js";
import { targetTable } from "./report/markdown.js";
import { createWorkload } from "./workload/workload.js";

const TARGET_MS = 1000;
const CHUNK = 50_000;

const options = new Command("node bench/pages.js")
  .addOption(new Option("--database <name...>").choices(DATABASES).default(DATABASES))
  .option("--tools <n>", "the size of the catalogue", Number, 2000)
  .option("--calls <n>", "how many calls the workspace made in 30 days", Number, 1_000_000)
  .option("--rounds <n>", "how many loads a median is taken over", Number, 5)
  .parse()
  .opts();

/** One call in ten was approved, and one in fifty denied. The ids begin with their time. */
const CALLS = `
  INSERT INTO calls (id, workspace, thread_id, tool_call_id, tool, "user", input, input_hash, kind,
    effect, status, reason, ask_reason, resolution, resolved_by, resolved_at, created_at)
  SELECT (lpad(to_hex((extract(epoch FROM at) * 1000)::bigint), 12, '0') || '70008000'
      || lpad(to_hex(n), 12, '0'))::uuid,
    $1, 'thread_' || n / 20, n, ($2::text[])[n % cardinality($2) + 1], 'user_' || n % 97,
    json_build_object('text', repeat('word ', 40)), md5(n::text), 'approval', 'write',
    CASE WHEN denied THEN 'denied' ELSE 'succeeded' END,
    CASE WHEN denied THEN 'restricted' WHEN asked THEN 'approved' ELSE 'tool_grant' END,
    CASE WHEN asked THEN 'no_grant' END, CASE WHEN asked THEN '{"action":"approve"}' END,
    CASE WHEN asked THEN 'user_0' END, CASE WHEN asked THEN at END, at
  FROM generate_series($3::int, $4::int) n,
    LATERAL (SELECT n % 10 = 0 AS asked, n % 50 = 1 AS denied,
      now() - interval '30 days' * (1 - n::float8 / $5::int) AS at) made`;

async function storeCalls(pool, workspace, tools) {
  const names = tools.map(({ name }) => name).slice(0, 41);
  for (let first = 1; first <= options.calls; first += CHUNK) {
    const last = Math.min(first + CHUNK - 1, options.calls);
    await pool.query(CALLS, [workspace.id, names, first, last, options.calls]);
    await pool.query("CHECKPOINT");
  }
}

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

  const [tools, calls] = [`${figure(options.tools)} tools`, `${figure(options.calls)} calls`];
  return {
    [`load settings, ${tools}`]: settings,
    "press a switch, until confirmed": flip,
    "search the tools": search,
    [`load activity, ${calls}`]: activity,
    "load activity, filtered": filtered,
  };
}

async function measure(database) {
  const workload = await createWorkload({ tools: options.tools, workspaces: 1 });
  const [workspace] = workload.workspaces;
  const fill = (pool) => storeCalls(pool, workspace, workload.catalog.tools);
  const server = await startAssent(await createStore(database, workload, fill), {
    core: undefined,
  });

  // A running server counts calls as they come. These were put in behind its back.
  const headers = { "x-api-key": OPERATOR_KEY, "x-workspace": workspace.id };
  const counting = await timed(() => fetch(`${server.url}/assistant/activity`, { headers }));
  console.log(`${server.name}: counting all the calls, once, took ${ms(counting)}.`);

  const executablePath = process.env.ASSENT_TEST_CHROMIUM ?? findProgram("chromium");
  const browser = await chromium.launch({ executablePath });
  atEnd(() => browser.close());
  const rounds = [];
  while (rounds.length < options.rounds) rounds.push(await visit(browser, server.url, workspace));
  return Object.keys(rounds[0]).map((what) =>
    atMost(`${server.name}: ${what}`, median(rounds.map((round) => round[what])), TARGET_MS, ms),
  );
}

for (const database of options.database) {
  console.log(`${targetTable(await measure(database).finally(cleanUp))}\n`);
}
