import { LLMock } from "@copilotkit/aimock";
import { atEnd } from "../harness/scratch.js";

/** A mock of the model's wire format. It gives the replies that are put in `script`, then "Done.". */
export async function startModel() {
  const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 10_000, journalMaxEntries: 1 });
  await mock.start();
  atEnd(() => mock.stop());
  const script = [];
  mock.addFixtures([
    { match: { predicate: () => true }, response: () => script.shift() ?? { content: "Done." } },
  ]);
  return { script, env: { ASSENT_MODEL: "openai/mock", ASSENT_MODEL_URL: `${mock.url}/v1` } };
}

/** A reply that calls one tool with each of these inputs. */
export const calling = (name, ...inputs) => ({
  toolCalls: inputs.map((input) => ({ name, arguments: JSON.stringify(input) })),
});
