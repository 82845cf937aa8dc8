import { split } from "change-case";
import type { ToolEntry } from "../catalog/tool.js";
import { shorten } from "../text.js";
import { ownName, type SourceTool } from "./source.js";
import { past, progressive } from "./tenses.js";
import { vocabulary } from "./vocabulary.js";
import {
  type Clause,
  firstSentence,
  isAdverb,
  isUnmistakable,
  isVerb,
  parseClause,
  plainVerb,
} from "./words.js";

const { mayChange, ends, produces, updates, labelVerbs } = vocabulary;

type Labels = Pick<ToolEntry, "action_label" | "running_label" | "label">;

/** A label is cut at the end of a phrase to be this short, if it has such an end. */
const GOOD_LENGTH = 60;
const MOST_LENGTH = 100;

const HTTP_VERB = /^(get|post|put|patch|delete)$/i;
const PREPOSITION = /^(about|across|as|at|by|for|from|in|into|of|on|to|via|with|within)$/;
const ASIDE = /[;:—]| [-–] |, (?=also|this|which|including|such|e\.g|i\.e|optionally)/;
const PHRASE_START =
  /,? (?:that|which|using|based|matching|with|within|for|from|in|on|by|to|as|so|if|when|and|across|via) |, /g;
const LOOSE_END = /(?:,? (?:that|is|are|as|or|and|\w+ed|belonging|including|\w+[ai]ble))+$/;

const spelledOut = new Map(
  Object.entries({ del: "delete", exec: "execute", rm: "remove", rmdir: "remove" }),
);

const verbOfMethod = new Map(
  Object.entries({ post: "submit", put: "update", patch: "update", delete: "delete" }),
);

/** The three labels, from the first of title, name and description that reads as an action. */
export function labelsOf(tool: SourceTool): Labels {
  const title = inSentenceCase(firstSentence(tool.title).replace(/ Tool$/, ""));
  const name = split(ownName(tool).slice(0, 200)).map(inLowerCase).join(" ");

  const clauses = [
    actionIn(title, tool),
    /^[\w ]+: /.test(title) ? verbFirst(title) : undefined,
    // An operation's id is written for programs, and a tool's name for whoever reads it.
    tool.route || endsInVerb(name) ? undefined : actionIn(name, tool),
    actionIn(firstSentence(tool.description), tool),
    ...[title, name].map((phrase) =>
      tool.stated.effect === "read" ? undefined : lesserAction(phrase),
    ),
    title.split(" ").length <= 3
      ? verbFirst(title.replace(/^[A-Z][a-z]+\b/, inLowerCase))
      : undefined,
    verbFirst(name),
  ].filter((clause): clause is Clause => clause !== undefined && !isJargon(clause));
  const subject = title && title.length <= GOOD_LENGTH ? title : name;
  const clause = clauses.find(isComplete) ?? clauses[0] ?? withStatedVerb(tool, subject);

  return {
    action_label: inflect(clause, (verb) => verb),
    running_label: inflect(clause, progressive),
    label: inflect(clause, past),
  };
}

/** In "comment delete" the verb is the last word, though the first could be one too. */
function endsInVerb(phrase: string): boolean {
  const [first = "", last = "", ...more] = phrase.split(" ");
  return more.length === 0 && mayChange.has(first) && (isUnmistakable(last) || last === "update");
}

/** A phrase that opens with a verb which the classing does not know: "Rate movie". */
function lesserAction(phrase: string): Clause | undefined {
  const words = trimmed(phrase).split(" ");
  const opens = labelVerbs.has(plainVerb(words[0] ?? "")) && words.length > 1;
  const hasOther = words
    .slice(1)
    .some(
      (word) => isUnmistakable(word) || updates.has(word) || ends.has(word) || HTTP_VERB.test(word),
    );
  return opens && !hasOther ? { words, verbsAt: [0], certain: false } : undefined;
}

/** "Patch page" names an HTTP method, while "Post a message" is English. */
const isJargon = ({ words, certain }: Clause) =>
  !certain &&
  /^(post|put|patch)$/i.test(words[0] ?? "") &&
  !/^(message|comment)$/.test(words[1] ?? "");

const isComplete = ({ words }: Clause) =>
  words.length > 1 && !PREPOSITION.test(words.at(-1) ?? "") && words.join(" ").length < MOST_LENGTH;

