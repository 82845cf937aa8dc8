import { Socket } from "node:net";

const SILENCE_MS = 2000;

/**
 * A pool's sockets. When a database's host is lost, as in a failover, they are not closed: a query
 * would wait a quarter of an hour for TCP to give up, and every later change behind it. A time limit
 * on all queries would cut off the long ones, so only a sign of trouble starts the clock.
 */
export function watchSockets() {
  const sockets = new Set<Socket>();
  return {
    create(this: void): Socket {
      const socket = new Socket().once("close", () => sockets.delete(socket));
      sockets.add(socket);
      return socket;
    },
    /** Ends those that hear nothing in the next moments. */
    dropSilent(): void {
      for (const socket of sockets) {
        const heard = socket.bytesRead;
        setTimeout(() => socket.bytesRead === heard && socket.destroy(), SILENCE_MS).unref();
      }
    },
  };
}
