import type { ProblemDetails } from "./types.js";

/** The server's own code where it refused, or else what kept the request from an answer. */
export type ErrorCode =
  | ProblemDetails["code"]
  | "unreachable"
  | "timeout"
  | "unexpected_answer"
  | "invalid_argument"
  | "input_changed";

interface ErrorDetails {
  status?: number;
  problem?: ProblemDetails;
  retryAfter?: number;
  cause?: unknown;
}

export class AssentError extends Error {
  override readonly name = "AssentError";
  readonly code: ErrorCode;
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;
  /** The server's account, if it gave one. On a 422, `problem.errors` names each field. */
  readonly problem: ProblemDetails | undefined;
  /** The seconds that the server asked to be left alone. */
  readonly retryAfter: number | undefined;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, "cause" in details ? { cause: details.cause } : {});
    this.code = code;
    this.status = details.status;
    this.problem = details.problem;
    this.retryAfter = details.retryAfter;
  }

  /** The same request may succeed later. */
  get transient(): boolean {
    return this.code === "unreachable" || this.code === "timeout" || (this.status ?? 0) >= 500;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Tells the model that a tool did not run because no decision could be had. */
export const notCleared = (error: unknown): string =>
  `Assent could not clear this call, so it did not run. ${messageOf(error)}`;
