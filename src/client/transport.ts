import { headerValue, parseObject, queryString, toJson } from "./encode.js";
import { AssentError, messageOf } from "./error.js";
import type { ProblemDetails } from "./types.js";

export interface ClientOptions {
  /** Where Assent is served, such as `http://127.0.0.1:8080`. It may end in a path. */
  url: string | URL;
  /** An API key or a JWT. A function is asked before each request, so it can renew a token. */
  key?: string | (() => string | undefined | Promise<string | undefined>) | undefined;
  /** The workspace that an instance key acts in. */
  workspace?: string | undefined;
  /** The person that an instance key acts for. */
  user?: string | undefined;
  /** Seconds allowed for each request, beyond any `wait` that it asks for. 10 by default. */
  timeout?: number | undefined;
  /** Stands in for the global `fetch`. */
  fetch?: typeof fetch | undefined;
}

export interface RequestOptions {
  signal?: AbortSignal | undefined;
}

interface Request extends RequestOptions {
  query?: object | undefined;
  body?: unknown;
  /** A body that is JSON already. */
  json?: string;
  /** Seconds for which the server may hold the answer. */
  held?: number | undefined;
}

type Method = "GET" | "POST" | "PUT" | "DELETE";

export type Transport = ReturnType<typeof createTransport>;

export function createTransport(options: ClientOptions) {
  const base = baseUrl(options.url);
  const { timeout = 10 } = options;

  /** Sends one request, and reads the answer within the same time limit. */
  async function exchange<T>(
    method: Method,
    path: string,
    { query, body, json: given, held = 0, signal }: Request,
    read: (response: Response) => Promise<T> | T,
  ): Promise<T> {
    const json = given ?? (body === undefined ? null : toJson(body));
    const headers = await identity(options);
    if (json !== null) headers["content-type"] = "application/json";

    const overdue = new AbortController();
    const timer = setTimeout(() => overdue.abort(), Math.min((timeout + held) * 1000, 2 ** 31 - 1));
    const abort = () => overdue.abort(signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      const response = await (options.fetch ?? fetch)(base + path + queryString(query), {
        method,
        headers,
        body: json,
        signal: overdue.signal,
        // Following one would hand the key and the input to whoever it names.
        redirect: "manual",
      });
      if (!response.ok) throw await refusal(base, response);
      return await read(response);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof AssentError) throw error;
      throw overdue.signal.aborted
        ? new AssentError("timeout", `Assent at ${base} did not answer within ${timeout} s.`)
        : unreachable(base, error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  return {
    base,

    json: <T>(method: Method, path: string, request: Request = {}) =>
      exchange(method, path, request, async (response) => {
        const answer = parseObject(await response.text());
        if (!answer) throw unexpected(base, "something that is not a JSON object");
        return answer as T;
      }),

    /** For the routes that answer 204. */
    empty: (method: Method, path: string, request: Request = {}) =>
      exchange(method, path, request, async (response) => {
        await response.body?.cancel();
        if (response.status !== 204) throw unexpected(base, `status ${response.status}`);
      }),

    /** Only the wait for the headers is timed. The body is the caller's to read or cancel. */
    stream: (path: string, type: string, request: Request) =>
      exchange("GET", path, request, async ({ body, headers }) => {
        if (body && headers.get("content-type")?.startsWith(type)) {
          return body as ReadableStream<Uint8Array>;
        }
        await body?.cancel();
        throw unexpected(base, `something that is not ${type}`);
      }),
  };
}

function baseUrl(given: string | URL): string {
  const url = URL.canParse(String(given)) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new AssentError(
      "invalid_argument",
      "Assent's URL must start with http:// or https://, and hold no user name or password.",
    );
  }
  return url.origin + url.pathname.replace(/\/$/, "");
}

async function identity({ key, workspace, user }: ClientOptions) {
  const secret = typeof key === "function" ? await key() : key;
  const headers: Record<string, string> = {};
  if (secret) headers.authorization = `Bearer ${headerValue("key", secret.trim())}`;
  if (workspace !== undefined) headers["x-workspace"] = headerValue("workspace", workspace);
  if (user !== undefined) headers["x-user"] = headerValue("user", user);
  return headers;
}

async function refusal(base: string, response: Response): Promise<AssentError> {
  const { status } = response;
  const retryAfter = Number(response.headers.get("retry-after")) || undefined;
  const body = parseObject(await response.text());
  if (typeof body?.code === "string" && typeof body.detail === "string") {
    const problem = body as ProblemDetails;
    return new AssentError(problem.code, problem.detail, { status, problem, retryAfter });
  }
  // A browser reports a redirect as status 0.
  const what = status < 400 ? "a redirect, which is never followed" : `status ${status}`;
  return unexpected(base, what, status);
}

export function unexpected(base: string, what: string, status?: number): AssentError {
  const message = `Assent at ${base} answered with ${what}. Check that the URL is Assent's.`;
  return new AssentError("unexpected_answer", message, { status });
}

export function unreachable(base: string, error: unknown): AssentError {
  // Node's `fetch` says only "fetch failed", and keeps the reason in the cause.
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : undefined;
  const reason = cause?.message || messageOf(error);
  return new AssentError("unreachable", `Assent at ${base} cannot be reached: ${reason}.`, {
    cause: error,
  });
}
