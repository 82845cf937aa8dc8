import Type from "typebox";
import { AnyObject, Id, OneOf } from "./primitives.js";

export const Question = Type.Object({
  id: Id("Keys the answer."),
  prompt: Type.String({ minLength: 1, description: "The question, as the person reads it." }),
  type: OneOf(["single_select", "multi_select", "text"], "How it is answered."),
  options: Type.Optional(
    Type.Array(
      Type.Object({
        label: Type.String({ minLength: 1 }),
        description: Type.Optional(Type.String()),
      }),
      { description: "What a select offers." },
    ),
  ),
  required: Type.Optional(Type.Boolean({ description: "True if left out." })),
});
export type Question = Type.Static<typeof Question>;

/** The input of every questions tool, whatever else its own schema asks. */
export const QuestionsInput = Type.Object({ questions: Type.Array(Question, { minItems: 1 }) });
export type QuestionsInput = Type.Static<typeof QuestionsInput>;

export const Answers = AnyObject(
  "By question id: an option's label, a list of labels, text, or null to skip an optional question.",
);
