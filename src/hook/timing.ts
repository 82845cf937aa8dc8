/** For standard input and Assent's first answer together, however long a card may wait. */
export const FIRST_ANSWER_SECONDS = 8;

/** For cancelling the card, once the hook has given up. */
export const CLEANUP_SECONDS = 3;

const SPARE_SECONDS = 4;

/** The `timeout` for Claude Code's settings, which a hook with this `--wait` never reaches. */
export function timeoutFor(wait: number): number {
  return Math.ceil(wait) + FIRST_ANSWER_SECONDS + CLEANUP_SECONDS + SPARE_SECONDS;
}
