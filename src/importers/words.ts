import { split } from "change-case";
import pluralize from "pluralize";
import { vocabulary } from "./vocabulary.js";

const { removes, ends, emptiesStores, changes, mayChange, reads, adverbs } = vocabulary;

/** No rule reads further into a text than this. */
const TEXT_LENGTH = 2000;

/** The words of a name in any casing, in lower case. */
export const wordsOf = (name: string): string[] =>
  split(name.slice(0, TEXT_LENGTH)).map((word) => word.toLowerCase());

export const singular = (word: string): string =>
  word.endsWith("s") ? pluralize.singular(word) : word;

const isChange = (word: string) => changes.has(word) || mayChange.has(word);

/** In the vocabulary, or made like a verb: "unresolve", "reassign", "prioritize". */
export const isVerb = (word: string): boolean =>
  [removes, ends, emptiesStores, reads].some((group) => group.has(word)) ||
  isChange(word.replace(/^(un|re)/, "")) ||
  isChange(word) ||
  /^[a-z]{4,}(?<!s)ize$/.test(word);

/** A verb that changes or removes, and is seldom anything else. */
export const isUnmistakable = (word: string): boolean => removes.has(word) || changes.has(word);

/** The word could be a verb, but the next one shows it to be a noun: "order details". */
export const isThing = (word = "", next = ""): boolean =>
  vocabulary.things.has(word.toLowerCase()) && vocabulary.aspects.has(singular(next.toLowerCase()));

export const isAdverb = (word: string): boolean =>
  adverbs.has(word) || (/^[a-z]{4,}ly$/.test(word) && !/^(month|week|hour|year|assemb)/.test(word));

/** Words that begin the object of a verb, and so show that the word before them is one. */
export const isDeterminer = (word = ""): boolean =>
  /^(an?|the|all|any|this|these|your|its|it|them|one|multiple|existing)$/i.test(word);

const NOT_A_VERB =
  /^(a|about|after|all|an|and|as|at|before|both|by|for|from|given|has|how|i[fns]|not|note|o[fnr]|once|only|since|the|this|to|use|uses|via|what|when|where|whether|while|with|within|\w+(ing|[^e]ed))$/;

/** "Deletes" and "un-pin" as "delete" and "unpin". */
export function plainVerb(word: string): string {
  const lower = word.toLowerCase().replace(/^(un|re|de)-|,$|\(s\)$/g, "$1");
  const forms = [lower, lower.replace(/s$/, ""), singular(lower)];
  return forms.find(isVerb) ?? singular(lower);
}

const PREAMBLE = new RegExp(
  "^(?:[^|]{1,30} \\| |\\[[^\\]]*\\]:? |\\([^)]*\\):? |(?:deprecated|beta|warning)\\W+)?" +
    "(?:(?:use|call) (?:this|the) (?:\\w+ ){0,3}?to " +
    "|(?:this|the|an?) (?:api )?(?:endpoint|method|operation|tool|api|call|request|action|route) " +
    "(?:will |(?:is|can be) used to |that )?|you can |(?:tool |endpoint |used )to )?" +
    "(?:(?:allows?|enables?) (?:\\w+ ){1,5}?to |lets you )?",
  "i",
);

/** The first sentence as plain text, from its verb on: less "This endpoint allows you to". */
export function firstSentence(text: string): string {
  const plain = text
    .slice(0, TEXT_LENGTH)
    .replace(/<\/p>|<br\s*\/?>/g, "\n\n")
    .replace(/<\/?[a-z][^<>]*>|[*`#]/g, "")
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1");
  const [sentence = ""] = plain
    .trim()
    .split(/(?<!\b(?:e\.g|i\.e))[.!?。](?:\s|$)|\n\s*(?=[\n\p{Lu}-])/u);
  const whole = sentence
    .toWellFormed()
    .replace(/(?:[\s\p{Cc}]|&nbsp;)+/gu, " ")
    .replace(/^[^\p{L}\p{N}[(]+/u, "")
    .trim();
  const bare = whole.replace(PREAMBLE, "");
  return parseClause(bare) ? bare : whole;
}

/** A sentence that opens with a verb, or with several: "Create or update a file". */
export interface Clause {
  words: string[];
  /** Where its opening verbs stand among the words. */
  verbsAt: number[];
  /** Grammar shows that the opening word is a verb, and no noun: "Share a", but not "Share link". */
  certain: boolean;
}

export function parseClause(sentence: string): Clause | undefined {
  const words = sentence
    .replace(/^(\w+)(?:\/| & )(?=\w)/, "$1 or ")
    .replace(/^(soft|hard|force|bulk|batch|mass)-/i, "$1 ")
    .split(" ");
  const verbAt = (index: number) => plainVerb(words[index] ?? "");

  let at = 0;
  while (!isVerb(verbAt(at)) && isAdverb(words[at]?.toLowerCase() ?? "")) at++;
  const opening = words[at]?.toLowerCase() ?? "";
  if (isThing(opening, words[at + 1])) return undefined;
  const couldBeVerb = /^[a-z-]+$/.test(opening) && !NOT_A_VERB.test(opening);
  if (!isVerb(verbAt(at)) && !(couldBeVerb && isDeterminer(words[at + 1]))) return undefined;

  const verbsAt = [at];
  for (;;) {
    const joined = /^(or|and|and\/or)$/i.test(words[at + 1] ?? "");
    const next = at + (joined ? 2 : 1);
    if (!(joined || words[at]?.endsWith(",")) || !isVerb(verbAt(next))) break;
    verbsAt.push((at = next));
  }
  const certain = verbsAt.length > 1 || isDeterminer(words[at + 1]);

  // A second clause, as in "Returns a message and deletes it".
  for (let index = at + 2; index < words.length; index++) {
    const joined = /^(and|or|then)$/.test(words[index - 1] ?? "");
    const agrees = words[index]?.endsWith("s") === opening.endsWith("s");
    if (/^(to|that|which|who|if|when|can)$/.test(words[index - 1] ?? "")) break;
    const verb = verbAt(index);
    // Not so in "Lists create and delete events".
    const acts = isUnmistakable(verb) && index + 1 < words.length && !isVerb(verbAt(index - 2));
    if (joined && agrees && (acts || (isVerb(verb) && isDeterminer(words[index + 1])))) {
      verbsAt.push(index);
    }
  }
  return { words, verbsAt, certain };
}
