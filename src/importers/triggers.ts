import { formatPath } from "../catalog/problem.js";
import { type Argument, conditionOn, EACH } from "./arguments.js";
import { vocabulary } from "./vocabulary.js";
import { singular, wordsOf } from "./words.js";

const { removes, ends, bins, emptiesStores, changes, updates, selectors, mentions, settings } =
  vocabulary;

/** An argument that makes some calls do more than the rest. */
export interface Trigger {
  /** CEL over `input`. */
  when: string;
  because: string;
}

function trigger(
  { path }: Argument,
  does: string,
  test: (value: string) => string,
  byDefault = false,
): Trigger {
  const name = formatPath(path.filter((key) => key !== EACH));
  return { when: conditionOn(path, test, byDefault), because: `${name} ${does}` };
}

const isGiven = (value: string) => `${value} != null`;
const isOn = (value: string) => `${value} != null && ${value} != false`;
const isOneOf = (values: readonly unknown[]) => (value: string) =>
  `${value} in [${values.map((one) => JSON.stringify(one)).join(", ")}]`;

const defaultsTo = ({ alternatives }: Argument, values: readonly unknown[]) =>
  alternatives.some((schema) => values.includes(schema.default));

/** The word is one of the verbs, in any form: "delete", "deleted" or "deleting". */
const isFormOf = (verbs: ReadonlySet<string>, word: string) =>
  verbs.has(word) || ["", "e"].some((ending) => verbs.has(word.replace(/(ed|ing)$/, ending)));

/** The words are those of "deleted", "is_archived" or "in_trash", and no more. */
function nameRemoval(words: readonly string[]): boolean {
  const [word = "", ...more] = words.filter((one) => !/^(is|in|to|move)$/.test(one));
  return more.length === 0 && (isFormOf(removes, word) || isFormOf(bins, word));
}

const isSelector = ({ name }: Argument) => selectors.has(singular(wordsOf(name).at(-1) ?? ""));

const onlyMention = (words: readonly string[]) =>
  words.some((word) => mentions.has(singular(word)));

function removingValues(argument: Argument): Trigger | undefined {
  const values = [...new Set(argument.values)].filter((value) => {
    const words = typeof value === "string" ? wordsOf(value) : [];
    const [first = ""] = words;
    if (nameRemoval(words) || removes.has(first) || words.join() === "drop") return true;
    const empties = ends.has(first) || emptiesStores.has(first) || first === "hard";
    if (empties && isSelector(argument)) return true;
    return !mentions.has(first) && words.some((word) => removes.has(word));
  });
  if (values.length === 0) return undefined;
  const byDefault = defaultsTo(argument, values);
  return trigger(argument, `can be ${values.join(" or ")}`, isOneOf(values), byDefault);
}

