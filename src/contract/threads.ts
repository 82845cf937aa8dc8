/*
 * The app builder's REST routes, under /assistant/threads/, for admins and members. Each is the
 * operation of the MCP tool on its right.
 *
 *   GET  /               PageQuery              200 ThreadList     list_threads
 *   POST /               PromptRequest          201 NewThread      create_thread
 *   GET  /{id}                                  200 Thread         get_thread
 *   GET  /{id}/messages                         200 MessageList    list_messages
 *   POST /{id}/messages  PromptRequest          202 Run            send_message
 *   POST /{id}/resolve   ResolveToolCallRequest 200 Run            resolve_tool_call
 *   POST /{id}/stop                             200 StopResult     stop_run
 *   GET  /{id}/files     DirectoryQuery         200 Directory      list_files
 *   GET  /{id}/file      FileQuery              200 FileContent    read_file
 *   POST /{id}/publish   PublishRequest         202 Publication    publish
 */
import Type from "typebox";
import { ResolveRequest } from "./calls.js";
import { AnyObject, Id, NextCursor, Nullable, OneOf, Strict, Time } from "./primitives.js";

/** What a thread may hold and do. Past any of these it is refused. */
export const threadLimits = {
  promptLength: 50_000,
  nameLength: 100,
  pathLength: 512,
  fileBytes: 1024 * 1024,
  projectBytes: 20 * 1024 * 1024,
  projectEntries: 5000,
  messages: 5000,
  runningThreads: 20,
  stepsInRun: 50,
} as const;

const ThreadUrl = Nullable(Type.String(), "The thread's page. Null without a public URL.");
const RunId = Type.String({ description: "Names one stretch of the agent's work." });
const AppUrl = Type.String({ description: "Where the app is served." });
const DeploymentId = Type.String({ description: "The same for every publish of a thread." });

const threadFields = {
  id: Type.String({ description: "A UUID. Also the `thread_id` of the agent's calls." }),
  title: Type.String({ description: "The app's name, or else the start of the first prompt." }),
  updated_at: Time("When its status, messages, files or title last changed."),
};

export const ThreadList = Type.Object(
  {
    threads: Type.Array(
      Type.Object({
        ...threadFields,
        deployment_id: Nullable(Type.String(), "Null until the app is published."),
      }),
    ),
    next_cursor: NextCursor,
  },
  { title: "ThreadList", description: "The account's threads, most recently updated first." },
);
export type ThreadList = Type.Static<typeof ThreadList>;

export const ThreadStatus = OneOf(
  ["idle", "running", "waiting"],
  "`idle` takes a prompt, `running` is at work, and `waiting` needs a tool call resolved.",
);
export type ThreadStatus = Type.Static<typeof ThreadStatus>;

export const PendingToolCall = Type.Object({
  call_id: Type.String({ description: "Its id in the ledger: see `GET /assistant/calls/{id}`." }),
  run_id: RunId,
  tool_call_id: Type.String({ description: "Names the call within its thread." }),
  tool_name: Type.String({ description: "The tool that the agent wants to use." }),
  kind: OneOf(["answers", "approval"], "`answers` takes `answer`; `approval` takes the others."),
  input: AnyObject("The tool's arguments: questions to answer, or what there is to approve."),
});
export type PendingToolCall = Type.Static<typeof PendingToolCall>;

export const DeploymentStatus = OneOf(
  ["cloning", "uploading", "waiting", "active", "completed", "failed", "unreachable"],
  "A build ends as `completed` (live) or `failed`. `unreachable`: its builder went away.",
);
export type DeploymentStatus = Type.Static<typeof DeploymentStatus>;

export const Deployment = Type.Object({
  id: DeploymentId,
  url: AppUrl,
  status: DeploymentStatus,
  error: Nullable(Type.String(), "Why the build failed. The last good build stays live."),
});
export type Deployment = Type.Static<typeof Deployment>;

export const Thread = Type.Object(
  {
    ...threadFields,
    url: ThreadUrl,
    status: ThreadStatus,
    pending_tool_calls: Type.Array(PendingToolCall, {
      description: "What a `waiting` thread waits for. Otherwise empty.",
    }),
    deployment: Nullable(Deployment, "Null until the app is published."),
  },
  { title: "Thread", description: "One conversation with the agent, and its app." },
);
export type Thread = Type.Static<typeof Thread>;

