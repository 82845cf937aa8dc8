import { shorten } from "../text.js";
import { checkEntry } from "./check-entry.js";
import { type CheckedTool, createInspect } from "./inspect.js";
import { asObject, asText } from "./json.js";
import {
  CatalogError,
  type EntryProblem,
  formatPath,
  MOST_PROBLEMS,
  type Path,
  quote,
} from "./problem.js";
import type { Catalog, Tool } from "./tool.js";

/** An entry that is yet to be checked, and where it was found. */
export interface PlacedEntry {
  readonly value: unknown;
  /** Says where a part of the entry is written, such as `tools.yaml:12`. */
  readonly place: (path: Path) => string;
}

/** Areas with the same key would look like one area, but need two grants. */
export const areaKey = (area: string): string =>
  area
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");

/** Makes the registry, or throws all the entries' problems after any `earlier` ones. */
export function assemble(
  entries: readonly PlacedEntry[],
  earlier: readonly string[] = [],
): Catalog {
  const problems = [...earlier];
  const checkAmongOthers = crossChecker(entries);
  const checkedTools: CheckedTool[] = [];

  for (const entry of entries) {
    if (problems.length > MOST_PROBLEMS) break;
    const { problems: own, checked } = checkEntry(entry.value);
    if (checked) checkedTools.push(checked);
    const name = shorten(asText(asObject(entry.value).name), 130) || "(no name)";
    for (const { path, message } of [...own, ...checkAmongOthers(entry)]) {
      problems.push(`${entry.place(path)}: tool ${name}: ${formatPath(path) || "it"} ${message}`);
    }
  }
  if (problems.length > 0) throw new CatalogError(problems);

  const tools = Object.freeze(checkedTools.map(({ tool }) => tool));
  const byFamily = new Map<string, Tool[]>(tools.map(({ family }) => [family, []]));
  for (const tool of tools) byFamily.get(tool.family)?.push(tool);
  for (const family of byFamily.values()) Object.freeze(family);

  return Object.freeze({
    tools,
    byName: new Map(tools.map((tool) => [tool.name, tool])),
    byFamily,
    inspect: createInspect(checkedTools),
  });
}

/** Gives a function that finds what is wrong between one entry and the rest. */
function crossChecker(entries: readonly PlacedEntry[]): (entry: PlacedEntry) => EntryProblem[] {
  const field = (entry: PlacedEntry, name: string) => asText(asObject(entry.value)[name]);
  const firstBy = (key: (entry: PlacedEntry) => string) =>
    new Map(entries.toReversed().map((entry) => [key(entry), entry]));
  const byName = firstBy((entry) => field(entry, "name"));
  const byArea = firstBy((entry) => areaKey(field(entry, "area")));

  return (entry) => {
    const problems: EntryProblem[] = [];
    const report = (name: string, message: string) => problems.push({ path: [name], message });

    const name = field(entry, "name");
    const namesake = byName.get(name);
    if (name && namesake && namesake !== entry) {
      report("name", `is already taken, at ${namesake.place(["name"])}`);
    }

    const area = field(entry, "area");
    const peer = byArea.get(areaKey(area));
    if (area && peer && field(peer, "area") !== area) {
      const other = `${quote(field(peer, "area"))} at ${peer.place(["area"])}`;
      report("area", `${quote(area)} differs only in case, spacing or encoding from ${other}`);
    }

    const parentName = asObject(entry.value).parent;
    if (typeof parentName === "string") {
      const parent = byName.get(parentName);
      if (!parent) report("parent", `${quote(parentName)} is not in the catalogue`);
      else if (field(parent, "tier") === "extended") {
        report("parent", `${quote(parentName)} is an extended tool, and must be a built-in`);
      }
    }
    return problems;
  };
}
