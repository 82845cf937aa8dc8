import type { JsonObject } from "../contract/primitives.js";
import { childPointer, fieldError, invalidFields } from "../contract/problem.js";
import type { Question } from "../contract/questions.js";

/** Refuses answers that the questions do not admit, naming each question at fault. */
export function checkAnswers(questions: Question[], answers: JsonObject): void {
  const asked = new Set(questions.map(({ id }) => id));
  const unasked = Object.keys(answers).filter((id) => !asked.has(id));
  const faults = [
    ...questions.map((question) => {
      const answer = Object.hasOwn(answers, question.id) ? answers[question.id] : null;
      return { id: question.id, cause: faultOf(question, answer) };
    }),
    ...unasked.slice(0, 10).map((id) => ({ id, cause: "was not asked" })),
  ];
  const errors = faults.flatMap(({ id, cause }) =>
    cause ? [fieldError(childPointer("/answers", id), cause)] : [],
  );
  if (errors.length > 0) throw invalidFields(errors);
}

function faultOf({ type, options = [], required = true }: Question, answer: unknown) {
  const empty =
    answer === null ||
    (type === "multi_select" && Array.isArray(answer) && answer.length === 0) ||
    (type === "text" && typeof answer === "string" && answer.trim() === "");
  if (empty) return required && "needs an answer";

  const labels = new Set<unknown>(options.map(({ label }) => label));
  const list = () => [...labels].map((label) => JSON.stringify(label)).join(", ");
  switch (type) {
    case "text":
      return typeof answer !== "string" && "must be text";
    case "single_select":
      return !labels.has(answer) && `must be one of ${list()}`;
    case "multi_select":
      if (!Array.isArray(answer) || !answer.every((label) => labels.has(label))) {
        return `must be a list drawn from ${list()}`;
      }
      return new Set(answer).size < answer.length && "names an option twice";
  }
}
