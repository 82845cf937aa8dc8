import { errorCodes, type FastifyRequest } from "fastify";
import { limits } from "../contract/limits.js";
import { LARGE_BYTES } from "./admission.js";
import type { App } from "./instance.js";
import { readJson } from "./json.js";
import { createTurns } from "./turns.js";

/** In memory, an object or an array takes about this much more than its text. */
const CONTAINER_BYTES = 64;
const OPENINGS = Buffer.from("{[");

type Done = (error: Error | null, body?: unknown) => void;

/** Takes JSON alone. An empty body is no body, whatever its type. */
export function parseBodies(app: App): void {
  const takeTurn = createTurns();
  app.removeAllContentTypeParsers();

  app.addContentTypeParser<Buffer>(
    "application/json",
    { parseAs: "buffer" },
    (request, bytes, done) => {
      if (bytes.length <= LARGE_BYTES) parse(request, bytes, done);
      else takeTurn(request.claim.workspace, () => parse(request, bytes, done));
    },
  );

  app.addContentTypeParser<Buffer>("*", { parseAs: "buffer" }, ({ is404 }, bytes, done) => {
    done(bytes.length === 0 || is404 ? null : new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE());
  });
}

function parse({ routeOptions, claim }: FastifyRequest, bytes: Buffer, done: Done): void {
  if (bytes.length === 0) return done(null);
  const growth = growthOf(bytes);
  const overloaded = growth > LARGE_BYTES && claim.take(growth);
  if (overloaded) return done(overloaded);

  let body: unknown;
  try {
    body = readJson(bytes, limits.inputDepth + (routeOptions.config.envelope ?? 1));
  } catch (problem) {
    return done(problem as Error);
  }
  done(null, body);
}

/** About how much more memory the body will take once it is parsed: up to 25 times its size. */
function growthOf(bytes: Buffer): number {
  if (bytes.length < 1024) return 0;
  let containers = 0;
  for (const opening of OPENINGS) {
    for (let at = bytes.indexOf(opening); at >= 0; at = bytes.indexOf(opening, at + 1))
      containers++;
  }
  return containers * CONTAINER_BYTES;
}
