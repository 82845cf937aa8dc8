import type { FastifyReply } from "fastify";

let waiting: [FastifyReply, unknown][] = [];

/**
 * Sends a reply with the others of this turn of the event loop. Reading every ready request and
 * then writing every answer is much cheaper than alternating, and a lone caller waits no longer.
 */
export function sendTogether(reply: FastifyReply, body: unknown): void {
  if (body instanceof Promise) {
    body.then(
      (ready) => sendTogether(reply, ready),
      (error: unknown) => void reply.send(error),
    );
  } else if (waiting.push([reply, body]) === 1) setImmediate(flush);
}

function flush(): void {
  const replies = waiting;
  waiting = [];
  for (const [reply, body] of replies) reply.send(body);
}
