import { ownName, type SourceTool } from "./source.js";
import { vocabulary } from "./vocabulary.js";
import {
  firstSentence,
  isDeterminer,
  isThing,
  isUnmistakable,
  isVerb,
  parseClause,
  plainVerb,
  singular,
  wordsOf,
} from "./words.js";

const { removes, ends, emptiesStores, stores, mayChange, reads } = vocabulary;
const { removals, produces, results, settings, updates, endingNouns } = vocabulary;

/** A verb by which a tool says what it does. */
export interface Saying {
  where: "name" | "path" | "title" | "description";
  verb: string;
  means: "read" | "change" | "removal";
  /**
   * Of a verb that does more than read. `certain`: it is a verb. `likely`: it is, unless the title
   * or description says that the tool reads. `possible`: it is, unless anything says so.
   */
  weight: "certain" | "likely" | "possible";
  /** It is one of several, as in "add or remove". */
  shared: boolean;
}

/** All that a tool's name, title, first sentence and path say that it does. */
export function sayingsOf(tool: SourceTool): Saying[] {
  const { title, description, route } = tool;
  const name = wordsOf(ownName(tool)).flatMap(takeApart);
  return [
    ...inName(name, "name"),
    ...inSentence(title, "title"),
    ...inSentence(description, "description"),
    ...obliqueRemovals(name, "name"),
    ...roundaboutRemoval(name.join(" "), "name"),
    ...roundaboutRemoval(firstSentence(title), "title"),
    ...roundaboutRemoval(firstSentence(description), "description"),
    ...obliqueRemovals(wordsOf(firstSentence(title)).slice(0, 5), "title"),
    ...inName(wordsOf(route?.path.replace(/\/$/, "").split(/[/}]/).at(-1) ?? ""), "path"),
  ];
}

/** "deleteuser" and "userdelete" as two words. "deleted" and "undelete" stay whole. */
const takeApart = (word: string): string[] =>
  word
    .replace(/^(delete|destroy|erase|purge|remove|revoke)(?!able$|d(at|by|on)$)(?=[a-z]{3})/, "$1 ")
    .replace(/(?<=[a-z]{3})(delete|destroy|purge|remove|revoke)$/, " $1")
    .split(" ");

/** `objects` are the words that say what the verb acts on. */
function meaningOf(verb: string, objects: readonly string[]): Saying["means"] {
  const actsOn = (group: ReadonlySet<string>) => objects.some((word) => group.has(singular(word)));
  if (reads.has(verb) || (produces.has(verb) && actsOn(results))) return "read";
  if (removes.has(verb) || ends.has(verb)) return "removal";
  const empties = emptiesStores.has(verb) && actsOn(stores) && !objects.includes("password");
  return empties ? "removal" : "change";
}

/** "log out" and "tear down" are one verb each. */
function joinParticles(words: readonly string[]): string[] {
  const joined: string[] = [];
  for (const word of words) {
    const phrasal = plainVerb(joined.at(-1) ?? "") + word.toLowerCase();
    if (/^(in|out|off|up|down)$/i.test(word) && isVerb(phrasal)) joined.splice(-1, 1, phrasal);
    else joined.push(word);
  }
  return joined;
}

/** Only another verb makes a setting of "delete policy": by itself, that deletes a policy. */
const handlesSetting = (words: readonly string[]) =>
  words.some(
    (word) => updates.has(word) || /^(add|configure|disable|enable|get|list|toggle)$/.test(word),
  );

function inName(nameWords: readonly string[], where: Saying["where"]): Saying[] {
  const words = joinParticles(nameWords);
  const joinsVerbs = (index: number) => /^(and|or|then)$/.test(words[index] ?? "");
  const sayings: Saying[] = [];
  let ownVerb: string | undefined;

  for (const [index, verb] of words.entries()) {
    // "canDelete" asks a question.
    if (!isVerb(verb) || isThing(verb, words[index + 1]) || words[index - 1] === "can") continue;
    const means = meaningOf(verb, words);
    const maybeSetting = means === "removal" && settings.has(singular(words[index + 1] ?? ""));
    if (maybeSetting && handlesSetting(words)) continue;
    const shared = joinsVerbs(index - 1) || joinsVerbs(index + 1);
    const say = (weight: Saying["weight"]) => sayings.push({ where, verb, means, weight, shared });

    if (ownVerb === undefined || joinsVerbs(index - 1)) {
      const leads =
        where === "name" && !maybeSetting && (index === 0 || shared || removes.has(verb));
      if (isUnmistakable(verb)) say(leads ? "certain" : "likely");
      else say(joinsVerbs(index - 1) ? "certain" : "possible");
    } else if (index === words.length - 1 && reads.has(ownVerb) && !mayChange.has(verb)) {
      // The first verb may have been a noun, as in "list_delete" and "search_index_create".
      const surely = isUnmistakable(verb) || (ends.has(verb) && !endingNouns.has(verb));
      say(surely ? "likely" : "possible");
    } else if (removes.has(verb)) say("possible");

    // What follows a name's own verb is its object: "list_delete_requests", "create_archive".
    if (!mayChange.has(verb) || (index === 0 && updates.has(verb))) ownVerb ??= verb;
  }
  return sayings;
}

/** Removal that is not said by the opening verb: "Users: delete", "Request account deletion". */
function obliqueRemovals(words: readonly string[], where: Saying["where"]): Saying[] {
  return words.flatMap((verb, index): Saying[] => {
    const [before = "", after = ""] = [words[index - 1], words[index + 1]];
    const isRemoval = removals.has(verb) || (where === "title" && index > 0 && removes.has(verb));
    const isMention =
      /^(and|or|on|after)$/.test(before) ||
      /^(and|or)$/.test(after) ||
      before === "can" ||
      (settings.has(singular(after)) && (removals.has(verb) || handlesSetting(words)));
    if (!isRemoval || isMention) return [];
    const shared = removes.has(verb) && isVerb(before);
    return [{ where, verb, means: "removal", weight: "possible", shared }];
  });
}

const ROUNDABOUT =
  /^(?:deleting|removing|revoking|erasing|purging)\b|^(?:mark|flag)s? (?:\S+ ){0,4}(?:deleted|removed|revoked)$|^(?:move|send|put)s? (?:\S+ ){0,4}(?:to|in|into) (?:the )?(?:trash|(?:recycle )?bin)\b/i;

/** Removal that no plain verb says: "Deleting a user", "Mark as deleted", "Move to the trash". */
function roundaboutRemoval(phrase: string, where: Saying["where"]): Saying[] {
  const [verb] = ROUNDABOUT.exec(phrase) ?? [];
  return verb ? [{ where, verb, means: "removal", weight: "likely", shared: false }] : [];
}

function inSentence(text: string, where: Saying["where"]): Saying[] {
  const clause = parseClause(joinParticles(firstSentence(text).split(" ")).join(" "));
  if (!clause) return [];

  return clause.verbsAt.map((index, rank): Saying => {
    const verb = plainVerb(clause.words[index] ?? "");
    const objects = clause.words.slice(index + 1).filter((word) => !isDeterminer(word));
    const grammatical = (clause.certain || rank > 0) && isVerb(verb) && !produces.has(verb);
    return {
      where,
      verb,
      means: meaningOf(verb, wordsOf(objects.slice(0, produces.has(verb) ? 4 : 2).join(" "))),
      weight: isUnmistakable(verb) || grammatical ? "certain" : "possible",
      shared: clause.verbsAt.length > 1,
    };
  });
}
