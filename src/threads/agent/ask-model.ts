import { setTimeout as sleep } from "node:timers/promises";
import { APICallError } from "ai";
import { CONTEXT_LENGTH, fitContext, type Turn } from "./context.js";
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
  for (let attempt = 1; ; attempt++) {
    const messages = fitContext(turns, length);
    try {
      return await model.reply(messages, signal);
    } catch (error) {
      signal.throwIfAborted();
      const refusal = APICallError.isInstance(error) && isRefusal(error) ? error : undefined;
      const tooLong = refusal !== undefined && saysTooLong(refusal);
      if (attempt === ATTEMPTS || (refusal && !refusal.isRetryable && !tooLong)) {
        throw new ModelFailure(describe(refusal), model.explain(error));
      }
      // No provider's API tells a model's context, so a small one is found by being refused.
      if (tooLong) length = Math.min(length, JSON.stringify(messages).length) / 2;
      else await sleep(pause(attempt, refusal), undefined, { signal });
    }
  }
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
  if (saysTooLong(refusal))
    return `${answered}: the conversation does not fit the model's context.`;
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
