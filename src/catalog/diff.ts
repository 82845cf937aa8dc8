import type { JsonObject } from "../contract/primitives.js";
import { classOf } from "./classes.js";
import { asList, asObject } from "./json.js";
import { essenceOf, narrows } from "./narrows.js";
import type { Catalog, Tool } from "./tool.js";

export interface Change {
  /** A tool's name, or a family's key. */
  key: string;
  change: string;
}

export interface CatalogDiff {
  /** Some call may now run with less asking, or be stored with less masking. */
  looser: Change[];
  stricter: Change[];
  /** Grants on these keys stop allowing anything. */
  stale: Change[];
  /** New tools that ask until someone grants them. */
  added: Change[];
}

type Note = (kind: keyof CatalogDiff, change: string) => void;

/** What replacing one catalogue with another would change. What cannot be judged counts as looser. */
export function diffCatalogs(before: Catalog, after: Catalog): CatalogDiff {
  const diff: CatalogDiff = { looser: [], stricter: [], stale: [], added: [] };
  const noteOn =
    (key: string): Note =>
    (kind, change) =>
      diff[kind].push({ key, change });

  for (const now of after.tools) {
    const was = before.byName.get(now.name);
    if (!was) noteAddition(now, before, noteOn(now.name));
    else for (const compare of comparisons) compare(was, now, noteOn(now.name));
  }
  for (const was of before.tools.filter(({ name }) => !after.byName.has(name))) {
    noteOn(was.name)("stricter", "is gone, so its calls are denied");
    if (was.grantable) noteOn(was.name)("stale", "the tool is gone");
  }
  for (const family of before.byFamily.keys()) {
    if (canGrant(before, family) && !canGrant(after, family)) {
      noteOn(family)("stale", "the area has no grantable write left");
    }
  }
  return diff;
}

const underFamilyGrant = (tool: Tool) => tool.write && tool.grantable;

const canGrant = (catalog: Catalog, family: string) =>
  catalog.byFamily.get(family)?.some(underFamilyGrant) ?? false;

/** Which calls write, and which remove: all (true), none (false), or those of a condition. */
const writes = (tool: Tool) => tool.write || (tool.conditional_write && (tool.write_when ?? true));
const removes = (tool: Tool) => tool.destructive || (tool.destructive_when ?? false);

function noteAddition(tool: Tool, before: Catalog, note: Note): void {
  const added = `is new (${classOf(tool)})`;
  if (writes(tool) !== true && !tool.questions) note("looser", `${added}, and reads run unasked`);
  else if (underFamilyGrant(tool) && canGrant(before, tool.family)) {
    note("looser", `${added}, and existing grants of ${tool.family} cover it`);
  } else note("added", added);
}

function compareReach(was: boolean | string, now: boolean | string, does: string, note: Note) {
  if (was === now) return;
  const say = (reach: boolean | string) =>
    typeof reach === "string" ? `when ${reach}` : reach ? "always" : "never";
  note(
    was === false || now === true ? "stricter" : "looser",
    `${does}: was ${say(was)}, now ${say(now)}`,
  );
}

/** A tool's schema, less the arguments that the other lacks. */
function sharedPart({ input_schema, argumentNames }: Tool, other: Tool): JsonObject {
  const own = new Set<unknown>(argumentNames.filter((name) => !other.argumentNames.includes(name)));
  const properties = Object.entries(asObject(input_schema.properties));
  return {
    ...input_schema,
    properties: Object.fromEntries(properties.filter(([name]) => !own.has(name))),
    required: asList(input_schema.required).filter((name) => !own.has(name)),
  };
}

const comparisons: ((was: Tool, now: Tool, note: Note) => void)[] = [
  function effect(was, now, note) {
    compareReach(writes(was), writes(now), "writes", note);
    compareReach(removes(was), removes(now), "is destructive", note);
    if (was.questions && !now.questions) note("looser", "no longer puts questions to a person");
    if (!was.questions && now.questions) note("stricter", "now puts questions to a person");
  },

  function grants(was, now, note) {
    const neverGranted = (tool: Tool) => classOf(tool) === "write, never granted";
    if (neverGranted(was) && now.grantable) note("looser", "can now be granted");
    if (was.grantable && neverGranted(now)) note("stricter", "can no longer be granted");
    if (was.conditional_write && underFamilyGrant(now)) {
      note("looser", `is now a declared write, which a grant of ${now.family} covers`);
    }
    if (underFamilyGrant(was) && now.conditional_write) {
      note("stricter", `is now a conditional write, which no grant of ${now.family} covers`);
    }
    if (was.area !== now.area) {
      note("looser", `leaves the restrictions of ${was.family} for the settings of ${now.family}`);
    }
  },

  function consent(was, now, note) {
    if (!was.grantable) return;
    const added = now.argumentNames.filter((name) => !was.argumentNames.includes(name));
    if (was.fingerprint === now.fingerprint) {
      if (!now.grantable) note("stale", "it can no longer be granted");
      else if (added.length > 0)
        note(
          "looser",
          `takes ${added.join(", ")} under the same revision, so its grants carry over`,
        );
    } else if (was.write !== now.write || was.conditional_write !== now.conditional_write) {
      note("stale", "its class changed");
    } else if (was.revision !== now.revision) note("stale", "its revision changed");
    else {
      const gone = was.argumentNames.filter((name) => !now.argumentNames.includes(name));
      const changes = [...added.map((name) => `+${name}`), ...gone.map((name) => `-${name}`)];
      note("stale", `its arguments changed (${changes.join(", ")})`);
    }
  },

  function input(was, now, note) {
    // An argument that comes or goes is told as the grants that it makes stale.
    const asksAgain = was.grantable && was.fingerprint !== now.fingerprint;
    const schemaOf = (tool: Tool, other: Tool) =>
      essenceOf(asksAgain ? sharedPart(tool, other) : tool.input_schema);
    const [before, after] = [schemaOf(was, now), schemaOf(now, was)];
    if (!narrows(after, before)) note("looser", "its schema may accept inputs that it refused");
    else if (!narrows(before, after)) note("stricter", "its schema accepts fewer inputs");

    for (const name of new Set([...was.secret_inputs, ...now.secret_inputs])) {
      if (!now.secret_inputs.includes(name)) note("looser", `no longer masks ${name}`);
      if (!was.secret_inputs.includes(name)) note("stricter", `now masks ${name}`);
    }
  },
];
