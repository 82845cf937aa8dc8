import type { Readable } from "node:stream";

export const MOST_MEBIBYTES = 64;

const NEWLINE = 0x0a;

/**
 * Reports each line that is not blank, and null in place of one that is too long to keep.
 * Not `readline`, which has no limit, and splits at characters that a JSON string may hold.
 */
export function readLines(input: Readable, onLine: (line: string | null) => void): void {
  const decoder = new TextDecoder();
  let parts: Buffer[] = [];
  let size = 0;
  const tooLong = () => size > MOST_MEBIBYTES * 2 ** 20;

  function add(part: Buffer) {
    if (tooLong()) return;
    size += part.length;
    parts.push(part);
    if (!tooLong()) return;
    parts = [];
    onLine(null);
  }

  function endLine() {
    const line = decoder.decode(Buffer.concat(parts)).trim();
    parts = [];
    size = 0;
    if (line !== "") onLine(line);
  }

  input.on("end", endLine).on("data", (chunk: Buffer) => {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) !== -1; start = end + 1) {
      add(chunk.subarray(start, end));
      endLine();
    }
    add(chunk.subarray(start));
  });
}
