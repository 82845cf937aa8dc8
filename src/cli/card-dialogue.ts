import type { Call, Question, QuestionsInput, ResolveRequest, Role } from "../client/index.js";
import { visible } from "../text.js";
import { titleOf } from "./card.js";

/** Puts a prompt to the person, and gives the line that they type. */
export type Ask = (prompt: string) => Promise<string>;

interface Choice {
  letter: string;
  word: string;
  offered: boolean;
  choose: () => Promise<ResolveRequest | undefined> | ResolveRequest | undefined;
}

/** What the person wants done with a card, or undefined to leave it. No choice is the default. */
export async function decide(
  call: Call,
  role: Role,
  ask: Ask,
): Promise<ResolveRequest | undefined> {
  const approval = call.kind === "approval";
  const all: Choice[] = [
    { letter: "y", word: "yes", offered: approval, choose: () => ({ action: "approve" }) },
    { letter: "a", word: "answer", offered: !approval, choose: () => answerAll(call, ask) },
    { letter: "n", word: "no", offered: true, choose: () => decline(ask) },
    {
      letter: "t",
      word: "yes for this thread",
      offered: call.can_remember,
      choose: () => ({ action: "approve", remember: "thread" }),
    },
    {
      letter: "always",
      word: "yes from now on",
      offered: call.can_remember && role === "admin",
      choose: () => ({ action: "approve", remember: "always" }),
    },
    { letter: "s", word: "skip", offered: true, choose: () => undefined },
  ];
  const choices = all.filter(({ offered }) => offered);
  const menu = choices.map(({ letter, word }) => `[${letter}] ${word}`).join("  ");
  // A long input pushes the title off the screen.
  console.log(`\n${titleOf(call)}${call.effect === "destructive" ? " (destructive)" : ""}?`);
  for (;;) {
    const typed = (await ask(`${menu}: `)).trim().toLowerCase();
    const choice = choices.find(({ letter, word }) => typed === letter || typed === word);
    if (choice) return choice.choose();
  }
}

async function decline(ask: Ask): Promise<ResolveRequest> {
  const reason = (await ask("Why? The assistant reads this (Enter for no reason): ")).trim();
  return { action: "decline", reason: reason || undefined };
}

async function answerAll(call: Call, ask: Ask): Promise<ResolveRequest> {
  const answers: [string, unknown][] = [];
  for (const question of (call.input as QuestionsInput).questions) {
    answers.push([question.id, await answerOne(question, ask)]);
  }
  return { action: "answer", answers: Object.fromEntries(answers) };
}

const hints = { text: "Your answer", single_select: "One number", multi_select: "Numbers, as 1,3" };

async function answerOne(question: Question, ask: Ask) {
  const { prompt, type, options = [], required = true } = question;
  console.log(`\n${visible(prompt)}`);
  options.forEach(({ label, description }, i) => {
    console.log(visible(`  ${i + 1}. ${label}${description ? ` (${description})` : ""}`));
  });
  for (;;) {
    const typed = (await ask(`${hints[type]}${required ? "" : " (Enter to skip)"}: `)).trim();
    if (typed === "" && !required) return null;
    if (typed === "") continue;
    if (type === "text") return typed;
    const labels = [...new Set(typed.split(/[\s,]+/).map((n) => options[Number(n) - 1]?.label))];
    if (labels.includes(undefined)) continue;
    if (type === "multi_select") return labels;
    if (labels.length === 1) return labels[0];
  }
}
