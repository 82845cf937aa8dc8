import { randomBytes } from "node:crypto";
import { LLMock } from "@copilotkit/aimock";

export const modelKey = "model-key-for-tests";

/** A tool call for a script. A string as `input` is sent as it is, so that it can be broken. */
export const call = (name, input = {}, id = "") => ({
  name,
  arguments: typeof input === "string" ? input : JSON.stringify(input),
  id: id || undefined,
});

/** Calls that write these files, given by path. */
export const writes = (files) =>
  Object.entries(files).map(([path, content]) => call("project_write", { path, content }));

/** The provider's error, for a script. */
export const failure = (status, message = "It went wrong.") => ({ status, error: { message } });

/** A reply whose connection is dropped part of the way through, for a script. */
export const cutShort = { content: "This reply never gets to its end. ".repeat(9), cut: true };

/**
 * A mock of Anthropic's and OpenAI's wire formats, on loopback. `env(provider)` points a server at
 * it, and `script(...replies)` says what it answers.
 */
export async function startModel() {
  const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 200, journalMaxEntries: 10 });
  await mock.start();

  return {
    env: (provider = "anthropic") => ({
      ASSENT_MODEL: `${provider}/mock-model`,
      ASSENT_MODEL_KEY: modelKey,
      ASSENT_MODEL_URL: `${mock.url}/v1`,
    }),

    /**
     * Gives a `prompt` to send, whose requests get these replies in turn, and then "Done.". A reply
     * is text, a call, a list of calls, one of the mock's own responses, or a function (which may
     * wait) from the request to any of these. `requests` fills with what the model was sent, in
     * OpenAI's shape for both providers, and `results()` gives the tools' results in the last.
     */
    script(...replies) {
      const prompt = `Build app ${randomBytes(5).toString("hex")}`;
      const requests = [];
      const isMine = ({ messages }) =>
        messages
          .filter(({ role }) => role === "user")
          .map(({ content }) =>
            JSON.stringify(content)
              .match(/Build app \w{10}/g)
              ?.at(-1),
          )
          .findLast(Boolean) === prompt;
      const response = async (request) => {
        const reply = replies[requests.push(request) - 1] ?? "Done.";
        return asResponse(typeof reply === "function" ? await reply(request) : reply);
      };
      const cutsNext = (request) => replies[requests.length]?.cut === true && isMine(request);
      mock.addFixtures([
        {
          match: { predicate: cutsNext },
          response,
          chunkSize: 9,
          latency: 5,
          truncateAfterChunks: 5,
        },
        { match: { predicate: isMine }, response },
      ]);
      const results = () =>
        requests
          .at(-1)
          .messages.filter(({ role }) => role === "tool")
          .map(({ content }) => content);
      return { prompt, requests, results };
    },

    stop: () => mock.stop(),
  };
}

/** A reply that is held back until `release(reply)`. `asked` resolves once it is requested. */
export function held() {
  let release, noteAsked;
  const released = new Promise((resolve) => (release = resolve));
  const asked = new Promise((resolve) => (noteAsked = resolve));
  const reply = () => {
    noteAsked();
    return released;
  };
  return { reply, asked, release };
}

function asResponse(reply) {
  if (typeof reply === "string") return { content: reply };
  if (Array.isArray(reply)) return { toolCalls: reply };
  return "arguments" in reply ? { toolCalls: [reply] } : reply;
}
