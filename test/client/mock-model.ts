import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll } from "vitest";
import { unique } from "../support/server.ts";

/** A prompt on which the mock model makes these calls, each as `[tool, input]`. */
export const promptFor = (...calls) => JSON.stringify(calls);

/** A model on OpenAI's wire format. Given its tools' results, it says them back. */
export function useMockModel() {
  const mock = new LLMock({ port: 0, host: "127.0.0.1" });
  mock.on({ predicate: () => true }, ({ messages }) => {
    const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
    const results = turn
      .filter(({ role }) => role === "tool")
      .map(({ content }) => content as string);
    if (results.length > 0) return { content: results.join("\n") };
    return {
      toolCalls: JSON.parse(turn[0].content).map(([name, input = {}]) => ({
        id: unique("call"),
        name,
        arguments: JSON.stringify(input),
      })),
    };
  });
  beforeAll(() => mock.start());
  afterAll(() => mock.stop());
  return () => `${mock.url}/v1`;
}
