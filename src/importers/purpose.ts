import { ownName, type SourceTool } from "./source.js";
import { vocabulary } from "./vocabulary.js";
import {
  firstSentence,
  isDeterminer,
  isUnmistakable,
  isVerb,
  parseClause,
  plainVerb,
  singular,
  wordsOf,
} from "./words.js";

const { removes, ends, emptiesStores, stores, mayChange, reads } = vocabulary;
const { removals, produces, results, settings, updates } = vocabulary;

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
  return [
    ...inName(wordsOf(ownName(tool)), "name"),
    ...inSentence(title, "title"),
    ...inSentence(description, "description"),
    ...obliqueRemovals(wordsOf(ownName(tool)), "name"),
    ...obliqueRemovals(wordsOf(firstSentence(title)).slice(0, 5), "title"),
    ...inName(wordsOf(route?.path.replace(/\/$/, "").split(/[/}]/).at(-1) ?? ""), "path"),
  ];
}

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

function inName(nameWords: readonly string[], where: Saying["where"]): Saying[] {
  const words = joinParticles(nameWords);
  const joinsVerbs = (index: number) => /^(and|or|then)$/.test(words[index] ?? "");
  const sayings: Saying[] = [];
  let ownVerb: string | undefined;

  for (const [index, verb] of words.entries()) {
    if (!isVerb(verb)) continue;
    const means = meaningOf(verb, words);
    if (means === "removal" && settings.has(singular(words[index + 1] ?? ""))) continue;
    const shared = joinsVerbs(index - 1) || joinsVerbs(index + 1);
    const say = (weight: Saying["weight"]) => sayings.push({ where, verb, means, weight, shared });

    if (ownVerb === undefined || joinsVerbs(index - 1)) {
      const leads = where === "name" && (index === 0 || shared || removes.has(verb));
      if (isUnmistakable(verb)) say(leads ? "certain" : "likely");
      else say(joinsVerbs(index - 1) ? "certain" : "possible");
    } else if (index === words.length - 1 && reads.has(ownVerb) && !mayChange.has(verb)) {
      // The first verb may have been a noun, as in "list_delete" and "search_index_create".
      say(isUnmistakable(verb) ? "likely" : "possible");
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
      settings.has(singular(after));
    if (!isRemoval || isMention) return [];
    const shared = removes.has(verb) && isVerb(before);
    return [{ where, verb, means: "removal", weight: "possible", shared }];
  });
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
