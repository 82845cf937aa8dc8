import type { Catalog } from "../catalog/tool.js";
import type { SubmitRequest } from "../contract/calls.js";
import { MASK } from "../contract/names.js";
import type { JsonObject } from "../contract/primitives.js";

/** A shorter secret would match ordinary words of a summary. */
const SHORTEST_QUOTED = 6;

export type Mask = (request: SubmitRequest) => { input: JsonObject; summary: string | undefined };

/** Hides a call's secret arguments, also where the assistant's summary quotes them. */
export function createMask({ tools, byName }: Catalog): Mask {
  // A call to an unknown tool is stored too, and may be a mistyped call to any of the others.
  const everySecret = [...new Set(tools.flatMap((tool) => tool.secret_inputs))];

  return ({ tool, input = {}, summary }) => {
    const secrets = byName.get(tool)?.secret_inputs ?? everySecret;
    for (const name of secrets) {
      if (!Object.hasOwn(input, name)) continue;
      for (const text of textsIn(input[name])) summary = summary?.replaceAll(text, MASK);
      input = { ...input, [name]: MASK };
    }
    return { input, summary };
  };
}

function textsIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(textsIn);
  return String(value).length >= SHORTEST_QUOTED ? [String(value)] : [];
}
