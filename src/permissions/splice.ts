export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Sending a piece has a cost of its own, so a shorter run is copied rather than shared. */
const SHORTEST_SHARED = 4096;

export interface Spliced {
  pieces: Buffer[];
  /** How much of the pieces is not shared with the original. */
  ownBytes: number;
}

/** The original with these ranges replaced, in order, as pieces that mostly point into it. */
export function splice(original: Buffer, edits: Edit[]): Spliced {
  const spliced: Spliced = { pieces: [], ownBytes: 0 };
  let copies: Buffer[] = [];

  function joinCopies(): void {
    if (copies.length === 0) return;
    const piece = Buffer.concat(copies);
    spliced.pieces.push(piece);
    spliced.ownBytes += piece.length;
    copies = [];
  }

  function keep(run: Buffer): void {
    if (run.length < SHORTEST_SHARED) return void copies.push(run);
    joinCopies();
    spliced.pieces.push(run);
  }

  let position = 0;
  for (const { start, end, text } of edits) {
    keep(original.subarray(position, start));
    copies.push(Buffer.from(text));
    position = end;
  }
  keep(original.subarray(position));
  joinCopies();
  return spliced;
}
