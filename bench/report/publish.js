// Writes results into docs/performance.md and its chart.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { chart } from "./chart.js";
import { table, targetTable } from "./markdown.js";

const [RESULTS, PAGE, CHART] = [
  "../results.json",
  "../../docs/performance.md",
  "../../docs/images/performance.svg",
].map((path) => fileURLToPath(new URL(path, import.meta.url)));

async function writeFormatted(filepath, text) {
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}

/** `fresh` has the results of some sections, by name. The others keep their last results. */
export async function publish(fresh, sectionNames) {
  const last = existsSync(RESULTS) ? JSON.parse(readFileSync(RESULTS, "utf8")) : {};
  const results = { ...last, ...fresh };
  const sections = ["machine", ...sectionNames].flatMap((name) => results[name] ?? []);
  const merged = (part) => Object.assign({}, ...sections.map((section) => section[part]));

  const blocks = { targets: targetTable(sections.flatMap(({ targets = [] }) => targets)) };
  for (const [name, rows] of Object.entries(merged("tables"))) blocks[name] = table(rows);
  const page = readFileSync(PAGE, "utf8").replace(
    /(<!-- bench: (\w+) -->).*?(<!-- end -->)/gs,
    (old, start, name, end) => (name in blocks ? [start, blocks[name], end].join("\n\n") : old),
  );

  await writeFormatted(RESULTS, JSON.stringify(results));
  await writeFormatted(PAGE, page);
  writeFileSync(CHART, chart(merged("bars")));
}
