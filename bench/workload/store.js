// Writes settings straight into the database: through the API, 200,000 grants would take minutes.
import { hashSecret } from "../../dist/access/identity.js";

const CHUNK = 20_000;

export async function storeWorkspaces(pool, { catalog, workspaces }) {
  const made = { created_at: new Date(), created_by: "benchmark" };

  const keys = workspaces.map(({ id, key }) => {
    const fields = { workspace: id, hash: hashSecret(key), name: "runtime", role: "runtime" };
    return { id: crypto.randomUUID(), ...fields, session: false, ...made };
  });
  const grants = workspaces.flatMap(({ id, grants: own }) =>
    own.map((grant, index) => {
      const fingerprint = catalog.byName.get(grant.key)?.fingerprint;
      const fields = { workspace: id, identity: String(index), fingerprint };
      return { id: crypto.randomUUID(), ...fields, ...grant, ...made };
    }),
  );
  const restrictions = workspaces.flatMap(({ id, restrictions: own }) =>
    Object.entries(own).map(([key, decision]) => ({ workspace: id, key, decision, ...made })),
  );

  for (const [table, rows] of Object.entries({ keys, grants, restrictions })) {
    for (let start = 0; start < rows.length; start += CHUNK) {
      await pool.query(
        `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`,
        [JSON.stringify(rows.slice(start, start + CHUNK))],
      );
    }
  }
}
