import Type from "typebox";
import { OneOf } from "./primitives.js";
import { type ProblemCode, problems } from "./problem.js";

export const ProblemDetails = Type.Object(
  {
    status: Type.Integer({ description: "The HTTP status." }),
    title: Type.String({ description: "The same for every problem with this code." }),
    detail: Type.String({ description: "What is wrong, and what to do about it." }),
    code: OneOf(Object.keys(problems) as ProblemCode[], "Stable: branch on this."),
    errors: Type.Optional(
      Type.Array(
        Type.Object({
          pointer: Type.String({
            description: "A JSON Pointer into the body, or `/name` for a parameter or header.",
          }),
          detail: Type.String(),
        }),
        { description: "On a 422: each field at fault." },
      ),
    ),
  },
  {
    title: "Problem",
    description: "An error, as RFC 9457 describes it.",
    examples: [
      {
        status: 422,
        title: "Invalid request",
        detail: "thread is not a known field.",
        code: "invalid_request",
        errors: [{ pointer: "/thread", detail: "thread is not a known field." }],
      },
    ],
  },
);
export type ProblemDetails = Type.Static<typeof ProblemDetails>;
