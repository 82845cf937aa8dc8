import { IdParams, PageQuery } from "../../contract/primitives.js";
import {
  MessageList,
  NewThread,
  PromptRequest,
  ResolveToolCallRequest,
  Run,
  StopResult,
  Thread,
  ThreadList,
} from "../../contract/threads.js";
import type { Builder } from "../../threads/builder.js";
import { createThread, sendMessage } from "../../threads/prompt.js";
import { getThread, listMessages, listThreads } from "../../threads/read.js";
import { resolveToolCall } from "../../threads/resolve.js";
import { stopRun } from "../../threads/stop.js";
import type { App } from "../instance.js";

const tags = ["threads"];

export const threadRoles = ["admin", "member"] as const;

export const ThreadParams = IdParams("The thread's id.");

export function threadRoutes(app: App, builder: Builder): void {
  app.get(
    "/assistant/threads/",
    {
      config: { access: threadRoles },
      schema: {
        operationId: "listThreads",
        tags,
        summary: "List your threads",
        description:
          "An account is a workspace and a user, or none. No role sees another's threads.",
        querystring: PageQuery,
        response: { 200: ThreadList },
      },
    },
    ({ principal, query }) => listThreads(builder, principal, query),
  );

  app.post(
    "/assistant/threads/",
    {
      config: { access: threadRoles, problems: ["conflict", "limit_reached"] },
      schema: {
        operationId: "createThread",
        tags,
        summary: "Start building an app",
        description: "Answers before the agent begins. A server with no model answers 409.",
        body: PromptRequest,
        response: { 201: NewThread },
      },
    },
    async ({ principal, body }, reply) =>
      reply.code(201).send(await createThread(builder, principal, body)),
  );

  app.get(
    "/assistant/threads/:id",
    {
      config: { access: threadRoles, problems: ["not_found"] },
      schema: {
        operationId: "getThread",
        tags,
        summary: "Get a thread",
        description: "Its status, the tool calls that it waits for, and its deployment.",
        params: ThreadParams,
        response: { 200: Thread },
      },
    },
    ({ principal, params }) => getThread(builder, principal, params.id),
  );

  app.get(
    "/assistant/threads/:id/messages",
    {
      config: { access: threadRoles, problems: ["not_found"] },
      schema: {
        operationId: "listMessages",
        tags,
        summary: "Read the conversation",
        description: "Tool calls come without their inputs and outputs.",
        params: ThreadParams,
        response: { 200: MessageList },
      },
    },
    ({ principal, params }) => listMessages(builder, principal, params.id),
  );

  app.post(
    "/assistant/threads/:id/messages",
    {
      config: { access: threadRoles, problems: ["not_found", "conflict", "limit_reached"] },
      schema: {
        operationId: "sendMessage",
        tags,
        summary: "Ask for a change",
        description: "Only an idle thread takes a prompt. Any other answers 409.",
        params: ThreadParams,
        body: PromptRequest,
        response: { 202: Run },
      },
    },
    async ({ principal, params, body }, reply) =>
      reply.code(202).send(await sendMessage(builder, principal, params.id, body)),
  );

  app.post(
    "/assistant/threads/:id/resolve",
    {
      config: { access: threadRoles, problems: ["not_found", "not_pending", "conflict"] },
      schema: {
        operationId: "resolveToolCall",
        tags,
        summary: "Resolve a pending tool call",
        description: "Resolving the same call under `/assistant/calls/` has the same effect.",
        params: ThreadParams,
        body: ResolveToolCallRequest,
        response: { 200: Run },
      },
    },
    ({ principal, params, body }) => resolveToolCall(builder, principal, params.id, body),
  );

  app.post(
    "/assistant/threads/:id/stop",
    {
      config: { access: threadRoles, problems: ["not_found"] },
      schema: {
        operationId: "stopRun",
        tags,
        summary: "Stop the agent",
        description:
          "Once it answers, the run changes nothing more. Pending tool calls stay pending.",
        params: ThreadParams,
        response: { 200: StopResult },
      },
    },
    ({ principal, params }) => stopRun(builder, principal, params.id),
  );
}
