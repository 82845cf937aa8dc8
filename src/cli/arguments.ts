import { InvalidArgumentError } from "commander";
import { parseObject } from "../client/encode.js";

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

export function jsonObject(text: string): Record<string, unknown> {
  const value = parseObject(text);
  if (value) return value;
  throw new InvalidArgumentError(`It must be a JSON object, such as '{"table_id": "tbl_1"}'.`);
}

export function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number above 0.");
}

export const futureTime = (text: string) => time(text, 1);

export const pastTime = (text: string) => time(text, -1);

function time(text: string, direction: 1 | -1): string {
  const [, amount, unit = ""] = /^(\d{1,6})([smhd])$/.exec(text) ?? [];
  const seconds = UNIT_SECONDS[unit];
  if (seconds)
    return new Date(Date.now() + direction * Number(amount) * seconds * 1000).toISOString();
  if (/^\d{4}-.+T.+(Z|[+-]\d\d:\d\d)$/i.test(text)) return text;
  throw new InvalidArgumentError(
    "It must be a span such as 30m, 12h or 7d, or a time with its zone, such as 2030-01-31T09:00:00Z.",
  );
}

/** Gathers the values of an option that repeats. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
