import type { Tool } from "../catalog/tool.js";
import { fromJsonText } from "../database/json-text.js";

/** What a call keeps of its tool, so that the ledger still reads right once the tool has changed. */
export type Card = Pick<Tool, "area" | "action_label" | "running_label" | "label" | "fingerprint">;

export interface Cards {
  textOf: (tool: Tool) => string;
  read: (text: string | null) => Card | null;
}

/** Turns cards into their stored text and back, once for each tool of the catalogue. */
export function createCards(): Cards {
  const texts = new Map<Tool, string>();
  const cards = new Map<string | null, Card>();

  function write(tool: Tool): string {
    const { area, action_label, running_label, label, fingerprint } = tool;
    const card = { area, action_label, running_label, label, fingerprint };
    const text = JSON.stringify(card);
    texts.set(tool, text);
    cards.set(text, card);
    return text;
  }

  return {
    textOf: (tool) => texts.get(tool) ?? write(tool),
    read: (text) => cards.get(text) ?? fromJsonText(text),
  };
}
