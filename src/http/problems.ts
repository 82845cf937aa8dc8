import { STATUS_CODES } from "node:http";
import type { Socket } from "node:net";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { ProblemDetails } from "../contract/errors.js";
import { limits } from "../contract/limits.js";
import { invalidField, Problem } from "../contract/problem.js";
import { isOutage } from "../database/outage.js";
import type { Services } from "../services.js";

export const PROBLEM_TYPE = "application/problem+json";

/** What the caller is told of an error. Nothing of an unexpected one gets out. */
export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const { code, statusCode } = (error ?? {}) as { code?: string; statusCode?: number };
  switch (code) {
    case "FST_ERR_CTP_BODY_TOO_LARGE":
      return new Problem("body_too_large", `The body is over ${limits.bodyBytes / 2 ** 20} MiB.`);
    case "FST_ERR_CTP_INVALID_MEDIA_TYPE":
      return invalidField("/Content-Type", "must be application/json");
    case "FST_ERR_BAD_URL":
      return invalidField("/path", "is not valid percent-encoded UTF-8");
    default:
  }
  if (statusCode === 404) return new Problem("not_found", "There is nothing at this path.");
  if (statusCode !== undefined && statusCode >= 400 && statusCode < 500) {
    return new Problem("bad_request", `The request cannot be read: ${STATUS_CODES[statusCode]}.`);
  }
  if (isOutage(error)) {
    return new Problem("unavailable", "The database cannot be reached. Try again shortly.");
  }
  return new Problem("internal_error", "Something went wrong on our side. It is in the log.");
}

const detailsOf = ({ status, title, message, code, errors }: Problem): ProblemDetails => ({
  status,
  title,
  detail: message,
  code,
  ...(status === 422 && { errors }),
});

export function problemSender({ log, metrics }: Pick<Services, "log" | "metrics">) {
  let quietUntil = 0;

  return (error: unknown, request: FastifyRequest, reply: FastifyReply): void => {
    const problem = asProblem(error);
    const { status, code } = problem;
    metrics.problems.inc({ code });
    // An outage fails every request alike, and one line a second says so.
    if (status === 500 || (status > 500 && Date.now() >= quietUntil)) {
      quietUntil = Date.now() + 1000;
      log.error({ err: error, method: request.method, route: request.routeOptions.url }, code);
    }
    if (status === 401) reply.header("www-authenticate", 'Bearer realm="assent"');
    if (status === 429 || status === 503) reply.header("retry-after", "1");
    reply
      .code(status)
      .type(PROBLEM_TYPE)
      .send(JSON.stringify(detailsOf(problem)));
  };
}

/** Answers a request that Node could not parse, and that so never reached a route. */
export function sendClientError(error: NodeJS.ErrnoException, socket: Socket): void {
  if (!socket.writable || error.code === "ECONNRESET") return void socket.destroy();
  const problem =
    error.code === "HPE_HEADER_OVERFLOW"
      ? new Problem("headers_too_large", "The URL and headers are over 16 KiB.")
      : new Problem("bad_request", `The request is not valid HTTP: ${error.message}.`);
  const body = JSON.stringify(detailsOf(problem));
  const head = [
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
    `content-type: ${PROBLEM_TYPE}`,
    `content-length: ${Buffer.byteLength(body)}`,
    "connection: close",
  ];
  socket.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => socket.destroy());
}
