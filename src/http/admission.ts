import { Transform } from "node:stream";
import { limits } from "../contract/limits.js";
import type { Metrics } from "../metrics.js";
import type { App } from "./instance.js";
import { Claim, Room } from "./room.js";

declare module "fastify" {
  interface FastifyRequest {
    claim: Claim;
  }
}

/** A request that holds less than this costs about as much as its connection, and is not counted. */
export const LARGE_BYTES = 16 * 1024;

/** What a submit or a stream keeps in memory while it waits. */
export const HELD_BYTES = 10 * 1024;

/** Gives each request a claim on memory, and refuses a large body for which there is no room. */
export function admitRequests(app: App, metrics: Metrics): void {
  const room = new Room();
  metrics.gauge("assent_request_bytes", "Held by large and waiting requests.", () => room.used);
  app.decorateRequest("claim");

  app.addHook("preParsing", (request, reply, body, done) => {
    const claim = (request.claim = new Claim(room, request.principal?.workspace, reply.raw));
    if (request.headers["transfer-encoding"]) return done(null, body.pipe(meter(claim)));
    // A body over the limit is about to be refused for good, with a 413.
    const length = Number(request.headers["content-length"]);
    done(length > LARGE_BYTES && length <= limits.bodyBytes ? claim.take(length) : null);
  });
}

/** Counts a body of unknown length as it arrives. */
function meter(claim: Claim): Transform {
  let length = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, next) {
      length += chunk.length;
      next(length > LARGE_BYTES ? claim.take(chunk.length) : null, chunk);
    },
  }).on("error", () => {}); // Fastify reports it, unless it has stopped reading.
}