/** Spellings such as "GitHub", "API" and "V2" stay. */
const inLowerCase = (text: string) =>
  text.replace(/\b[A-Z][a-z]*\b/g, (word) => word.toLowerCase());

function inSentenceCase(text: string): string {
  const isTitled = text.split(" ").every((word) => word.length < 5 || !/^[a-z]/.test(word));
  return isTitled ? inLowerCase(text) : text;
}

function actionIn(sentence: string, { stated }: SourceTool): Clause | undefined {
  const clause = parseClause(trimmed(sentence));
  if (!clause) return undefined;
  const at = clause.verbsAt[0] ?? 0;
  const verb = plainVerb(clause.words[at] ?? "");
  if (stated.effect !== "read" && !/^(returns|provides)$/i.test(clause.words[at] ?? ""))
    return clause;

  // A read's "Order details" is no order to give.
  const mayBeNoun = (mayChange.has(verb) || ends.has(verb)) && !produces.has(verb);
  if (mayBeNoun && !clause.certain) return undefined;
  // It is the tool that returns; the assistant gets.
  return /^(return|provide)$/.test(verb)
    ? { ...clause, words: clause.words.with(at, "get") }
    : clause;
}

/** The sentence less its asides, and less its last phrases if it is long. */
function trimmed(sentence: string): string {
  const [main = ""] = sentence.replace(/ ?\([^()]*\)/g, "").split(ASIDE);
  const cuts = Array.from(main.matchAll(PHRASE_START), ({ index }) => index).filter(
    (at) => at > 15,
  );
  if (main.length <= GOOD_LENGTH) return main.trim();
  // Half of a relative clause says nothing.
  const fits = (at: number) => at <= GOOD_LENGTH && !/ (that|which) /.test(main.slice(0, at));
  const cut = cuts.findLast(fits) ?? (main.length < MOST_LENGTH ? undefined : cuts[0]);
  return cut === undefined ? main.trim() : main.slice(0, cut).replace(LOOSE_END, "");
}

/** "pods delete" as "delete pods", and "github create issue" as "create issue". */
function verbFirst(phrase: string): Clause | undefined {
  const words = phrase.replace(":", "").split(" ");
  const verbs = words.flatMap((word, index) => (isVerb(word.toLowerCase()) ? [index] : []));
  // A verb that may be a noun is taken only where verbs stand: first or last.
  let at =
    verbs.find((index) => !mayChange.has(words[index] ?? "") || updates.has(words[index] ?? "")) ??
    verbs.findLast((index) => index === 0 || index === words.length - 1);
  if (at === undefined) return undefined;
  if (isAdverb(words[at - 1] ?? "")) at--;

  const clause = parseClause(words.slice(at).join(" "));
  if (!clause) return undefined;
  const afterVerbs = (clause.verbsAt.at(-1) ?? 0) + 1;
  const next = clause.words[afterVerbs];
  if (next !== undefined && !PREPOSITION.test(next)) return clause;
  const object = words.slice(0, at).filter((word) => !HTTP_VERB.test(word));
  return { ...clause, words: clause.words.toSpliced(afterVerbs, 0, ...object) };
}

function withStatedVerb({ route, stated }: SourceTool, subject: string): Clause {
  const verb = verbOfMethod.get(route?.method ?? "") ?? (stated.effect === "read" ? "get" : "use");
  const words = subject
    .replace(/^[A-Z][a-z]+\b/, inLowerCase)
    .split(" ")
    .filter((word, index) => word && (index > 0 || !HTTP_VERB.test(word)));
  return { words: [verb, ...words], verbsAt: [0], certain: true };
}

function inflect({ words, verbsAt }: Clause, tense: (verb: string) => string): string {
  const inflected = words.map((word, index) => {
    if (!verbsAt.includes(index)) return word;
    const verb = plainVerb(word);
    const [, stem = spelledOut.get(verb) ?? verb, particle] =
      /^(log|sign|look|check|clean|shut|tear)(in|out|off|up|down)$/.exec(verb) ?? [];
    return tense(stem) + (particle ? ` ${particle}` : "") + (word.endsWith(",") ? "," : "");
  });
  const label = shorten(inflected.join(" ").replace(/,$/, ""), MOST_LENGTH);
  return label.charAt(0).toUpperCase() + label.slice(1);
}
