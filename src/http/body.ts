import { limits } from "../contract/limits.js";
import { childPointer, invalidField } from "../contract/problem.js";
import type { App } from "./instance.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Takes JSON alone, and only JSON that means the same to every parser. */
export function parseBodies(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<Buffer>(
    "application/json",
    { parseAs: "buffer" },
    (request, bytes, done) => {
      let body: unknown;
      try {
        body = readJson(bytes, limits.inputDepth + (request.routeOptions.config.envelope ?? 1));
      } catch (problem) {
        return done(problem as Error);
      }
      done(null, body);
    },
  );
}

function readJson(bytes: Buffer, maxDepth: number): unknown {
  if (bytes.length === 0) return undefined;
  let body: unknown;
  try {
    body = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw invalidField("", "is not valid UTF-8");
    // Only the position: the rest of the parser's message quotes the body, which may hold a secret.
    throw invalidField("", `is not valid JSON${/ at position \d+/.exec(error.message)?.[0] ?? ""}`);
  }
  const flaw = flawIn(body, maxDepth);
  if (flaw) throw invalidField(flaw.path.reduceRight(childPointer, ""), flaw.cause);
  return body;
}

interface Flaw {
  /** From the value outward. */
  path: (string | number)[];
  cause: string;
}

function flawIn(value: unknown, room: number): Flaw | undefined {
  if (typeof value === "string") {
    return value.isWellFormed() ? undefined : { path: [], cause: "has a lone surrogate" };
  }
  if (typeof value === "number") {
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return undefined;
    return { path: [], cause: "is 2^53 or more, which parsing would change: send it as a string" };
  }
  if (typeof value !== "object" || value === null) return undefined;
  if (room === 0) return { path: [], cause: `is nested over ${limits.inputDepth} deep` };

  for (const name of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    if (typeof name === "string" && !name.isWellFormed()) {
      return { path: [], cause: "has a field name with a lone surrogate" };
    }
    const flaw = flawIn((value as Record<string, unknown>)[name], room - 1);
    flaw?.path.push(name);
    if (flaw) return flaw;
  }
  return undefined;
}
