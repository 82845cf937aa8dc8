import { visible, visibleLines } from "../text.js";

export function printJson(value: unknown): void {
  console.log(visibleLines(JSON.stringify(value, null, 2)).join("\n"));
}

export const jsonLine = (value: unknown) => visible(JSON.stringify(value));

/** To the second, in this machine's time zone. */
export function localTime(time: string | null): string | null {
  if (time === null) return null;
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}
