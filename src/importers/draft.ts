import picomatch from "picomatch";
import { areaKey } from "../catalog/build.js";
import { buildCatalog } from "../catalog/load.js";
import { formatPath, quote } from "../catalog/problem.js";
import { checkSchema, forbids } from "../catalog/schema.js";
import type { ToolEntry } from "../catalog/tool.js";
import { limits } from "../contract/limits.js";
import { shorten } from "../text.js";
import { argumentsOf } from "./arguments.js";
import { classify } from "./classify.js";
import { labelsOf } from "./labels.js";
import { catalogNames } from "./names.js";
import { secretsAmong } from "./secrets.js";
import type { SourceTool, ToolSource } from "./source.js";

export interface ImportOptions {
  prefix?: string;
  /** Globs of the source's names. */
  asWrite: readonly string[];
}

export interface DraftTool {
  entry: ToolEntry;
  sourceName: string;
  /** Why it started from the class that it did. */
  startedBecause: string;
  tightenedBecause?: string;
  /** Nothing but MCP's hints makes it destructive, so `--as-write` would change that. */
  onlyByHints: boolean;
  notes: string[];
}

/** A catalogue that is known to load, with the reasons that a reviewer needs. */
export interface Draft extends ImportOptions {
  origin: string;
  tools: DraftTool[];
  omissions: string[];
  /** The globs of `asWrite` that changed nothing. */
  idleGlobs: string[];
}

export function draftCatalog(source: ToolSource, options: ImportOptions): Draft {
  if (source.tools.length === 0) throw new Error(`There is no tool in ${source.origin}.`);

  const names = catalogNames(
    source.tools.map(({ name }) => name),
    options.prefix,
  );
  const areaOf = areaNamer();
  // Names are not paths, so a star also matches a slash or a leading dot.
  const globs = options.asWrite.map((glob) => ({
    glob,
    matches: picomatch(glob, { bash: true, dot: true }),
  }));

  const tools = source.tools.map((tool, index) => {
    const asWrite = isHintedDestructive(tool) && globs.some(({ matches }) => matches(tool.name));
    return draftTool(tool, {
      name: names[index] ?? "",
      area: areaOf(options.prefix ?? tool.tag),
      prefix: options.prefix,
      asWrite,
    });
  });
  buildCatalog(tools.map(({ entry }) => entry));

  const hinted = source.tools.filter(isHintedDestructive);
  const idle = globs.filter(({ matches }) => !hinted.some(({ name }) => matches(name)));
  return { ...source, ...options, tools, idleGlobs: idle.map(({ glob }) => glob) };
}

const isHintedDestructive = ({ route, stated }: SourceTool) =>
  !route && stated.effect === "destructive";

/** Gives a function that makes a tag an area. Tags that differ in case or spacing share the first. */
function areaNamer(): (tag?: string) => string {
  const areas = new Map<string, string>();
  return (tag = "") => {
    const line = tag
      .toWellFormed()
      .replace(/[\p{Cc}\s]+/gu, " ")
      .trim();
    const area = shorten(line, limits.idLength) || "tools";
    if (!areas.has(areaKey(area))) areas.set(areaKey(area), area);
    return areas.get(areaKey(area)) ?? area;
  };
}

function draftTool(
  tool: SourceTool,
  {
    name,
    area,
    prefix,
    asWrite,
  }: { name: string; area: string; prefix?: string; asWrite: boolean },
): DraftTool {
  const notes = [...tool.notes];
  if (name !== catalogNames([tool.name], prefix)[0]) {
    notes.push(`it is renamed, because ${quote(tool.name)} would share its name with another tool`);
  }
  let { schema } = tool;
  const [problem] = checkSchema(schema).problems;
  const found = argumentsOf(schema).filter(({ path }) => !forbids(schema, path[0] ?? ""));
  if (problem) {
    notes.push(`it takes any input, because ${formatPath(problem.path)} ${problem.message}`);
    const names = found.filter(({ path }) => path.length === 1).map((argument) => argument.name);
    schema = { type: "object", properties: Object.fromEntries(names.map((key) => [key, {}])) };
  }

  const { fields, tightenedBecause } = classify(
    tool,
    asWrite ? "write" : tool.stated.effect,
    found,
  );
  const labels = labelsOf(tool);
  const secrets = secretsAmong(found, tool.credentials);

  return {
    entry: {
      name,
      area,
      ...labels,
      description: tool.description.trim() || labels.action_label,
      ...fields,
      ...(secrets.length > 0 && { secret_inputs: secrets }),
      input_schema: schema,
    },
    sourceName: tool.name,
    startedBecause: asWrite ? "--as-write starts it as a write" : tool.stated.because,
    tightenedBecause,
    onlyByHints:
      isHintedDestructive(tool) && !asWrite && !classify(tool, "write", found).fields.destructive,
    notes,
  };
}
