import { setTimeout as sleep } from "node:timers/promises";
import { APICallError } from "ai";
import { CONTEXT_LENGTH, fitContext, type Turn, withoutReasoning } from "./context.js";
import type { Model, Reply } from "./model.js";

const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;

/** Asking again will not help now. The message is for the person, and `detail` for the log. */
export class ModelFailure extends Error {
  constructor(
    message: string,
    readonly detail: string,
  ) {
    super(message);
  }
}

/** Gets the model's next reply, trying again where that may help. */
export async function askModel(model: Model, turns: Turn[], signal: AbortSignal): Promise<Reply> {
  let length = CONTEXT_LENGTH;
  let history = turns;
  for (let attempt = 1; ; attempt++) {
    const messages = fitContext(history, length);
    try {
      return await model.reply(messages, signal);
    } catch (error) {
      signal.throwIfAborted();
      const refusal = APICallError.isInstance(error) && isRefusal(error) ? error : undefined;
      const remedy = attempt === ATTEMPTS ? "give up" : remedyFor(refusal);
      switch (remedy) {
        case "give up":
          throw new ModelFailure(describe(refusal), model.explain(error));
        case "drop reasoning":
          history = history.map(withoutReasoning);
          break;
        case "send less":
          length = Math.min(length, JSON.stringify(messages).length) / 2;
          break;
        case "wait":
          await sleep(pause(attempt, refusal), undefined, { signal });
      }
    }
  }
}

function remedyFor(refusal: APICallError | undefined) {
  if (!refusal) return "wait";
  // Anthropic signs reasoning together with all that came before it. Leaving out early turns, or
  // a new version's system prompt, voids the signature, and every later request would be refused.
  if (refusal.statusCode === 400 && /signature/i.test(refusal.message)) return "drop reasoning";
  // No provider's API tells a model's context, so a small one is found by being refused.
  if (saysTooLong(refusal)) return "send less";
  return refusal.isRetryable ? "wait" : "give up";
}

/** A stream that breaks after a 200 is an `APICallError` too. */
const isRefusal = ({ statusCode = 0 }: APICallError) => statusCode >= 400;

const saysTooLong = ({ statusCode, message }: APICallError) =>
  statusCode === 413 || (statusCode === 400 && /context|too long|too many tokens/i.test(message));

function pause(attempt: number, refusal: APICallError | undefined): number {
  const asked = Number(refusal?.responseHeaders?.["retry-after"]) * 1000 || 0;
  const backoff = FIRST_PAUSE_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4);
  return Math.min(Math.max(asked, backoff), LONGEST_PAUSE_MS);
}

// A provider's own words stay in the log: they can name the operator's account or key.
function describe(refusal: APICallError | undefined): string {
  if (!refusal) return "The model could not be reached, or its reply was cut short.";
  const answered = `The model's provider answered with error ${refusal.statusCode}`;
  if (saysTooLong(refusal)) {
    return `${answered}: the conversation does not fit the model's context.`;
  }
  switch (refusal.statusCode) {
    case 401:
    case 403:
      return `${answered}: the server's ASSENT_MODEL_KEY was refused.`;
    case 404:
      return `${answered}: check the server's ASSENT_MODEL and ASSENT_MODEL_URL.`;
    case 429:
      return `${answered}: its rate limit is reached.`;
    default:
      return `${answered}.`;
  }
}
