import type { SourceTool } from "./source.js";
import { vocabulary } from "./vocabulary.js";
import { firstSentence, isVerb, parseClause, plainVerb, singular, wordsOf } from "./words.js";

const { removes, ends, emptiesStores, stores, changes, mayChange, reads, settings } = vocabulary;

/** A verb by which a tool says what it does. */
export interface Saying {
  where: "name" | "path" | "title" | "description";
  verb: string;
  means: "read" | "change" | "removal";
  /** It cannot be a noun, nor a manner of reading. */
  certain: boolean;
  /** It is one of several, as in "add or remove". */
  shared: boolean;
}

/** All that a tool's name, path, title and first sentence say that it does. */
export function sayingsOf({ name, title, description, route }: SourceTool): Saying[] {
  const lastSegment =
    route?.path
      .replace(/\{[^{}]*\}/g, "{}")
      .split("/")
      .findLast(Boolean) ?? "";
  const nameWords = wordsOf(name);
  // Generators put the HTTP method before or after a name, where it says nothing new.
  if (route && nameWords.length > 2 && nameWords.at(-1) === route.method) nameWords.pop();
  if (route && name.startsWith(`${route.method.toUpperCase()}_`)) nameWords.shift();

  return [
    ...inName(nameWords, "name"),
    ...inSentence(title, "title"),
    ...inSentence(description, "description"),
    ...inName(wordsOf(lastSegment.split("{}").at(-1) ?? ""), "path"),
  ];
}

function meaningOf(verb: string, context: readonly string[]): Saying["means"] {
  if (reads.has(verb)) return "read";
  if (removes.has(verb) || ends.has(verb)) return "removal";
  const empties = emptiesStores.has(verb) && context.some((word) => stores.has(singular(word)));
  return empties && !context.includes("password") ? "removal" : "change";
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
  let leader: string | undefined;

  for (const [index, verb] of words.entries()) {
    if (!isVerb(verb)) continue;
    const means = meaningOf(verb, words);
    if (means === "removal" && settings.has(singular(words[index + 1] ?? ""))) continue;

    // What follows a name's own verb is its object: "list_delete_requests", "create_archive".
    const own = leader === undefined || joinsVerbs(index - 1);
    const closes = index === words.length - 1 && reads.has(leader ?? "") && leader !== "get";
    if (own || removes.has(verb) || (closes && means !== "read" && !mayChange.has(verb))) {
      const certain = own && (removes.has(verb) || changes.has(verb));
      sayings.push({
        where,
        verb,
        means,
        certain,
        shared: joinsVerbs(index - 1) || joinsVerbs(index + 1),
      });
    }
    if (!mayChange.has(verb) || (index === 0 && /^(update|set)$/.test(verb))) leader ??= verb;
  }
  return sayings;
}

function inSentence(text: string, where: Saying["where"]): Saying[] {
  const sentence = firstSentence(text);
  const clause = parseClause(joinParticles(sentence.split(" ")).join(" "));
  if (!clause) return [];
  const context = wordsOf(sentence).slice(0, 5);

  return clause.verbsAt.map((index, rank) => {
    const verb = plainVerb(clause.words[index] ?? "");
    const unmistakable = removes.has(verb) || changes.has(verb);
    // "Run a query" and "Generates a report" are said of reads.
    const harmless = /^(run|execute|perform|generate|convert|resolve|call|request|capture|select)$/;
    const grammatical = (clause.certain || rank > 0) && isVerb(verb) && !harmless.test(verb);
    return {
      where,
      verb,
      means: meaningOf(verb, context),
      certain: unmistakable || grammatical,
      shared: clause.verbsAt.length > 1,
    };
  });
}
