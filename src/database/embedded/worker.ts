// Runs PGlite off the server's thread, so that no commit, long query or vacuum delays a check.
import { parentPort, workerData } from "node:worker_threads";
import { openPglite } from "./pglite.js";

/** Bytes of PostgreSQL's wire protocol, to or from one connection. */
export interface Packet {
  connection: number;
  bytes: Uint8Array;
}

/** AuthenticationOk, then ReadyForQuery. */
const WELCOME = Buffer.from("520000000800000000" + "5a0000000549", "hex");

const database = await openPglite(workerData as string);

async function answer(bytes: Uint8Array): Promise<Uint8Array> {
  // Only a startup message begins with a zero. PGlite has one session, which each new connection
  // takes over, so whatever the last one left is undone first.
  if (bytes[0] === 0) {
    await database.exec("ROLLBACK");
    await database.exec("DISCARD ALL");
    return WELCOME;
  }
  const chunks: Uint8Array[] = [];
  await database.execProtocolRawStream(bytes, {
    syncToFs: false,
    onRawData: (chunk) => chunks.push(chunk.slice()),
  });
  return Buffer.concat(chunks);
}

async function handle(message: Packet | "close"): Promise<void> {
  if (message === "close") {
    await database.close();
    process.exit(0);
  }
  // A copy of its own, because posting a slice of a pooled buffer would copy the whole pool.
  const bytes = new Uint8Array(await answer(message.bytes));
  parentPort?.postMessage({ connection: message.connection, bytes } satisfies Packet, [
    bytes.buffer,
  ]);
}

let previous = Promise.resolve();
parentPort?.on("message", (message: Packet | "close") => {
  previous = previous.then(() => handle(message));
});
