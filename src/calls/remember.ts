import { restrictionOn, type Rules } from "../policy/rules.js";
import type { Ledger } from "./ledger.js";
import type { CallRow } from "./row.js";

/** Why no grant could allow calls like this one, or undefined if one could. */
export function whyNotRemember(
  { catalog, cards }: Ledger,
  rules: Rules,
  call: CallRow,
): string | undefined {
  const tool = catalog.byName.get(call.tool);
  if (!tool || tool.fingerprint !== cards.read(call.card)?.fingerprint) {
    return "the tool has changed since this card was opened";
  }
  if (call.effect === "destructive") return "a destructive call always asks";
  if (!tool.grantable || call.ask_reason === "not_grantable") return "the tool is not grantable";
  const restriction = restrictionOn(tool, rules);
  if (restriction) return `the restriction on ${restriction.key} beats every grant`;
  // Its card showed a read, and a grant would also allow the tool's writes.
  if (call.effect === "read") return "this call only reads, and needs no grant";
  return undefined;
}
