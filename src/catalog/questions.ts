import type { JsonObject } from "../contract/primitives.js";
import { QuestionsInput } from "../contract/questions.js";
import { describeFault } from "./fault.js";
import { compileSchema } from "./validator.js";

/** Gives a function that says why a person could not answer an input's questions, or null. */
export function questionsChecker(secrets: readonly string[]): (input: JsonObject) => string | null {
  const validate = compileSchema(QuestionsInput as unknown as JsonObject);
  return (input) => {
    if (!validate(input)) return describeFault(validate.errors ?? [], secrets);
    const ids = new Set<string>();
    for (const [index, { id, type, options }] of (input as QuestionsInput).questions.entries()) {
      const question = `input.questions[${index}]`;
      if (ids.has(id)) return `${question}.id repeats the id of an earlier question`;
      if (type !== "text" && !options?.length) return `${question}.options must offer a choice`;
      ids.add(id);
    }
    return null;
  };
}
