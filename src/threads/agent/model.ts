import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { jsonSchema, streamText } from "ai";
import type { ContentPart, FinishReason, ModelMessage, ToolSet } from "ai";
import { MASK } from "../../contract/names.js";
import type { ModelSettings } from "../../settings.js";
import { clip } from "../clip.js";
import { systemPrompt } from "./system-prompt.js";
import { agentTools } from "./tools.js";

export interface Reply {
  content: ContentPart<ToolSet>[];
  finishReason: FinishReason;
}

export interface Model {
  /** Makes one request. It throws unless the whole reply arrives. */
  reply(messages: ModelMessage[], signal: AbortSignal): Promise<Reply>;
  /** What was thrown, fit for a log: without the request, and without the key. */
  explain(error: unknown): string;
}

const SILENCE_SECONDS = 180;

// None has `execute`: the SDK hands each call back, and the ledger says whether it runs.
const tools: ToolSet = Object.fromEntries(
  agentTools.map(({ name, description, input_schema }) => [
    name,
    { description, inputSchema: jsonSchema(input_schema as object) },
  ]),
);

// The SDK would print its warnings between the server's log lines, which are JSON.
globalThis.AI_SDK_LOG_WARNINGS = false;

export function connectModel(settings: ModelSettings): Model {
  const options = providerOptions(settings);
  const explain = (error: unknown) => {
    const text = clip(error instanceof Error ? error.message : JSON.stringify(error), 2000);
    return settings.key ? text.replaceAll(settings.key, MASK) : text;
  };
  const reply: Model["reply"] = async (messages, signal) => {
    const result = streamText({
      ...options,
      system: systemPrompt,
      messages,
      tools,
      abortSignal: signal,
      timeout: { chunkMs: SILENCE_SECONDS * 1000, totalMs: 5 * SILENCE_SECONDS * 1000 },
      // The SDK retries only until a stream starts, so the caller does all the retrying.
      maxRetries: 0,
      onError: () => {},
    });
    let finished = false;
    for await (const part of result.fullStream) {
      if (part.type === "error") throw part.error;
      if (part.type === "finish") finished = part.rawFinishReason !== undefined;
    }
    if (!finished) throw new Error("The stream ended before the reply did.");
    return { content: await result.content, finishReason: await result.finishReason };
  };
  return { reply, explain };
}

// Key and address are always given, or the SDK would look for its own in the environment.
function providerOptions({ provider, name, key, url }: ModelSettings) {
  if (provider === "openai") {
    const baseURL = url ?? "https://api.openai.com/v1";
    return { model: createOpenAICompatible({ name: provider, baseURL, apiKey: key })(name) };
  }
  // Anthropic's own clients take the address without its `/v1`, and the AI SDK takes it with.
  const baseURL = `${(url ?? "https://api.anthropic.com").replace(/(\/v1)?\/*$/, "")}/v1`;
  return {
    model: createAnthropic({ baseURL, apiKey: key ?? "" })(name),
    // For a model that it does not know the SDK may ask for too few tokens to hold a large file.
    maxOutputTokens: 32_000,
    providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } },
  };
}
