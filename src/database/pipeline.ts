import type { Pool, PoolClient, QueryResult, QueryResultRow } from "pg";

export type Query = <Row extends QueryResultRow>(
  text: string,
  values: unknown[],
) => Promise<QueryResult<Row>>;

interface Line {
  client: Promise<PoolClient>;
  underWay: number;
  failed: boolean;
}

/**
 * Sends statements that overlap down one connection, each without waiting for the one before.
 * The database then never waits for its next, and finishes them in order instead of all late.
 */
export function pipelined(pool: Pool): Query {
  let open: Line | undefined;

  return async (text, values) => {
    // A failure may have been the connection's, so later statements get a new one.
    if (!open || open.failed || open.underWay === 0) {
      open = { client: pool.connect(), underWay: 0, failed: false };
    }
    const line = open;
    let client: PoolClient | undefined;
    line.underWay += 1;
    try {
      client = await line.client;
      return await client.query(text, values);
    } catch (error) {
      line.failed = true;
      throw error;
    } finally {
      if (--line.underWay === 0) client?.release(line.failed);
    }
  };
}
