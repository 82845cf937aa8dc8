import Type from "typebox";
import { limits } from "./limits.js";
import { AnyObject, Id, Nullable, OneOf, Strict } from "./primitives.js";

export const Decision = OneOf(["allow", "ask", "deny"], "Run the tool only on `allow`.");
export type Decision = Type.Static<typeof Decision>;

export const Effect = OneOf(["read", "write", "destructive"], "What this call would do.");
export type Effect = Type.Static<typeof Effect>;

export const ruleReasons = [
  "unknown_tool",
  "restricted",
  "invalid_input",
  "question",
  "destructive",
  "read",
  "not_grantable",
  "tool_grant",
  "family_grant",
  "no_grant",
] as const;

export const RuleReason = OneOf(ruleReasons, "The rule that decided.");
export type RuleReason = Type.Static<typeof RuleReason>;

export const Message = Type.String({ description: "A sentence for the model or a log." });

export const DecidingKey = Nullable(
  Type.String(),
  "The key of the grant or restriction that decided.",
);

export const checkFields = {
  tool: Id("The tool's name in the catalogue."),
  input: Type.Optional(AnyObject("The tool's arguments. `{}` if left out.")),
  thread_id: Type.Optional(Id("The conversation or job.")),
  user: Type.Optional(Id("The person that the call is made for.")),
};

export const CheckRequest = Strict(checkFields, {
  title: "CheckRequest",
  examples: [{ tool: "search_buying_signals", input: { signal: "hiring", table_id: "tbl_1" } }],
});
export type CheckRequest = Type.Static<typeof CheckRequest>;

export const CheckResult = Type.Object(
  {
    decision: Decision,
    reason: RuleReason,
    effect: Nullable(Effect, "What the call would do. Null for an unknown tool."),
    key: DecidingKey,
    message: Message,
  },
  {
    title: "CheckResult",
    description: "What the rules say about one call.",
    examples: [
      {
        decision: "allow",
        reason: "family_grant",
        effect: "write",
        key: "family:tables",
        message: "add_column is allowed by the grant family:tables.",
      },
    ],
  },
);
export type CheckResult = Type.Static<typeof CheckResult>;

export const BatchRequest = Strict(
  { checks: Type.Array(CheckRequest, { maxItems: limits.checks }) },
  { title: "BatchRequest" },
);
export type BatchRequest = Type.Static<typeof BatchRequest>;

export const BatchResult = Type.Object(
  { results: Type.Array(CheckResult) },
  { title: "BatchResult", description: "One result for each check, in the same order." },
);
export type BatchResult = Type.Static<typeof BatchResult>;
