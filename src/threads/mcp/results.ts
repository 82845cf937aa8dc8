import { snakeCase } from "change-case";
import Type, { type TSchema } from "typebox";
import {
  Deployment,
  NewThread,
  PendingToolCall,
  Publication,
  Run,
  Thread,
  ThreadMessage,
} from "../../contract/threads.js";

// The REST API's results as MCP gives them: in camelCase, and without a field where REST has null.

const Absent = (description: string) => Type.Optional(Type.String({ description }));

const { id, title, updated_at: updatedAt, status } = Thread.properties;
const { run_id: runId } = Run.properties;
const url = Absent("The thread's page. Absent if the server has no public URL.");
const pending = PendingToolCall.properties;
const { tool_calls, ...message } = ThreadMessage.properties;
const { tool_name: toolName, state } = tool_calls.items.properties;

export const ThreadsResult = Type.Object({
  threads: Type.Array(
    Type.Object({ id, title, updatedAt, deploymentId: Absent("Absent until it is published.") }),
  ),
});

export const ThreadResult = Type.Object({
  id,
  title,
  updatedAt,
  url,
  status,
  pendingToolCalls: Type.Array(
    Type.Object({
      runId,
      toolCallId: pending.tool_call_id,
      toolName: pending.tool_name,
      kind: pending.kind,
      input: pending.input,
    }),
    { description: "What a `waiting` thread needs `resolve_tool_call` for. Otherwise empty." },
  ),
  deployment: Type.Optional(
    Type.Object(
      { ...Deployment.properties, error: Absent("Why the build failed, if it did.") },
      { description: "Absent until the app is published." },
    ),
  ),
});

export const NewThreadResult = Type.Object({
  threadId: NewThread.properties.thread_id,
  runId,
  url,
});

export const RunResult = Type.Object({ runId });

export const MessagesResult = Type.Object({
  messages: Type.Array(
    Type.Object({ ...message, toolCalls: Type.Array(Type.Object({ toolName, state })) }),
  ),
});

export const PublishResult = Type.Object({
  deploymentId: Publication.properties.deployment_id,
  url: Publication.properties.url,
});

/** Makes the function that takes what `schema` names from an operation's result. */
export function translator(schema: TSchema): (result: unknown) => unknown {
  if (Type.IsArray(schema)) {
    const translate = translator(schema.items);
    return (items) => (items as unknown[]).map(translate);
  }
  // A tool call's input is an object with no listed fields, and stays as it is.
  if (!Type.IsObject(schema)) return (value) => value;

  const fields = Object.entries(schema.properties).map(([name, field]) => ({
    name,
    source: snakeCase(name),
    translate: translator(field),
  }));
  return (result) => {
    const translated: Record<string, unknown> = {};
    for (const { name, source, translate } of fields) {
      const value = (result as Record<string, unknown>)[source];
      if (value !== null) translated[name] = translate(value);
    }
    return translated;
  };
}