/** An argument with no enum, whose choices only a description gives. */
function describedRemoval(
  argument: Argument,
  toolDescription: string,
  hasSelector: boolean,
): Trigger | undefined {
  if (argument.values.length > 0 || !argument.types.has("string")) return undefined;
  // Where no argument is named like a selector, one that quotes its choices is taken for it.
  const quoted = hasSelector ? [] : (argument.description.match(/(?<=['"`])\w+(?=['"`])/g) ?? []);
  const texts = isSelector(argument) ? [argument.description, toolDescription] : quoted;
  const words = texts.flatMap(wordsOf);
  const verbs = [...new Set(words.filter((word) => removes.has(word)))];
  if (verbs.length === 0) return undefined;
  return trigger(argument, `is described as taking ${verbs.join(" or ")}`, (value) => {
    const tests = verbs.map((verb) => `${value}.lowerAscii().contains("${verb}")`);
    return tests.length > 1 ? `(${tests.join(" || ")})` : tests.join("");
  });
}

const SAYS_TRUE_REMOVES =
  /\b(?:true|set|enabled),? (?:to|will|then) (?:\w+ ){0,2}\(?(?:delete|remove|purge|destroy)s?\b|^(?:(?:whether(?: or not)? to|if true,?|also|\w+ly) )*(?:delete|remove|purge|destroy|erase)s? |\bto (?:the )?trash\b/i;

function removingFlag(argument: Argument): Trigger | undefined {
  if (!argument.types.has("boolean")) return undefined;
  const words = wordsOf(argument.name);
  const named = nameRemoval(words) || words.some((word) => isFormOf(removes, word));
  if (!named && !SAYS_TRUE_REMOVES.test(argument.description)) return undefined;
  return trigger(argument, "removes when it is true", isOn, named && defaultsTo(argument, [true]));
}

/** `remove_labels`, `idsToDelete`. */
function thingsToRemove(argument: Argument): Trigger | undefined {
  const words = wordsOf(argument.name);
  const named =
    removes.has(words[0] ?? "") || (words.at(-2) === "to" && removes.has(words.at(-1) ?? ""));
  if (!named || argument.path.at(-1) === EACH || argument.values.length > 0) return undefined;
  const isList = argument.types.has("array");
  return trigger(argument, "names things to remove", (value) =>
    isList ? `${isGiven(value)} && size(${value}) > 0` : isGiven(value),
  );
}

/** The arguments by which a tool that writes can remove something. */
export function removalTriggers(all: readonly Argument[], toolDescription: string): Trigger[] {
  const hasSelector = all.some(isSelector);
  return all.flatMap((argument) => {
    // Only the argument's own name counts: `event.deleted` deletes an event.
    const words = wordsOf(argument.name);
    const commands = removes.has(words[0] ?? "") && !settings.has(words.at(-1) ?? "");
    const selects = isSelector(argument) && !words.some((word) => /^(call|fall)back$/.test(word));
    if (onlyMention(words) && !commands && !selects) return [];
    const found =
      removingValues(argument) ??
      describedRemoval(argument, toolDescription, hasSelector) ??
      removingFlag(argument) ??
      thingsToRemove(argument);
    return found ?? [];
  });
}

const NAMES_OUTPUT =
  /^(out|output|save|write|dump|dest|destination|download|export) ?(to|as|file|filename|path|dir|directory|folder)\b/;
const NAMES_PLACE =
  /\b(file|filename|filepath|path|dir|directory|folder|output|out|destination|dest|target)\b/;
const SAYS_SAVES = new RegExp(
  [
    String.raw`(?:^\s*|\bto )(?:save|write|store|dump|export|persist)s?\b`,
    String.raw`\b(?:is|are) (?:saved|written|dumped|exported) to\b`,
    String.raw`\b(?:will|should|to) be (?:saved|written|stored|dumped|exported)\b`,
    String.raw`\b(?:if|when) (?:set|given|provided|specified)\b[^.]{0,60}\b(?:save|writ|stor|dump)(?:e?s?|e?d|ten)\b`,
    String.raw`\b(?:save|write|store|dump)s? (?:\w+ ){1,4}(?:to|into)\b`,
  ].join("|"),
  "i",
);
const SAYS_SAVES_ANYWAY =
  /\b(?:not (?:specified|provided|given|set)|omitted)\b[^.]{0,60}\b(?<!not |n't be |not be )(?:saved|written)\b/i;

/** An argument that makes a read save a file. Its condition is `true` if the file is saved anyway. */
export function savingTrigger(argument: Argument, toolDescription: string): Trigger | undefined {
  const name = wordsOf(argument.name).join(" ");
  const ofArgument = (sentence: string) =>
    sentence.split(/\W+/).includes(argument.name) &&
    /\b(?:saves?|writes?|stores?)\b/i.test(sentence);
  const described =
    NAMES_PLACE.test(name) &&
    (SAYS_SAVES.test(argument.description) || toolDescription.split(/[.\n]/).some(ofArgument));
  if (!described && (!NAMES_OUTPUT.test(name) || argument.values.length > 0)) return undefined;
  const hasDefault = argument.alternatives.some((schema) => Boolean(schema.default));
  if (hasDefault || SAYS_SAVES_ANYWAY.test(argument.description)) {
    return { when: "true", because: `it saves a file, whether or not ${argument.name} is given` };
  }
  return trigger(argument, "saves a file", argument.types.has("boolean") ? isOn : isGiven);
}

/** Of a read's arguments, those that tell it what to do, and do not filter what it returns. */
export function commandsAmong(all: readonly Argument[], namedAsRead: boolean): Argument[] {
  return all.filter((argument) => {
    if (argument.path.length > 1 || /\b(filter|only|return|includ)/i.test(argument.description)) {
      return false;
    }
    if (isSelector(argument)) return !namedAsRead && argument.values.length > 0;
    const name = wordsOf(argument.name).join(" ");
    const commands = /^(delete|remove|purge|save|create|mark)( (after|on|if|as|read|seen)\b|$)/;
    return argument.types.has("boolean") && commands.test(name);
  });
}

/** When a command of a read changes something, short of removing it. */
export function changingTrigger(command: Argument): Trigger | undefined {
  if (command.types.has("boolean")) {
    return trigger(command, "changes something", isOn, defaultsTo(command, [true]));
  }
  const values = command.values.filter((value) => {
    const [verb = ""] = wordsOf(String(value));
    return changes.has(verb) || updates.has(verb) || /^(post|put|patch)$/.test(verb);
  });
  if (values.length === 0) return undefined;
  const byDefault = defaultsTo(command, values);
  return trigger(command, `can be ${values.join(" or ")}`, isOneOf(values), byDefault);
}
