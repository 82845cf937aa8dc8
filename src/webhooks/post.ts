import { lookup } from "node:dns/promises";
import http from "node:http";
import https from "node:https";
import { checkedLookup, isPublicAddress, namesPrivateHost, NOT_PUBLIC } from "./address.js";
import { receiverPauseMs } from "./backoff.js";

/** The least that Standard Webhooks advises. */
export const TIMEOUT_SECONDS = 15;
/** An answer's body is read only so that its connection can be used again. */
const ANSWER_BYTES = 64 * 1024;

export interface Message {
  headers: Record<string, string>;
  body: string;
}

/** Why a receiver did not accept a message, and what it asks of the sender. */
export interface Failure {
  error: string;
  /** It wants no more messages. */
  gone?: boolean;
  /** It wants none for this long. */
  pauseMs?: number;
}

export interface Poster {
  /** Resolves with null if the receiver accepted the message. */
  post: (url: URL, message: Message) => Promise<Failure | null>;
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

  async function post(url: URL, message: Message): Promise<Failure | null> {
    // A socket does not look up an address that the URL gives outright.
    if (!allowPrivate && namesPrivateHost(url)) return { error: `${url.hostname} ${NOT_PUBLIC}.` };
    const deadline = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    try {
      const agent = url.protocol === "https:" ? secure : plain;
      return failureOf(await exchange(url, message, agent, deadline));
    } catch (error) {
      if (deadline.aborted) {
        return { error: `The receiver did not answer in ${TIMEOUT_SECONDS} seconds.` };
      }
      const { code, message } = error as NodeJS.ErrnoException;
      return { error: code ? `The request failed: ${code}.` : `${message}.` };
    }
  }

  return { post, close: () => [plain, secure].forEach((agent) => agent.destroy()) };
}

function failureOf({ statusCode: status = 0, headers }: http.IncomingMessage): Failure | null {
  if (status >= 200 && status < 300) return null;
  const redirect = status >= 300 && status < 400;
  return {
    error: `The receiver answered ${status}.${redirect ? " Redirects are not followed." : ""}`,
    gone: status === 410,
    pauseMs: receiverPauseMs(status, headers["retry-after"]),
  };
}

/** Resolves with the answer, whatever becomes of its body. */
function exchange(url: URL, { headers, body }: Message, agent: http.Agent, signal: AbortSignal) {
  return new Promise<http.IncomingMessage>((resolve, reject) => {
    const { request } = agent instanceof https.Agent ? https : http;
    let answered: http.IncomingMessage | undefined;
    const end = (error: Error) => (answered ? resolve(answered) : reject(error));
    request(url, { method: "POST", headers, agent, signal }, (answer) => {
      answered = answer;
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
