import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * A port on loopback where nothing listens. A connection stays open on it until this process ends,
 * so the system gives it to nobody who asks for a free one, while a server that names it can have it.
 */
export async function reservePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  const near = connect(port, "127.0.0.1");
  const [[far]] = await Promise.all([once(listener, "connection"), once(near, "connect")]);
  for (const socket of [near, far]) socket.unref();
  listener.close();
  return port;
}

/** An address that refuses every connection. */
export const deadUrl = async () => `http://127.0.0.1:${await reservePort()}`;
