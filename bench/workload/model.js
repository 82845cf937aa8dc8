import { LLMock } from "@copilotkit/aimock";
import { atEnd } from "../harness/scratch.js";

/** A mock of the model's wire format. Each function in `script` gives one reply. Then it is "Done.". */
export async function startModel() {
  const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 10_000, journalMaxEntries: 1 });
  await mock.start();
  atEnd(() => mock.stop());
  const script = [];
  const response = () => script.shift()?.() ?? { content: "Done." };
  mock.addFixtures([{ match: { predicate: () => true }, response }]);
  return { script, env: { ASSENT_MODEL: "openai/mock", ASSENT_MODEL_URL: `${mock.url}/v1` } };
}

/** A reply that calls one tool. */
export const calling = (name, input) => () => ({
  toolCalls: [{ name, arguments: JSON.stringify(input) }],
});
