import type { Server } from "node:http";
import type { Socket } from "node:net";

const LINGER_MS = 2000;

/**
 * Node closes a connection as soon as its last answer is written. If the client is still sending
 * a body that was refused, it then gets a reset and never reads why. So go on reading for a while.
 */
export function lingerOnClose(server: Server): void {
  server.on("connection", (socket: Socket) => {
    socket.destroySoon = () => {
      const timer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
      socket.end().once("close", () => clearTimeout(timer));
    };
  });
}
