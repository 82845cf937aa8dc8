import { LRUCache } from "lru-cache";
import type { Role } from "../contract/access.js";
import { batched } from "../database/batched.js";
import type { Key as KeyRow } from "../database/generated/client.js";
import type { EventLog } from "../events/change.js";
import { type Identify, type Identity, unauthenticated } from "./identity.js";

/**
 * Knows API keys from memory. Unknown ones are looked up together, one statement at a time, so
 * that a flood of wrong keys costs the database no more than a trickle does.
 */
export function createKeyCache({ database, feed }: EventLog): Identify {
  const hashById = new Map<string, string>();
  const cache = new LRUCache<string, Identity & { id: string }>({
    max: 50_000,
    dispose: ({ id }) => hashById.delete(id),
  });
  let revocations = 0;

  feed.subscribe({
    event({ type, data }) {
      if (type !== "key.revoked") return;
      revocations += 1;
      cache.delete(hashById.get(data.id as string) ?? "");
    },
    reset() {
      revocations += 1;
      cache.clear();
    },
  });

  const load = batched(async (hashes: string[]) => {
    const before = revocations;
    const { rows } = await database.pool.query<KeyRow>("SELECT * FROM keys WHERE hash = ANY($1)", [
      hashes,
    ]);
    const found = new Map(rows.map((row) => [row.hash, { id: row.id, ...identityOf(row) }]));
    // A revocation that overtook this read has been heard already, and would never evict the key.
    if (revocations === before) {
      for (const [hash, identity] of found) {
        cache.set(hash, identity);
        hashById.set(identity.id, hash);
      }
    }
    return hashes.map((hash) => found.get(hash));
  });

  async function lookUp(hash: string): Promise<Identity> {
    const identity = await load(hash);
    if (!identity) throw unauthenticated("The API key is not known. It may have been revoked.");
    return identity;
  }

  return (_secret, hash) => cache.get(hash) ?? lookUp(hash);
}

const identityOf = (key: KeyRow): Identity => ({
  workspace: key.workspace,
  role: key.role as Role,
  user: key.user,
  name: `${key.name} (key ${key.id})`,
  expiresAt: key.expires_at?.getTime() ?? Infinity,
  session: key.session ? key.id : undefined,
});
