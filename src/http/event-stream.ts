import { once } from "node:events";
import type { OutgoingHttpHeaders } from "node:http";
import type { FastifyReply } from "fastify";
import type { Caller } from "../access/principal.js";
import type { Event } from "../contract/events.js";
import { followEvents } from "../events/follow.js";
import type { Audience } from "../events/list.js";
import type { Services } from "../services.js";

/** A reader that takes nothing for this long is disconnected, and resumes where it was. */
const STALL_MS = 10_000;

export async function streamEvents(
  services: Services,
  caller: Caller,
  audience: Audience,
  after: number,
  reply: FastifyReply,
): Promise<void> {
  const { shutdown, log } = services;
  const response = reply.hijack().raw;
  response.writeHead(200, {
    ...(reply.getHeaders() as OutgoingHttpHeaders),
    "content-type": "text/event-stream",
    "x-accel-buffering": "no", // Or nginx holds events back.
    connection: "close",
  });
  // With no data it is no event, but a reader that drops before the first one resumes from here.
  response.write(`id: ${after}\n\n`);

  const ending = new AbortController();
  const end = () => ending.abort();
  caller.onGone(end);
  shutdown.addEventListener("abort", end);
  if (caller.gone() || shutdown.aborted) end();

  try {
    for await (const events of followEvents(services, audience, after, ending.signal)) {
      await caller.recheck();
      for (const text of events.length > 0 ? events.map(frame) : [": still here\n\n"]) {
        if (response.write(text)) continue;
        const stalled = setTimeout(end, STALL_MS);
        await once(response, "drain", { signal: ending.signal }).finally(() =>
          clearTimeout(stalled),
        );
      }
    }
  } catch (err) {
    // The reader learns the cause, a revoked key or an outage, when it connects again.
    log.debug({ err }, "an event stream was ended");
  }
  shutdown.removeEventListener("abort", end);
  if (response.writableNeedDrain) response.destroy();
  else response.end();
}

const frame = (event: Event) =>
  `id: ${event.id}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
