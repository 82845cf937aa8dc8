// A backup file is gzipped text: the format's line, a line with the migrations, a line for each
// chunk of rows, and a last line. Gzip's checksum finds damage.
import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline as pipe } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import type { Chunk, Snapshot } from "./snapshot.js";

const FORMAT = "assent-backup 1";
const END = "end";

const foreign = () => new Error("it is not a backup made by `assent data backup`");
const damaged = () => new Error("it is cut short or damaged");

/** Writes the file whole or not at all, for its owner's eyes only. Returns its rows' count. */
export async function writeBackup(path: string, { migrations, chunks }: Snapshot): Promise<number> {
  let total = 0;
  async function* lines() {
    yield `${FORMAT}\n${migrations.join(" ")}\n`;
    for await (const { table, count, rows } of chunks) {
      total += count;
      if (count > 0) yield `${table} ${count} ${rows}\n`;
    }
    yield `${END}\n`;
  }

  const draft = `${path}.${randomUUID()}.partial`;
  try {
    const file = createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true });
    await pipeline(lines, createGzip(), file);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  return total;
}

export async function readBackup(path: string): Promise<Snapshot> {
  const lines = readLines(path);
  await lines.next(); // The format's line, which has been checked.
  const { value: migrations } = await lines.next();
  if (!migrations) throw damaged();
  return { migrations: migrations.split(" "), chunks: readChunks(lines) };
}

async function* readChunks(lines: AsyncIterable<string>): AsyncGenerator<Chunk> {
  let ended = false;
  // On past the last line, since the checksum comes after it.
  for await (const line of lines) {
    const [head, table, count] = /^(\w+) (\d+) /.exec(line) ?? [];
    if (ended) throw damaged();
    if (head && table) yield { table, count: Number(count), rows: line.slice(head.length) };
    else if (line === END) ended = true;
    else throw damaged();
  }
  if (!ended) throw damaged();
}

/** Not `readline`, which reads a thousand lines ahead, and may end one at U+2028. */
async function* readLines(path: string): AsyncGenerator<string, undefined> {
  const texts = pipe(createReadStream(path), createGunzip(), () => {}).setEncoding("utf8");
  let line: string | undefined;
  try {
    for await (const text of texts as AsyncIterable<string>) {
      if (line === undefined && !text.startsWith(`${FORMAT}\n`)) throw foreign();
      const [first = "", ...others] = text.split("\n");
      line = (line ?? "") + first;
      for (const next of others) {
        yield line;
        line = next;
      }
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith("Z_")) throw error;
    throw message === "incorrect header check" ? foreign() : damaged();
  }
}
