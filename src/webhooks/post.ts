import { lookup } from "node:dns/promises";
import http from "node:http";
import https from "node:https";
import { checkedLookup, isPublicAddress, namesPrivateHost, NOT_PUBLIC } from "./address.js";

export const TIMEOUT_SECONDS = 10;
/** An answer's body is read only so that its connection can be used again. */
const ANSWER_BYTES = 64 * 1024;

export interface Message {
  headers: Record<string, string>;
  body: string;
}

export interface Poster {
  /** Resolves with why the receiver did not accept the message, or with null if it did. */
  post: (url: URL, message: Message) => Promise<string | null>;
  /** Cuts off the requests under way. */
  close: () => void;
}

/** On Node's own client, which follows no redirect and lets each address be checked. */
export function createPoster(allowPrivate: boolean): Poster {
  const options = {
    keepAlive: true,
    timeout: 4000, // Many servers close an idle connection after five seconds.
    lookup: checkedLookup(
      (hostname) => lookup(hostname, { all: true }),
      (address) => allowPrivate || isPublicAddress(address),
    ),
  };
  const [plain, secure] = [new http.Agent(options), new https.Agent(options)];

  async function post(url: URL, message: Message): Promise<string | null> {
    // A socket does not look up an address that the URL gives outright.
    if (!allowPrivate && namesPrivateHost(url)) return `${url.hostname} ${NOT_PUBLIC}.`;
    const deadline = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    try {
      const agent = url.protocol === "https:" ? secure : plain;
      const status = await exchange(url, message, agent, deadline);
      if (status >= 200 && status < 300) return null;
      const redirect = status >= 300 && status < 400;
      return `The receiver answered ${status}.${redirect ? " Redirects are not followed." : ""}`;
    } catch (error) {
      if (deadline.aborted) return `The receiver did not answer in ${TIMEOUT_SECONDS} seconds.`;
      const { code, message } = error as NodeJS.ErrnoException;
      return code ? `The request failed: ${code}.` : `${message}.`;
    }
  }

  return { post, close: () => [plain, secure].forEach((agent) => agent.destroy()) };
}

/** Resolves with the answer's status, whatever becomes of its body. */
function exchange(url: URL, { headers, body }: Message, agent: http.Agent, signal: AbortSignal) {
  return new Promise<number>((resolve, reject) => {
    const { request } = agent instanceof https.Agent ? https : http;
    let status: number | undefined;
    const end = (error: Error) => (status === undefined ? reject(error) : resolve(status));
    request(url, { method: "POST", headers, agent, signal }, (answer) => {
      status = answer.statusCode;
      let bytes = 0;
      answer.on("data", ({ length }: Buffer) => {
        bytes += length;
        if (bytes > ANSWER_BYTES) answer.destroy();
      });
    })
      .on("error", end)
      .on("close", () => end(new Error("The receiver closed the connection")))
      .end(body);
  });
}
