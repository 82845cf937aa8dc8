// The same requests to a server of the usual size and to one of ten times that.
import { createStore, OPERATOR_KEY, startAssent } from "../harness/assent.js";
import { compare, send } from "../harness/load.js";
import { cleanUp } from "../harness/scratch.js";
import { median, medianTimes } from "../harness/timing.js";
import { atMost, figure, ratio } from "../report/figures.js";
import { rare, storeHistory } from "../workload/history.js";
import { times } from "../workload/random.js";
import { asCheck, asSubmit, decidedAs } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

const fortnightAgo = new Date(Date.now() - 14 * 86_400_000).toISOString();

const common = { status: "succeeded", user: "user_5", effect: "read", reason: "approved" };
const LISTS = [
  "calls/",
  ...[rare, common].flatMap(Object.entries).map(([name, value]) => `calls/?${name}=${value}`),
  "calls/?effect=write",
  "calls/?thread_id=long_thread",
  `calls/?since=${fortnightAgo}`,
  `calls/?until=${fortnightAgo}`,
  "calls/?user=user_5&status=denied&limit=20",
  "grants/",
  "grants/?standing=true",
  "grants/?standing=false",
  "events/",
  "keys/",
  "restrictions/",
];

/** Its first workspace has all the calls, most of the grants, and one check in ten. */
async function startSized(database, size) {
  const workload = await createWorkload({ tools: 400 * size, workspaces: 1000 * size });
  const [large] = workload.workspaces;
  const groups = [
    ...(await workload.groups(9000, 1, workload.workspaces.slice(1))),
    ...(await workload.groups(1000, 1, [large])),
  ].toSorted((a, b) => a.checks[0].thread_id.localeCompare(b.checks[0].thread_id));
  const keys = large.grants.map(({ key }) => key);
  large.grants = large.grants.concat(
    times(10_000 * size, (index) => ({ key: keys[index % keys.length], thread_id: `t${index}` })),
  );

  const fill = (pool) => storeHistory(pool, large, workload.catalog, 100_000 * size);
  const server = await startAssent(await createStore(database, workload, fill));
  const headers = { "X-API-Key": OPERATOR_KEY, "X-Workspace": large.id };
  const list = (path) => send(server, { path: `/assistant/${path}`, headers });
  await list("activity"); // It counts the calls, as a server that had recorded them would have.
  return { server, groups, list };
}

/** In several passes, so that a moment of the server's own upkeep spoils no list's figure. */
async function timePages(sizes) {
  const passes = LISTS.map(() => []);
  for (let pass = 0; pass < 5; pass++) {
    for (const [index, path] of LISTS.entries()) {
      const works = sizes.map(({ list }) => list.bind(null, path));
      passes[index].push(await medianTimes(works, 20));
    }
  }
  return passes.map((own) => sizes.map((_, size) => median(own.map((pass) => pass[size]))));
}

async function measureOn(database, options) {
  const sizes = [await startSized(database, 1), await startSized(database, 10)];
  const pages = await timePages(sizes);
  const [checks, submits] = [[], []];
  for (const { server, groups } of sizes) {
    checks.push({ server, requests: groups.map(asCheck) });
    submits.push({ server, requests: (await decidedAs("allow", server, groups)).map(asSubmit) });
  }
  const timesOf = async (loads) => (await compare(loads, options)).map(({ rate }) => 1000 / rate);
  return { database, pages, check: await timesOf(checks), submit: await timesOf(submits) };
}

const growth = ([usual, large]) => large / usual;

export async function measure(options) {
  const results = [];
  for (const database of options.database) {
    results.push(await measureOn(database, options).finally(cleanUp));
  }
  const row = (what, pick) => [
    what,
    ...results.map(pick).flatMap((pair) => [figure(pair[1]), ratio(growth(pair))]),
  ];
  return {
    tables: {
      scale: [
        ["", ...results.flatMap(({ database }) => [`${database}, ms`, "to the usual size"])],
        row("a check, under load", ({ check }) => check),
        row("a submit, under load", ({ submit }) => submit),
        ...LISTS.map((path, index) =>
          row(`\`${path.replace(fortnightAgo, "…")}\``, ({ pages }) => pages[index]),
        ),
      ],
    },
    targets: results.flatMap(({ database, check, submit, pages }) =>
      Object.entries({
        "a check": growth(check),
        "a submit": growth(submit),
        "the worst list": Math.max(...pages.map(growth)),
      }).map(([what, value]) =>
        atMost(`Assent, ${database}: time of ${what} at ten times the size`, value, 1.25),
      ),
    ),
  };
}
