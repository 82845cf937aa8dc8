import { dump } from "js-yaml";
import { classOf, countByClass } from "../catalog/classes.js";
import { shorten, visible } from "../text.js";
import type { Draft, DraftTool } from "./draft.js";

/** How many of each kind a summary names. The catalogue's comments have them all. */
const NAMED = 200;

/** Text from the source must not end the comment, and so become part of the catalogue. */
const comment = (text: string) => `# ${visible(shorten(text, 600))}`.trimEnd();

const forShell = (text: string) => `'${text.replaceAll("'", String.raw`'\''`)}'`;

function why({ entry, startedBecause, tightenedBecause }: DraftTool): string {
  const tightened = tightenedBecause ? `, but ${tightenedBecause}` : "";
  return `${classOf(entry)}: ${startedBecause}${tightened}.`;
}

/** The catalogue file: a head that says how it was made, and each tool under its reason. */
export function toYaml({ origin, prefix, asWrite, tools, omissions }: Draft): string {
  const flags = [
    ...(prefix ? [`--prefix ${forShell(prefix)}`] : []),
    ...asWrite.map((glob) => `--as-write ${forShell(glob)}`),
  ];
  const head = [
    `Made by \`assent catalog import\` from ${origin}.`,
    ...(flags.length > 0 ? [`Options: ${flags.join(" ")}`] : []),
    "This is a draft: review the class of each tool before you serve it.",
    ...omissions.map((omission) => `Left out: ${omission}.`),
  ];
  const entries = tools.map((tool) => {
    const comments = [why(tool), ...tool.notes.map((note) => `Note: ${note}.`)].map(comment);
    // Each argument's schema takes one line.
    const entry = dump([tool.entry], { noRefs: true, lineWidth: -1, flowLevel: 4 });
    return [...comments, entry].join("\n").replace(/(^|\n)(?=[^\n])/g, "$1  ");
  });
  return `${head.map(comment).join("\n")}\ntools:\n${entries.join("\n")}`;
}

/** What a reviewer should know, for standard error. */
export function summarize({ origin, tools, omissions, idleGlobs }: Draft): string {
  const section = (title: string, lines: readonly string[]) => {
    const more = lines.length > NAMED ? [`and ${lines.length - NAMED} more`] : [];
    const shown = [...lines.slice(0, NAMED), ...more].map((line) => `  ${shorten(line, 240)}`);
    return lines.length > 0 ? ["", title, ...shown] : [];
  };
  const tightened = tools.filter(({ tightenedBecause }) => tightenedBecause);
  const onlyByHints = tools.filter((tool) => tool.onlyByHints).map(({ sourceName }) => sourceName);

  return [
    `Imported from ${origin}: ${countByClass(tools.map(({ entry }) => entry))}.`,
    ...section(
      "Tightened:",
      tightened.map(
        ({ entry, tightenedBecause }) => `${entry.name} is ${classOf(entry)}: ${tightenedBecause}`,
      ),
    ),
    ...section(
      "Changed to fit:",
      tools.flatMap(({ entry, notes }) => notes.map((note) => `${entry.name}: ${note}`)),
    ),
    ...section("Left out:", omissions),
    ...section(
      "Destructive only by the server's hints, so no grant can allow them. " +
        "Name those that are ordinary writes with --as-write GLOB:",
      onlyByHints,
    ),
    ...section("These --as-write globs match no tool that hints call destructive:", idleGlobs),
    "",
    "An import is a draft: review it before you serve it.",
  ]
    .map(visible)
    .join("\n");
}
