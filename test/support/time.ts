import { setTimeout as sleep } from "node:timers/promises";

/** The life of something that a test must use before it expires. A stall does not use it up. */
export const BRIEF_SECONDS = 8;

/** A time limit for what must not sit out a wait of a minute, after which it would look right. */
export const UNDER_A_MINUTE = 55_000;

/** Resolves once the clock has passed this time, however a server rounds it. */
export async function untilPast(time) {
  const end = new Date(time).getTime() + 2;
  while (Date.now() < end) await sleep(end - Date.now());
}

const hoursToNoon = 12 - new Date().getUTCHours();

/** A time zone in which it is about noon, so that no day ends during a test. Its sign is POSIX's. */
export const noonZone = `Etc/GMT${hoursToNoon > 0 ? "-" : "+"}${Math.abs(hoursToNoon)}`;
