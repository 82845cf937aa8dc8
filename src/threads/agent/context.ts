import type { ModelMessage } from "ai";
import { clip } from "../clip.js";

/** A prompt, or a reply with its tools' results. Providers refuse a call without its result. */
export type Turn = ModelMessage[];

/** In characters: some 80,000 tokens of code, which leaves a 128,000-token model room to reply. */
export const CONTEXT_LENGTH = 240_000;

const GAP: Turn = [{ role: "user", content: "[Earlier messages are left out here.]" }];

export const lengthOf = (turn: Turn): number => JSON.stringify(turn).length;

const isPrompt = (turn: Turn) => turn[0]?.role === "user";

/**
 * The conversation within about `length` characters. The first prompt, the latest prompt and the
 * latest turn always stay, shortened if they must be. The rest of the room goes to the newest turns.
 */
export function fitContext(turns: Turn[], length: number): ModelMessage[] {
  if (turns.reduce((sum, turn) => sum + lengthOf(turn), 0) <= length) return turns.flat();

  const kept = new Map<number, Turn>();
  let room = length;
  for (const index of new Set([0, turns.findLastIndex(isPrompt), turns.length - 1])) {
    const turn = shorten(turns[index] ?? [], length / 3);
    kept.set(index, turn);
    room -= lengthOf(turn);
  }
  for (const [index, turn] of [...turns.entries()].reverse()) {
    if (kept.has(index)) continue;
    room -= lengthOf(turn);
    if (room < 0) break;
    kept.set(index, turn);
  }
  return turns.flatMap((_, index) => kept.get(index) ?? (kept.has(index - 1) ? GAP : []));
}

export const withoutReasoning = (turn: Turn): Turn =>
  turn.map((message) =>
    message.role === "assistant" && typeof message.content !== "string"
      ? { ...message, content: message.content.filter(({ type }) => type !== "reasoning") }
      : message,
  );

/** Below this a string may be an id or a name, which must stay whole. */
const SHORTEST_CLIP = 200;

/** Clips the turn's longest strings until it fits, or nothing is left to clip. */
function shorten(turn: Turn, length: number): Turn {
  let shortened = turn;
  for (let each = length; each >= SHORTEST_CLIP && lengthOf(shortened) > length; each *= 0.75) {
    shortened = JSON.parse(JSON.stringify(turn, clipStrings(each))) as Turn;
  }
  return shortened;
}

/** Reasoning is signed by its provider, which refuses it once changed. */
const clipStrings = (length: number) =>
  function (this: { type?: unknown }, key: string, value: unknown) {
    const signed = this.type === "reasoning" || /signature|redacted/i.test(key);
    return typeof value === "string" && !signed ? clip(value, length) : value;
  };
