import type { Catalog } from "../catalog/tool.js";
import type { SubmitRequest } from "../contract/calls.js";
import { MASK } from "../contract/names.js";
import type { JsonObject } from "../contract/primitives.js";

/** Shorter secrets would match ordinary words of a summary, or ordinary parts of words. */
const SHORTEST_QUOTED = 3;
const SHORTEST_INSIDE_A_WORD = 6;

/** A secret of more parts would take too long to search for, so the whole summary is masked. */
const MOST_PARTS = 100;

/** Marks a quote until all are found, so that no part of a secret matches inside a mask. */
const STAND_IN = "\uffff";

export type Mask = (request: SubmitRequest) => {
  input: JsonObject;
  summary: string | undefined;
  /** Whether the input had a secret argument. */
  masked: boolean;
};

/** Hides a call's secret arguments, also where the assistant's summary quotes them. */
export function createMask({ tools, byName }: Catalog): Mask {
  // A call to an unknown tool is stored too, and may be a mistyped call to any of the others.
  const everySecret = [...new Set(tools.flatMap((tool) => tool.secret_inputs))];

  return ({ tool, input = {}, summary }) => {
    const secrets = byName.get(tool)?.secret_inputs ?? everySecret;
    let masked = false;
    for (const name of secrets) {
      if (!Object.hasOwn(input, name)) continue;
      summary &&= withoutQuotes(summary, input[name]);
      input = { ...input, [name]: MASK };
      masked = true;
    }
    return { input, summary, masked };
  };
}

function withoutQuotes(summary: string, secret: unknown): string {
  const texts = new Set(textsIn(secret));
  if (texts.size > MOST_PARTS) return MASK;
  return [...texts]
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, text) => rest.replaceAll(quotesOf(text), STAND_IN), summary)
    .replaceAll(STAND_IN, MASK);
}

function quotesOf(text: string): string | RegExp {
  if (text.length >= SHORTEST_INSIDE_A_WORD) return text;
  const literal = text.replace(/\W/g, "\\$&");
  return new RegExp(`(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])`, "g");
}

function textsIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(textsIn);
  const quotable = typeof value === "string" || typeof value === "number";
  return quotable && String(value).length >= SHORTEST_QUOTED ? [String(value)] : [];
}
