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

  // A verb that may be a noun counts only if nothing says that the tool reads.
  const saysRead = sayings.some(({ means }) => means === "read");
  const doings = sayings.filter(
    ({ means, certain, where }) =>
      means !== "read" && (!saysRead || (certain && (where !== "path" || !proseReads(sayings)))),
  );
  const [first] = doings;
  if (!first) return classifyRead(tool, sayings, all);

  const { fields, tightenedBecause = said(first) } = classifyWrite(tool, doings, all);
  return { fields, tightenedBecause };
}

const proseReads = (sayings: readonly Saying[]) =>
  sayings.some(({ means, where }) => means === "read" && /title|description/.test(where));

const said = ({ where, verb }: Saying) => `its ${where} says "${verb}"`;

const anyOf = (triggers: readonly Trigger[]) =>
  [...new Set(triggers.map(({ when }) => when))].join(" || ");

const reasons = (triggers: readonly Trigger[]) =>
  [...new Set(triggers.map(({ because }) => because))].join("; ");

function classifyWrite(
  tool: SourceTool,
  sayings: readonly Saying[],
  all: readonly Argument[],
): Classing {
  // The arguments of a search that is sent as a POST are filters.
  const own = sayings.filter(({ verb, where }) => verb !== "post" && where !== "path");
  const searches = own.length > 0 && own.every(({ means }) => means === "read");
  const triggers = removalTriggers(searches ? commandsAmong(all, false) : all, tool.description);

  // An update that can "set or remove" a value is still an update.
  const namedAsUpdate = sayings.some(
    ({ where, verb }) =>
      where === "name" && /^(update|set|edit|create|replace|put|patch)$/.test(verb),
  );
  const removal = sayings.find(({ means, shared, where, certain }) => {
    if (means !== "removal") return false;
    if (where === "path" && !certain)
      return own.every((other) => other.means !== "change" || !other.certain);
    return !shared || (triggers.length === 0 && !(where === "description" && namedAsUpdate));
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
    ...all.flatMap((argument) => savingTrigger(argument) ?? []),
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
