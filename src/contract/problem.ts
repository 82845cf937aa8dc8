/** Every error that the API gives: its stable code, with its status and title. */
export const problems = {
  bad_request: [400, "Malformed request"],
  unauthenticated: [401, "No valid credential"],
  forbidden: [403, "Not allowed"],
  not_found: [404, "Not found"],
  call_mismatch: [409, "The call has changed"],
  not_pending: [409, "The call is not pending"],
  not_released: [409, "The call is not released"],
  conflict: [409, "Not possible now"],
  body_too_large: [413, "The body is too large"],
  invalid_request: [422, "Invalid request"],
  not_grantable: [422, "No grant could allow this"],
  too_many_pending: [429, "Too many pending calls"],
  limit_reached: [429, "A limit is reached"],
  headers_too_large: [431, "The headers are too large"],
  internal_error: [500, "Internal error"],
  identity_provider_unavailable: [502, "The identity provider cannot be reached"],
  unavailable: [503, "Unavailable"],
  overloaded: [503, "Overloaded"],
} as const;

export type ProblemCode = keyof typeof problems;

const POINTER_LENGTH = 1000;

export interface FieldError {
  /** A JSON Pointer into the body, or `/name` for a query parameter or a header. */
  pointer: string;
  detail: string;
}

/** An error that is meant for the caller. Any other error is a fault of ours. */
export class Problem extends Error {
  readonly status: number;
  readonly title: string;

  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly errors: FieldError[] = [],
  ) {
    super(detail);
    [this.status, this.title] = problems[code];
  }
}

/** A 422 about one field. `cause` completes a sentence that starts with the field's name. */
export function invalidField(
  pointer: string,
  cause: string,
  code: "invalid_request" | "not_grantable" = "invalid_request",
): Problem {
  const error = fieldError(pointer, cause);
  return new Problem(code, error.detail, [error]);
}

/** A 422 about several fields. It names the first ten. */
export function invalidFields(errors: FieldError[]): Problem {
  const first = errors.slice(0, 10);
  return new Problem("invalid_request", first.map(({ detail }) => detail).join(" "), first);
}

export function fieldError(fullPointer: string, cause: string): FieldError {
  // A field's name is the caller's text, and can be as long as the body.
  const cut = fullPointer.length > POINTER_LENGTH;
  const pointer = cut ? `${fullPointer.slice(0, POINTER_LENGTH).toWellFormed()}…` : fullPointer;
  return { pointer, detail: `${pointer === "" ? "The body" : pointer.slice(1)} ${cause}.` };
}

/** Adds one field name to a JSON Pointer. */
export function childPointer(pointer: string, name: string | number): string {
  return `${pointer}/${String(name).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** Reads an optional RFC 3339 field that must lie ahead. */
export function futureInstant(pointer: string, text: string | undefined): Date | null {
  if (text === undefined) return null;
  if (Date.parse(text) <= Date.now()) throw invalidField(pointer, "is in the past");
  return new Date(text);
}
