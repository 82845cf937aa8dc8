import { invalidField } from "../contract/problem.js";

const QUARTER_MS = 900_000;
const DAY_MS = 86_400_000;

export interface Day {
  /** `YYYY-MM-DD`. */
  day: string;
  start: Date;
}

/**
 * The last `count` days in a time zone, oldest first, today last. Worked out here because
 * PostgreSQL's names for time zones are not quite a browser's, and differ between installations.
 */
export function lastDays(count: number, timeZone: string, now: Date): Day[] {
  const dayOf = dayIn(timeZone);
  const days: Day[] = [];
  let time = Math.floor(now.getTime() / QUARTER_MS) * QUARTER_MS;
  while (days.length < count) {
    const day = dayOf(time);
    // Long strides first: every day but today has most of 24 hours to go back through.
    for (const stride of [DAY_MS / 4, DAY_MS / 24, QUARTER_MS]) {
      while (dayOf(time - stride) === day) time -= stride;
    }
    days.unshift({ day, start: new Date(time) });
    time -= QUARTER_MS;
  }
  return days;
}

function dayIn(timeZone: string): (time: number) => string {
  try {
    // Swedish writes a date as ISO 8601 does.
    const format = new Intl.DateTimeFormat("sv", { timeZone });
    return (time) => format.format(time);
  } catch {
    throw invalidField("/time_zone", "is not an IANA time zone, such as Europe/Paris");
  }
}
