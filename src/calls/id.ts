import { randomFillSync } from "node:crypto";
import { v7 as uuid } from "uuid";

const ID_BYTES = 16;

// Drawn in bulk: asking the system for each id's randomness costs more than the decision does.
const pool = new Uint8Array(256 * ID_BYTES);
let made = 0;

/** A UUID that begins with its time. Those of one millisecond sort in the order they were made. */
export function newCallId(): string {
  const start = (made * ID_BYTES) % pool.length;
  if (start === 0) randomFillSync(pool);
  made = (made + 1) % 2 ** 31;
  return uuid({ random: pool.subarray(start, start + ID_BYTES), seq: made });
}
