import { split } from "change-case";
import { shorten } from "../catalog/problem.js";
import type { ToolEntry } from "../catalog/tool.js";
import type { SourceTool } from "./source.js";
import { past, progressive } from "./tenses.js";
import { vocabulary } from "./vocabulary.js";
import {
  type Clause,
  firstSentence,
  isAdverb,
  isVerb,
  parseClause,
  plainVerb,
  singular,
} from "./words.js";

type Labels = Pick<ToolEntry, "action_label" | "running_label" | "label">;

/** A label is cut at the end of a phrase to be this short, if it has such an end. */
const GOOD_LENGTH = 60;
const MOST_LENGTH = 90;

const verbOfMethod: Record<string, string> = {
  post: "submit",
  put: "update",
  patch: "update",
  delete: "delete",
};

/** The three labels, from the first of title, name and description that reads as an action. */
export function labelsOf(tool: SourceTool): Labels {
  const title = inSentenceCase(firstSentence(tool.title));
  const name = inSentenceCase(split(tool.name.slice(0, 200)).join(" "), true);
  const fromTitle =
    actionIn(title, tool) ?? (/^[\w ]+: /.test(title) ? verbFirst(title) : undefined);
  const fromDescription = actionIn(firstSentence(tool.description), tool);
  const fromName = verbFirst(name);

  // An operation's id is written for programs, and a tool's name for whoever reads it.
  const candidates = tool.route
    ? [fromTitle, fromDescription, fromName]
    : [fromTitle, fromName, fromDescription];
  const clauses = candidates.filter((clause) => clause !== undefined);
  const clause =
    clauses.find((one) => !isJargon(one) && one.words.length > 1 && lengthOf(one) <= MOST_LENGTH) ??
    clauses.find((one) => !isJargon(one)) ??
    withStatedVerb(tool, title.length > 0 && title.length <= GOOD_LENGTH ? title : name);

  return {
    action_label: inflect(clause, (verb) => verb),
    running_label: inflect(clause, progressive),
    label: inflect(clause, past),
  };
}

const lengthOf = ({ words }: Clause) => words.join(" ").length;

/** "Patch page" names an HTTP method, while "Post a message" is English. */
const isJargon = ({ words, certain }: Clause) =>
  !certain && /^(post|put|patch)$/i.test(words[0] ?? "");

/** "Get Gist Content" as "get gist content". Spellings such as "GitHub" and "API" stay. */
function inSentenceCase(text: string, always = false): string {
  const titled = always || text.split(" ").every((word) => word.length < 5 || !/^[a-z]/.test(word));
  if (!titled) return text;
  const shouted = always && text === text.toUpperCase();
  return shouted
    ? text.toLowerCase()
    : text.replace(/\b[A-Z][a-z]*\b(?!\d)/g, (word) => word.toLowerCase());
}

function actionIn(sentence: string, { stated }: SourceTool): Clause | undefined {
  const clause = parseClause(trimmed(sentence));
  if (!clause) return undefined;
  const verb = plainVerb(clause.words[clause.verbsAt[0] ?? 0] ?? "");
  // A read's "Order details" is no order to give.
  const mayBeNoun =
    !clause.certain && (vocabulary.mayChange.has(verb) || vocabulary.ends.has(verb));
  if (
    mayBeNoun &&
    stated.effect === "read" &&
    !/^(capture|generate|run|execute|resolve|convert)$/.test(verb)
  )
    return undefined;
  if (
    !/^(return|provide)$/.test(verb) ||
    (stated.effect !== "read" && !clause.words[0]?.endsWith("s"))
  )
    return clause;
  return { ...clause, words: clause.words.with(clause.verbsAt[0] ?? 0, "get") };
}

/** The sentence less its asides, and less its last phrases if it is long. */
function trimmed(sentence: string): string {
  const [main = ""] = sentence
    .replace(/ ?\([^()]*\)/g, "")
    .split(
      /[;:—]| [-–] |(?<=\S+ \S+ \S+), (?=this|which|including|such|for|with|e\.g|i\.e|optionally)/,
    );
  const ends = [
    ...main.matchAll(
      /,? (?:that|which|using|based|matching|with|within|for|from|in|on|by|to|as|so|if|when|and|across|via) |, /g,
    ),
  ]
    .map(({ index }) => index)
    .filter((index) => index > 15)
    .concat(main.length);
  const end = ends.findLast((index) => index <= GOOD_LENGTH) ?? ends[0];
  const cut = main.slice(0, end).trim();
  return end === main.length
    ? cut
    : cut.replace(/( (?:that|is|are|\w+ed|belonging|available))+$/, "");
}

/** "pods delete" as "delete pods", and "github create issue" as "create issue". */
function verbFirst(phrase: string): Clause | undefined {
  const words = phrase.replace(":", "").split(" ");
  const isAction = (word: string) => isVerb(word.toLowerCase());
  const plain = words.findIndex((word) => isAction(word) && !vocabulary.mayChange.has(word));
  const opens =
    isAction(words[0] ?? "") && (plain < 0 || /^(update|set|run|\w+ (or|and))\b/.test(phrase));
  let at = opens ? 0 : plain >= 0 ? plain : words.findIndex(isAction);
  if (at < 0) return undefined;
  if (isAdverb(words[at - 1] ?? "")) at--;

  const clause = parseClause(words.slice(at).join(" "));
  if (!clause) return undefined;
  const afterVerbs = (clause.verbsAt.at(-1) ?? 0) + 1;
  const hasObject = /^(?!(in|by|for|from|to|all)$)./.test(clause.words[afterVerbs] ?? "");
  if (hasObject) return clause;
  return { ...clause, words: clause.words.toSpliced(afterVerbs, 0, ...words.slice(0, at)) };
}

function withStatedVerb({ route, stated }: SourceTool, subject: string): Clause {
  const verb = verbOfMethod[route?.method ?? ""] ?? (stated.effect === "read" ? "get" : "use");
  const words = subject
    .replace(/^[A-Z][a-z]+\b/, (word) => word.toLowerCase())
    .split(" ")
    .filter((word, index) => word && (index > 0 || singular(word) !== route?.method));
  return {
    words: [verb, ...(words.length > 0 ? words : ["a", "tool"])],
    verbsAt: [0],
    certain: true,
  };
}

function inflect({ words, verbsAt }: Clause, tense: (verb: string) => string): string {
  const inflected = words.map((word, index) => {
    if (!verbsAt.includes(index)) return word;
    const [, verb = "", particle] =
      /^(log|sign|look|check|clean|shut|tear)(in|out|off|up|down)$/.exec(plainVerb(word)) ?? [];
    if (particle) return `${tense(verb)} ${particle}`;
    return tense(plainVerb(word)) + (word.endsWith(",") ? "," : "");
  });
  const label = shorten(inflected.join(" ").replace(/[ ,]+$/, ""), MOST_LENGTH + 10);
  return label.charAt(0).toUpperCase() + label.slice(1);
}
