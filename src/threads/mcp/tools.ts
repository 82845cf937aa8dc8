import type { ToolAnnotations } from "@modelcontextprotocol/server";
import Type, { type Static, type TObject, type TProperties } from "typebox";
import type { Principal } from "../../access/principal.js";
import { Strict } from "../../contract/primitives.js";
import * as rest from "../../contract/threads.js";
import { listFiles, readFile } from "../browse.js";
import type { Builder } from "../builder.js";
import { createThread, sendMessage } from "../prompt.js";
import { publish } from "../publishing/publish.js";
import { getThread, listMessages, listThreads } from "../read.js";
import { resolveToolCall } from "../resolve.js";
import { stopRun } from "../stop.js";
import * as results from "./results.js";

const THREADS_LISTED = 50;

interface Definition<Input> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  outputSchema: TObject;
  run(builder: Builder, by: Principal, input: Input): Promise<object>;
}

export type McpTool = Definition<unknown> & { inputSchema: TObject };

const tool = <P extends TProperties>(
  fields: P,
  definition: Definition<Static<TObject<P>>>,
): McpTool => ({
  ...definition,
  inputSchema: Strict(fields),
});

const reads = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
/** It sends the conversation to the model's provider, or the app to the public. */
const reachesOut = { readOnlyHint: false, idempotentHint: false, openWorldHint: true };

const threadId = Type.String({ description: "From `create_thread` or `list_threads`." });
const { prompt } = rest.PromptRequest.properties;
// Any text, so that every wrong id fails with the one message that a client looks for.
const pendingId = Type.String({ description: "As in the pending tool call." });
const { action, answers, reason } = rest.ResolveToolCallRequest.properties;

export const mcpTools: McpTool[] = [
  tool(
    {},
    {
      name: "list_threads",
      title: "List threads",
      description: `Gives the ${THREADS_LISTED} threads of yours that changed last, newest first. The other tools also take the id of an older one.`,
      annotations: reads,
      outputSchema: results.ThreadsResult,
      run: (builder, by) => listThreads(builder, by, { limit: THREADS_LISTED }),
    },
  ),
  tool(
    { threadId },
    {
      name: "get_thread",
      title: "Get a thread",
      description:
        "Gives a thread's status, the tool calls that it waits for, and its deployment. Poll it after starting a run or a build.",
      annotations: reads,
      outputSchema: results.ThreadResult,
      run: (builder, by, { threadId }) => getThread(builder, by, threadId),
    },
  ),
  tool(
    { prompt },
    {
      name: "create_thread",
      title: "Start building an app",
      description:
        "Asks the agent for a new web app, in an empty project. It answers at once: poll `get_thread` until the status is `idle` or `waiting`.",
      annotations: { ...reachesOut, destructiveHint: false },
      outputSchema: results.NewThreadResult,
      run: createThread,
    },
  ),
  tool(
    { threadId, prompt },
    {
      name: "send_message",
      title: "Ask for a change",
      description:
        "Gives an `idle` thread another prompt, for which the agent may overwrite the project's files. It answers at once.",
      annotations: { ...reachesOut, destructiveHint: true },
      outputSchema: results.RunResult,
      run: (builder, by, { threadId, ...request }) => sendMessage(builder, by, threadId, request),
    },
  ),
  tool(
    { threadId },
    {
      name: "list_messages",
      title: "Read the conversation",
      description:
        "Gives a thread's messages, oldest first, with the name and state of each tool call. For the code, use `list_files` and `read_file`.",
      annotations: reads,
      outputSchema: results.MessagesResult,
      run: (builder, by, { threadId }) => listMessages(builder, by, threadId),
    },
  ),
  tool(
    { threadId, runId: pendingId, toolCallId: pendingId, action, answers, reason },
    {
      name: "resolve_tool_call",
      title: "Resolve a pending tool call",
      description:
        "Approves, declines or answers one of a thread's `pendingToolCalls`, so that its run goes on. An approved call can delete files: show it to the person first.",
      annotations: { ...reachesOut, destructiveHint: true },
      outputSchema: results.RunResult,
      run: (builder, by, { threadId, runId, toolCallId, ...resolution }) =>
        resolveToolCall(builder, by, threadId, {
          run_id: runId,
          tool_call_id: toolCallId,
          ...resolution,
        }),
    },
  ),
  tool(
    { threadId },
    {
      name: "stop_run",
      title: "Stop the agent",
      description:
        "Ends the run of a `running` thread. Files already written stay, and so do pending tool calls.",
      annotations: { ...reads, readOnlyHint: false },
      outputSchema: rest.StopResult,
      run: (builder, by, { threadId }) => stopRun(builder, by, threadId),
    },
  ),
  tool(
    { threadId, ...rest.DirectoryQuery.properties },
    {
      name: "list_files",
      title: "List a directory",
      description: "Gives the files and directories in one directory of a thread's project.",
      annotations: reads,
      outputSchema: rest.Directory,
      run: (builder, by, { threadId, ...query }) => listFiles(builder, by, threadId, query),
    },
  ),
  tool(
    { threadId, ...rest.FileQuery.properties },
    {
      name: "read_file",
      title: "Read a file",
      description: "Gives one file of a thread's project as UTF-8 text, whatever its bytes are.",
      annotations: reads,
      outputSchema: rest.FileContent,
      run: (builder, by, { threadId, ...query }) => readFile(builder, by, threadId, query),
    },
  ),
  tool(
    { threadId, ...rest.PublishRequest.properties },
    {
      name: "publish",
      title: "Publish the app",
      description:
        "Builds the project as it is now and serves it to anyone at the app's URL, in place of the last build. It answers at once: poll `get_thread` until `deployment.status` is `completed` or `failed`.",
      annotations: { ...reachesOut, destructiveHint: true },
      outputSchema: results.PublishResult,
      run: (builder, by, { threadId, ...request }) => publish(builder, by, threadId, request),
    },
  ),
];
