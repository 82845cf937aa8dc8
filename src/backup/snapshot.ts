/** All that a database held at one instant, whether it is read from there or from a file. */
export interface Snapshot {
  /** The names of the migrations that gave the rows their shape. */
  migrations: string[];
  /** A table comes after those that it refers to. They can be read only once. */
  chunks: AsyncIterable<Chunk>;
}

export interface Chunk {
  table: string;
  count: number;
  /** A JSON array. It is never parsed here, so that no number or text can change on the way. */
  rows: string;
}
