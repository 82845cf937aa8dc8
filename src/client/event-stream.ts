import { parseObject } from "./encode.js";
import type { AssentError } from "./error.js";
import { backoff, isTransient, pause } from "./retry.js";
import { type RequestOptions, type Transport, unexpected, unreachable } from "./transport.js";
import type { Event } from "./types.js";

/** Three missed heartbeats. */
const SILENCE_MS = 45_000;

export interface StreamOptions extends RequestOptions {
  /** Start after this event's id, or this `next_cursor`. By default, start from now. */
  after?: string | number | undefined;
  /** Called on each connection. What you read from then on, the stream keeps up to date. */
  onOpen?: (() => void) | undefined;
  /** Called when the connection is lost or cannot be made, before the next try. */
  onDrop?: ((error: AssentError) => void) | undefined;
}

/**
 * Every event, in order, across lost connections. It ends when the signal aborts, and throws only
 * what trying again would not cure, such as a revoked key.
 */
export async function* streamEvents(
  transport: Transport,
  { after, signal, onOpen, onDrop }: StreamOptions = {},
): AsyncGenerator<Event, void> {
  for (let failures = 0; !signal?.aborted; failures++) {
    try {
      const body = await transport.stream("/assistant/events/stream", "text/event-stream", {
        query: { after },
        signal,
      });
      let opened = false;
      for await (const { id, data } of messages(lines(transport.base, body, signal))) {
        after = id ?? after;
        failures = 0;
        if (!opened) onOpen?.();
        opened = true;
        if (data === undefined) continue;
        const event = parseObject(data);
        if (!event) throw unexpected(transport.base, "an event that is not a JSON object");
        yield event as Event;
      }
    } catch (error) {
      if (signal?.aborted) return;
      if (!isTransient(error)) throw error;
      onDrop?.(error);
      await pause(backoff(failures, error), signal);
    }
  }
}

/** Server-sent events. A message that is cut short is never given, so it is asked for again. */
async function* messages(source: AsyncIterable<string>) {
  let message: { id?: string; data?: string } = {};
  for await (const line of source) {
    const [, field, value = ""] = /^(id|data): ?(.*)$/s.exec(line) ?? [];
    if (field === "id") message.id = value;
    if (field === "data") message.data = (message.data ?? "") + value;
    if (line === "" && (message.id ?? message.data) !== undefined) {
      yield message;
      message = {};
    }
  }
}

/** The stream has no proper end, so however it stops, this throws. */
async function* lines(base: string, body: ReadableStream<Uint8Array>, signal?: AbortSignal) {
  const reader = body.getReader();
  const close = () => void reader.cancel().catch(() => {});
  const decoder = new TextDecoder();
  let unfinished = "";
  signal?.addEventListener("abort", close);
  try {
    while (!signal?.aborted) {
      const silence = setTimeout(close, SILENCE_MS);
      const { done, value } = await reader.read().finally(() => clearTimeout(silence));
      if (done) break;
      const found = (unfinished + decoder.decode(value, { stream: true })).split(/\r?\n/);
      unfinished = found.pop() ?? "";
      yield* found;
    }
  } catch (error) {
    throw unreachable(base, error);
  } finally {
    signal?.removeEventListener("abort", close);
    close();
  }
  throw unreachable(base, "the stream of events ended");
}
