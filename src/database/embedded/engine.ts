import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Duplex } from "node:stream";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../package-path.js";
import { lockFolder } from "./lock.js";
import { refuseIfMoved } from "./moved.js";
import type { Packet } from "./worker.js";

export interface Engine {
  /** A socket for `pg`. Only the newest one is answered. */
  connect: () => Duplex;
  close: () => Promise<void>;
}

/**
 * Starts the embedded database of a data folder. It speaks PostgreSQL's wire protocol, so both
 * engines share one driver. If it stops, the next connection starts it again.
 */
export function startEngine(dataFolder: string): Engine {
  refuseIfMoved(dataFolder);
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataFolder);
  let worker: Worker | undefined = spawn();
  let socket: Duplex | undefined;
  let newest = 0;

  function spawn(): Worker {
    let cause = "it exited";
    return new Worker(packagePath("dist/database/embedded/worker.js"), {
      workerData: join(dataFolder, "database"),
    })
      .on("message", ({ connection, bytes }: Packet) => {
        if (connection === newest) socket?.push(bytes);
      })
      .on("error", (error: Error) => (cause = error.message))
      .on("exit", () => {
        worker = undefined;
        const error = new Error(`the embedded database stopped: ${cause}`);
        socket?.destroy(Object.assign(error, { code: "ECONNRESET" }));
      });
  }

  function connect(): Duplex {
    const thread = (worker ??= spawn());
    const connection = ++newest;
    socket?.destroy();
    const stream = new Duplex({
      read() {},
      writev(chunks, done) {
        const bytes = new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk as Buffer)));
        thread.postMessage({ connection, bytes } satisfies Packet, [bytes.buffer]);
        done();
      },
    }).on("finish", () => stream.destroy());
    socket = stream;
    return Object.assign(stream, {
      connect: () => process.nextTick(() => stream.emit("connect")),
      setNoDelay() {},
      ref() {},
      unref() {},
    });
  }

  async function close(): Promise<void> {
    const thread = worker;
    if (thread) {
      thread.postMessage("close");
      await new Promise((resolve) => thread.once("exit", resolve));
    }
    unlock();
  }

  return { connect, close };
}
