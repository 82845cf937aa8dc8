import type { FastifyReply } from "fastify";

let waiting: (() => void)[] = [];

/**
 * Sends a reply with the others of this turn of the event loop. Reading every ready request and
 * then writing every answer is much cheaper than alternating, and a lone caller waits no longer.
 */
export function together(send: () => void): void {
  if (waiting.push(send) === 1) setImmediate(flush);
}

export function sendTogether(reply: FastifyReply, body: unknown): void {
  if (body instanceof Promise) {
    body.then(
      (ready) => sendTogether(reply, ready),
      (error: unknown) => void reply.send(error),
    );
  } else together(() => void reply.send(body));
}

function flush(): void {
  const sends = waiting;
  waiting = [];
  for (const send of sends) send();
}
