import { errorCodes, type FastifyRequest } from "fastify";
import { limits } from "../contract/limits.js";
import { LARGE_BYTES } from "./admission.js";
import type { App } from "./instance.js";
import { decode, readJson } from "./json.js";
import { survey } from "./survey.js";
import type { TakeTurn } from "./turns.js";

/** In memory, an object or an array takes about this much: up to 25 times its text. */
const CONTAINER_BYTES = 64;

type Done = (error: Error | null, body?: unknown) => void;

/** Takes JSON alone. An empty body is no body, whatever its type. */
export function parseBodies(app: App, takeTurn: TakeTurn): void {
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

function parse(request: FastifyRequest, bytes: Buffer, done: Done): void {
  let body: unknown;
  try {
    body = bytes.length === 0 ? undefined : bodyOf(request, decode(bytes));
  } catch (problem) {
    return done(problem as Error);
  }
  done(null, body);
}

function bodyOf({ routeOptions, claim }: FastifyRequest, text: string): unknown {
  const { containers, fields } = survey(text);
  const growth = containers * CONTAINER_BYTES;
  const overloaded = growth > LARGE_BYTES && claim.take(growth);
  if (overloaded) throw overloaded;
  return readJson(text, fields, limits.inputDepth + (routeOptions.config.envelope ?? 1));
}
