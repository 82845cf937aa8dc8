import type { ToolEntry } from "../catalog/tool.js";
import type { Argument } from "./arguments.js";
import { type Saying, sayingsOf } from "./purpose.js";
import type { Effect, SourceTool } from "./source.js";
import {
  changingTrigger,
  commandsAmong,
  removalTriggers,
  savingTrigger,
  type Trigger,
} from "./triggers.js";
import { vocabulary } from "./vocabulary.js";
import { isVerb } from "./words.js";

export interface Classing {
  fields: Pick<
    ToolEntry,
    "write" | "conditional_write" | "write_when" | "destructive" | "destructive_when"
  >;
  /** Why the class is stricter than the one it started from. */
  tightenedBecause?: string;
}

const DESTRUCTIVE = { write: true, destructive: true };

/** A tool's class: `start`, or a stricter one if its words or arguments call for it. */
export function classify(tool: SourceTool, start: Effect, all: readonly Argument[]): Classing {
  if (start === "destructive") return { fields: DESTRUCTIVE };

  const sayings = sayingsOf(tool);
  if (start === "write") return classifyWrite(tool, sayings, all);

  const doings = beyondReading(tool, sayings);
  if (!doings[0]) return classifyRead(tool, sayings, all);
  const { fields, tightenedBecause = said(doings[0]) } = classifyWrite(tool, doings, all);
  return { fields, tightenedBecause };
}

const said = ({ where, verb }: Saying) => `its ${where} says "${verb}"`;

const anyOf = (triggers: readonly Trigger[]) =>
  [...new Set(triggers.map(({ when }) => when))].join(" || ");

const reasons = (triggers: readonly Trigger[]) =>
  [...new Set(triggers.map(({ because }) => because))].join("; ");

/** The sayings that are weighty enough to show that a stated read is none. */
function beyondReading({ route, description }: SourceTool, sayings: readonly Saying[]): Saying[] {
  const readings = sayings.filter(({ means }) => means === "read");
  const proseReads = readings.some(({ where }) => where === "title" || where === "description");
  // A read-only hint is its author's word, so a guess does not overrule it. A GET is only a habit.
  const runsAnything = (verb: string) =>
    /^(run|execute)$/.test(verb) && !/read.?only/i.test(description);
  const isGuess = (verb: string) =>
    !isVerb(verb) || (vocabulary.produces.has(verb) && !runsAnything(verb));

  return sayings.filter(({ means, weight, verb }) => {
    if (means === "read") return false;
    if (weight === "possible") return readings.length === 0 && (route || !isGuess(verb));
    return weight === "certain" || !proseReads;
  });
}

function classifyWrite(
  tool: SourceTool,
  sayings: readonly Saying[],
  all: readonly Argument[],
): Classing {
  // The arguments of a search that is sent as a POST are filters.
  const own = sayings.filter(({ verb, where }) => verb !== "post" && where !== "path");
  const searches = own.length > 0 && own.every(({ verb }) => vocabulary.searches.has(verb));
  const triggers = removalTriggers(searches ? commandsAmong(all, false) : all, tool.description);

  const namedAsUpdate = own.some(
    ({ where, verb }) => where === "name" && vocabulary.updates.has(verb),
  );
  const saysOtherwise = own.some(({ means, weight }) => means === "change" && weight === "certain");
  const removal = sayings.find(({ means, shared, where, weight }) => {
    if (means !== "removal") return false;
    // "Create an export" at /archive.
    if (where === "path" && weight === "possible") return !saysOtherwise;
    if (!shared) return true;
    // Of "add or remove", an argument may tell which. And an update that can unset is an update.
    return triggers.length === 0 && !(where === "description" && namedAsUpdate);
  });

  if (removal) return { fields: DESTRUCTIVE, tightenedBecause: said(removal) };
  if (triggers.length === 0) return { fields: { write: true } };
  return {
    fields: { write: true, destructive_when: anyOf(triggers) },
    tightenedBecause: reasons(triggers),
  };
}

function classifyRead(
  tool: SourceTool,
  sayings: readonly Saying[],
  all: readonly Argument[],
): Classing {
  const namedAsRead = sayings.some(({ means, shared }) => means === "read" && !shared);
  const commands = commandsAmong(all, namedAsRead);
  const removals = removalTriggers(commands, tool.description);
  const triggers = [
    ...all.flatMap((argument) => savingTrigger(argument, tool.description) ?? []),
    ...removals,
    ...commands.flatMap((command) => changingTrigger(command) ?? []),
  ];
  if (triggers.length === 0) return { fields: { write: false } };

  return {
    fields: {
      write: false,
      conditional_write: true,
      ...(triggers.every(({ when }) => when !== "true") && { write_when: anyOf(triggers) }),
      ...(removals.length > 0 && { destructive_when: anyOf(removals) }),
    },
    tightenedBecause: reasons(triggers),
  };
}
