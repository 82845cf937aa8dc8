// A long history for one workspace, written straight into the database.

/** Values that only 200 calls have, however many there are: a filter on one must still be quick. */
export const rare = {
  status: "released",
  thread_id: "rare_thread",
  tool: "rare_tool",
  user: "rare_user",
  effect: "destructive",
  reason: "family_grant",
  resolved_by: "rare_admin",
};

// Over 30 days, one call in ten was approved, one in fifty denied, and one in twenty made in the
// same thread. Ids begin with their time.
const CALLS = `
  INSERT INTO calls (id, workspace, thread_id, tool_call_id, tool, "user", input, kind,
    effect, status, reason, ask_reason, resolution, resolved_by, resolved_at, created_at)
  SELECT (lpad(to_hex((date_part('epoch', at) * 1000)::bigint), 12, '0') || '70008000'
      || lpad(to_hex(n), 12, '0'))::uuid,
    $1, coalesce(rare.thread_id, CASE WHEN n % 20 = 7 THEN 'long_thread' END, 'thread_' || n / 20), n,
    coalesce(rare.tool, ($2::text[])[n % cardinality($2) + 1]),
    coalesce(rare."user", 'user_' || n % 97), '{"text":"' || repeat('word ', 38) || '"}',
    'approval', coalesce(rare.effect, CASE WHEN reads THEN 'read' ELSE 'write' END),
    coalesce(rare.status, CASE WHEN denied THEN 'denied' ELSE 'succeeded' END),
    coalesce(rare.reason, CASE WHEN denied THEN 'restricted' WHEN asked THEN 'approved'
      WHEN reads THEN 'read' ELSE 'tool_grant' END),
    CASE WHEN asked THEN 'no_grant' END, CASE WHEN asked THEN '{"action":"approve"}' END,
    coalesce(rare.resolved_by, CASE WHEN asked THEN 'user_0' END), CASE WHEN asked THEN at END, at
  FROM generate_series(1, $3::int) n
    CROSS JOIN LATERAL (SELECT n % 10 = 0 AS asked, n % 50 = 1 AS denied, n % 10 > 5 AS reads,
      now() - interval '30 days' * (1 - n::float8 / $3) AS at) made
    LEFT JOIN json_populate_record(NULL::calls, $4) rare ON n % ($3 / 200) = 0`;

const EVENTS = `
  WITH made AS (
    INSERT INTO events (id, workspace, type, at, actor, "user", data)
    SELECT row_number() OVER (), workspace, 'call.resolved', created_at, resolved_by, "user",
      json_build_object('id', id, 'thread_id', thread_id, 'tool', tool, 'status', 'approved')
    FROM calls WHERE ask_reason IS NOT NULL
    RETURNING id)
  UPDATE instance SET last_event = (SELECT max(id) FROM made)`;

const INDEXES = `
  SELECT indexname, indexdef FROM pg_indexes
  WHERE tablename = 'calls' AND indexname <> 'calls_pkey'`;

export async function storeHistory(pool, workspace, catalog, calls) {
  // Building the indexes afterwards is several times quicker.
  const { rows: indexes } = await pool.query(INDEXES);
  for (const { indexname } of indexes) await pool.query(`DROP INDEX ${indexname}`);
  const tools = catalog.tools.slice(0, 41).map(({ name }) => name);
  await pool.query(CALLS, [workspace.id, tools, calls, rare]);
  await pool.query(EVENTS);
  for (const { indexdef } of indexes) await pool.query(indexdef);
}
