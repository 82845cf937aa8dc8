import type { Grant } from "../../client/index.js";
import { formatMoment } from "../text/format.js";
import { EVERY_TOOL, FAMILY_PREFIX, type Rules } from "./rules.js";

/** A grant's or a restriction's key, in the words of the page. */
export function keyLabel(key: string, rules: Rules | undefined): string {
  if (key === EVERY_TOOL) return "everything";
  if (key.startsWith(FAMILY_PREFIX)) return `the ${key.slice(FAMILY_PREFIX.length)} area`;
  return `“${rules?.tools.get(key)?.action_label ?? key}”`;
}

export function limitsOf({ thread_id, user, where, expires_at }: Partial<Grant>): string[] {
  return [
    thread_id && `in conversation ${thread_id}`,
    user && `for ${user}`,
    ...Object.entries(where ?? {}).map(
      ([name, value]) => `when ${name} is ${JSON.stringify(value)}`,
    ),
    expires_at && `until ${formatMoment(expires_at)}`,
  ].filter((limit) => typeof limit === "string");
}
