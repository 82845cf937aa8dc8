import { type CatalogDiff, diffCatalogs } from "../../catalog/diff.js";
import { loadCatalog } from "../../catalog/load.js";
import { visible } from "../../text.js";
import { printJson } from "../terminal.js";

const titles: [keyof CatalogDiff, string][] = [
  ["looser", "Looser"],
  ["stricter", "Stricter"],
  ["stale", "Grants that go stale"],
  ["added", "Added, and asking"],
];

export async function diff(before: string, after: string, json: boolean): Promise<void> {
  const changes = diffCatalogs(await loadCatalog([before]), await loadCatalog([after]));
  if (changes.looser.length > 0) process.exitCode = 1;

  const sections = titles
    .filter(([kind]) => changes[kind].length > 0)
    .map(([kind, title]) => {
      const lines = changes[kind].map(({ key, change }) => visible(`  ${key}: ${change}`));
      return [`${title}:`, ...lines].join("\n");
    });
  const text = sections.join("\n\n") || "No decision and no grant changes.";
  if (json) printJson(changes);
  else console.log(text);
}