export const PromptRequest = Strict(
  {
    prompt: Type.String({
      minLength: 1,
      maxLength: threadLimits.promptLength,
      description: "What the agent should build or change, in your own words.",
    }),
  },
  { title: "PromptRequest", examples: [{ prompt: "A tip calculator that can split the bill." }] },
);
export type PromptRequest = Type.Static<typeof PromptRequest>;

export const NewThread = Type.Object(
  { thread_id: threadFields.id, run_id: RunId, url: ThreadUrl },
  { title: "NewThread", description: "The thread is stored, and the agent is about to start." },
);
export type NewThread = Type.Static<typeof NewThread>;

export const Run = Type.Object(
  { run_id: RunId },
  { title: "Run", description: "The run that goes on from here." },
);
export type Run = Type.Static<typeof Run>;

export const ToolCallState = OneOf(
  ["input-available", "approval-requested", "output-available", "output-error", "output-denied"],
  "In turn: about to run, waiting for a person, done, failed, and refused.",
);
export type ToolCallState = Type.Static<typeof ToolCallState>;

export const ThreadMessage = Type.Object({
  id: Type.String({ description: "Names the message." }),
  role: OneOf(["system", "user", "assistant"], "`system` says why a run ended early."),
  text: Type.String({ description: "Empty where the agent only called tools." }),
  tool_calls: Type.Array(
    Type.Object({ tool_name: Type.String({ description: "The tool." }), state: ToolCallState }),
    { description: "The agent's calls in this message, without their inputs and outputs." },
  ),
});
export type ThreadMessage = Type.Static<typeof ThreadMessage>;

export const MessageList = Type.Object(
  { messages: Type.Array(ThreadMessage) },
  { title: "MessageList", description: "The whole conversation, oldest first." },
);
export type MessageList = Type.Static<typeof MessageList>;

export const ResolveToolCallRequest = Strict(
  {
    run_id: Id("As in the pending tool call."),
    tool_call_id: Id("As in the pending tool call."),
    action: ResolveRequest.properties.action,
    answers: ResolveRequest.properties.answers,
    reason: ResolveRequest.properties.reason,
  },
  {
    title: "ResolveToolCallRequest",
    examples: [
      { run_id: "0199c82c-c000-7000-8000-5f1c0c5e6f1c", tool_call_id: "call_1", action: "approve" },
    ],
  },
);
export type ResolveToolCallRequest = Type.Static<typeof ResolveToolCallRequest>;

export const StopResult = Type.Object(
  { stopped: Type.Boolean({ description: "False if the agent was not at work." }) },
  { title: "StopResult", description: "Whether a run was stopped." },
);
export type StopResult = Type.Static<typeof StopResult>;

const Path = (description: string, options = {}) =>
  Type.String({ maxLength: threadLimits.pathLength, description, ...options });

export const DirectoryQuery = Strict({
  path: Type.Optional(Path("A directory, from the project's root.", { default: "." })),
});
export type DirectoryQuery = Type.Static<typeof DirectoryQuery>;

export const Directory = Type.Object(
  {
    entries: Type.Array(
      Type.Object({
        name: Type.String({ description: "Without its directory." }),
        type: OneOf(["file", "directory"], "What it is."),
      }),
    ),
  },
  { title: "Directory", description: "What one directory holds, by name." },
);
export type Directory = Type.Static<typeof Directory>;

export const FileQuery = Strict({ path: Path("A file, from the project's root.") });
export type FileQuery = Type.Static<typeof FileQuery>;

export const FileContent = Type.Object(
  { content: Type.String({ description: "Its bytes, read as UTF-8." }) },
  { title: "FileContent", description: "One file of the project." },
);
export type FileContent = Type.Static<typeof FileContent>;

export const PublishRequest = Strict(
  {
    name: Type.Optional(
      Type.String({
        maxLength: threadLimits.nameLength,
        description:
          "Needed the first time, and ignored later. It gives the thread its title and the app its subdomain.",
      }),
    ),
  },
  { title: "PublishRequest", examples: [{ name: "Tip Calculator" }] },
);
export type PublishRequest = Type.Static<typeof PublishRequest>;

export const Publication = Type.Object(
  { deployment_id: DeploymentId, url: AppUrl },
  { title: "Publication", description: "The build is queued: follow the thread's `deployment`." },
);
export type Publication = Type.Static<typeof Publication>;
