import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { OPERATOR_KEY } from "../harness/assent.js";

const PATIENCE_MS = 30_000;
const agent = new Agent({ keepAlive: true });

export const adminOf = (workspace) => ({ "x-api-key": OPERATOR_KEY, "x-workspace": workspace });

/** `route` is a method and a path. With no whole answer in time, the status is 0. */
export async function send(url, headers, route, body) {
  const [method, path] = route.split(" ");
  const sending = request(url + path, {
    method,
    agent,
    headers: { ...headers, ...(body && { "content-type": "application/json" }) },
    timeout: PATIENCE_MS,
  });
  sending.on("timeout", () => sending.destroy()).on("error", () => {});
  sending.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  try {
    const [response] = await once(sending, "response");
    const received = await text(response);
    const isJson = response.headers["content-type"]?.includes("json");
    return {
      status: response.statusCode,
      retryAfter: response.headers["retry-after"],
      body: isJson ? JSON.parse(received) : received,
    };
  } catch {
    return { status: 0 };
  }
}

/** For a request that no fault should be in the way of. */
export async function must(...request) {
  const { status, body } = await send(...request);
  if (status < 200 || status > 299) throw new Error(`${request[2]} got ${status}: ${body?.detail}`);
  return body;
}

/** The request may or may not have taken effect, and should be sent again. */
export const inDoubt = ({ status }) => status === 0 || status >= 500;
