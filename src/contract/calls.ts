import Type from "typebox";
import { checkFields, DecidingKey, Decision, Effect, Message, ruleReasons } from "./decisions.js";
import { defaults, limits } from "./limits.js";
import {
  AnyObject,
  Id,
  IdParams,
  NextCursor,
  NO_CONTROL_CHARACTER,
  Nullable,
  OneOf,
  pageQuery,
  Strict,
  Text,
  Time,
} from "./primitives.js";
import { Answers } from "./questions.js";

export const CallStatus = OneOf(
  [
    "pending",
    "approved",
    "released",
    "succeeded",
    "failed",
    "denied",
    "declined",
    "answered",
    "expired",
    "cancelled",
  ],
  "Where the call is in its life.",
);
export type CallStatus = Type.Static<typeof CallStatus>;

export const CallReason = OneOf(
  [
    ...ruleReasons,
    "approved",
    "answered",
    "declined",
    "expired",
    "cancelled",
    "tool_changed",
    "already_released",
  ],
  "The rule, or the turn in the call's life, that decided.",
);
export type CallReason = Type.Static<typeof CallReason>;

export const CallParams = IdParams("The call's id.");

export const SubmitRequest = Strict(
  {
    ...checkFields,
    thread_id: Id("The conversation or job."),
    tool_call_id: Id("Names the call within its thread."),
    summary: Type.Optional(Text("The assistant's own account of the call.")),
    attempt_id: Type.Optional(
      Id("Random for each execution, and never stored: it makes a retry of this submit safe."),
    ),
    expires_in: Type.Optional(
      Type.Number({
        exclusiveMinimum: 0,
        maximum: limits.expirySeconds,
        default: defaults.expirySeconds,
        description: "Seconds until an unreleased card expires.",
      }),
    ),
    wait: Type.Optional(
      Type.Number({
        minimum: 0,
        maximum: limits.waitSeconds,
        default: 0,
        description: "Seconds to hold the answer while the decision is `ask`.",
      }),
    ),
  },
  {
    title: "SubmitRequest",
    examples: [
      {
        thread_id: "chat_1",
        tool_call_id: "call_1",
        tool: "delete_table",
        input: { table_id: "tbl_1" },
        attempt_id: "6f1c0c5e",
        wait: 30,
      },
    ],
  },
);
export type SubmitRequest = Type.Static<typeof SubmitRequest>;

const OfTool = (what: string) =>
  Nullable(Type.String(), `The tool's ${what} when the call was made. Null for an unknown tool.`);

export const Call = Type.Object(
  {
    id: Type.String(),
    thread_id: Type.String(),
    tool_call_id: Type.String(),
    tool: Type.String(),
    input: AnyObject('As it was sent, with secret arguments reading "[secret]".'),
    user: Nullable(Type.String(), "The person that the call is made for."),
    summary: Nullable(Type.String(), "The assistant's own words. Nothing has checked them."),
    kind: OneOf(["approval", "answers"], "What a person is asked for."),
    effect: Nullable(Effect, "What the call would do. Null for an unknown tool."),
    status: CallStatus,
    reason: CallReason,
    key: DecidingKey,
    asked: Type.Boolean({ description: "The call had a card." }),
    area: OfTool("area"),
    action_label: OfTool("action label"),
    running_label: OfTool("running label"),
    label: OfTool("label"),
    can_remember: Type.Boolean({ description: "It is pending, and a grant could allow its like." }),
    created_at: Time(),
    expires_at: Nullable(Time(), "When it expires if still pending or approved. Null: never."),
    resolved_by: Nullable(Type.String(), "Who approved, declined, answered or cancelled its card."),
    resolved_at: Nullable(Time(), "When it stopped being pending."),
    released_at: Nullable(Time(), "When a submit got its `allow`."),
    cancelled_by: Nullable(Type.String(), "Who cancelled it."),
    decline_reason: Nullable(Type.String(), "The person's reason for declining."),
    answers: Nullable(Answers, "The person's answers."),
    error: Nullable(Type.String(), "What the runtime reported of a failure."),
    url: Nullable(Type.String(), "The card's page. Null if the server has no public URL."),
  },
  { title: "Call", description: "One use of a tool, as the ledger has it." },
);
export type Call = Type.Static<typeof Call>;

export const SubmitResult = Type.Object(
  { decision: Decision, reason: CallReason, message: Message, call: Call },
  { title: "SubmitResult", description: "The decision, given once the call is on disk." },
);
export type SubmitResult = Type.Static<typeof SubmitResult>;

export const PrepareResult = Type.Object(
  {
    asks: Type.Boolean({ description: "True for a call that asks, or ever did." }),
    call: Nullable(Call, "Null if nothing is stored."),
  },
  { title: "PrepareResult", description: "Whether the call needs a person." },
);
export type PrepareResult = Type.Static<typeof PrepareResult>;

export const ResolveRequest = Strict(
  {
    action: OneOf(["approve", "decline", "answer"], "A questions card takes `answer`."),
    remember: Type.Optional(
      OneOf(["thread", "always"], "With `approve`: also make a grant. `always` is for admins."),
    ),
    reason: Type.Optional(Text("With `decline`: the model reads it.")),
    answers: Type.Optional(Answers),
  },
  {
    title: "ResolveRequest",
    examples: [
      { action: "approve", remember: "thread" },
      { action: "decline", reason: "Keep that table." },
    ],
  },
);
export type ResolveRequest = Type.Static<typeof ResolveRequest>;

export const OutcomeRequest = Strict(
  {
    status: OneOf(["succeeded", "failed"], "How the tool ended."),
    error: Type.Optional(Text("What went wrong.")),
  },
  { title: "OutcomeRequest", examples: [{ status: "succeeded" }] },
);
export type OutcomeRequest = Type.Static<typeof OutcomeRequest>;

export const CallQuery = Strict({
  status: Type.Optional(CallStatus),
  thread_id: Type.Optional(Id("Only this thread's calls.")),
  tool: Type.Optional(Id("Only this tool's calls.")),
  user: Type.Optional(Id("Only the calls made for this user.")),
  effect: Type.Optional(Effect),
  reason: Type.Optional(CallReason),
  resolved_by: Type.Optional(
    Type.String({ pattern: NO_CONTROL_CHARACTER, description: "Only the calls they resolved." }),
  ),
  since: Type.Optional(Time("Only the calls made at or after this instant.")),
  until: Type.Optional(Time("Only the calls made before this instant.")),
  format: Type.Optional(OneOf(["json", "csv"], "`csv` streams every matching call, unpaged.")),
  ...pageQuery,
});
export type CallQuery = Type.Static<typeof CallQuery>;

export const CallList = Type.Object(
  { calls: Type.Array(Call), next_cursor: NextCursor },
  {
    title: "CallList",
    description: "Calls, newest first. A page of large inputs ends early: follow `next_cursor`.",
  },
);
export type CallList = Type.Static<typeof CallList>;
