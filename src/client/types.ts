// The client's only tie to the server. In the package, this file's declarations are written out
// from the schemas of the same names, so that they stand without TypeBox.
export type {
  Key,
  KeyList,
  KeyRequest,
  Me,
  NewKey,
  Role,
  SessionRequest,
  SignInLink,
  SignInLinkRequest,
} from "../contract/access.js";
export type { Activity, ActivityQuery, PendingCount } from "../contract/activity.js";
export type {
  Call,
  CallList,
  CallQuery,
  CallReason,
  CallStatus,
  OutcomeRequest,
  PrepareResult,
  ResolveRequest,
  SubmitRequest,
  SubmitResult,
} from "../contract/calls.js";
export type {
  BatchRequest,
  BatchResult,
  CheckRequest,
  CheckResult,
  Decision,
  Effect,
} from "../contract/decisions.js";
export type { ProblemDetails } from "../contract/errors.js";
export type { Event, EventList, EventQuery, EventType } from "../contract/events.js";
export type { Grant, GrantList, GrantQuery, GrantRequest } from "../contract/grants.js";
export type { PageQuery } from "../contract/primitives.js";
export type { Question, QuestionsInput } from "../contract/questions.js";
export type { Restriction, RestrictionList, RestrictionRequest } from "../contract/restrictions.js";
export type {
  Deployment,
  Directory,
  DirectoryQuery,
  FileContent,
  FileQuery,
  MessageList,
  NewThread,
  PendingToolCall,
  PromptRequest,
  Publication,
  PublishRequest,
  ResolveToolCallRequest,
  Run,
  StopResult,
  Thread,
  ThreadList,
  ThreadMessage,
  ThreadStatus,
} from "../contract/threads.js";
export type { ListedTool, ToolDetail, ToolList, ToolQuery } from "../contract/tools.js";
export type {
  DeliveryFailure,
  DeliveryFailureList,
  NewWebhook,
  Webhook,
  WebhookList,
  WebhookRequest,
} from "../contract/webhooks.js";
