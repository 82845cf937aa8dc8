import type { NewKey, SignInLink, SignInLinkRequest } from "../contract/access.js";
import { Problem } from "../contract/problem.js";
import type { EventLog } from "../events/change.js";
import { hashSecret, newSecret, unauthenticated } from "./identity.js";
import { requireUserOfMember, removeKeys, storeKey } from "./keys.js";
import type { Principal } from "./principal.js";

const LINK_MS = 10 * 60_000;
const SESSION_MS = 12 * 3_600_000;

export function createSignInLink(
  log: EventLog,
  { workspace, actor }: Principal,
  { role, user }: SignInLinkRequest,
  publicUrl: string | null,
): Promise<SignInLink> {
  requireUserOfMember(role, user ?? null);
  const token = newSecret("");
  return log.change(async ({ tx, now }) => {
    const expires_at = new Date(now.getTime() + LINK_MS);
    await tx.signInLink.deleteMany({ where: { expires_at: { lte: now } } });
    await tx.signInLink.create({
      data: { hash: hashSecret(token), workspace, role, user, expires_at, created_by: actor },
    });
    // A fragment stays in the browser, out of every proxy's log.
    return {
      url: `${publicUrl ?? ""}/sign-in#token=${token}`,
      expires_at: expires_at.toISOString(),
    };
  });
}

/** Trades a link's token for a key. */
export async function signIn(log: EventLog, token: string): Promise<NewKey> {
  const where = { hash: hashSecret(token) };
  // Anyone can call this, so only a real token gets to take the event log's lock.
  const link = await log.database.prisma.signInLink.findUnique({ where });
  if (!link) throw spent();
  return log.change(async (change) => {
    const { count } = await change.tx.signInLink.deleteMany({
      where: { ...where, expires_at: { gt: change.now } },
    });
    if (count === 0) throw spent();
    const { workspace, role, user, created_by } = link;
    const expires_at = new Date(change.now.getTime() + SESSION_MS);
    const name = "Browser sign-in";
    return storeKey(change, { workspace, name, role, user, expires_at, session: true, created_by });
  });
}

const spent = () =>
  unauthenticated("This sign-in link has been used or has expired. Get a new one.");

export async function signOut(log: EventLog, principal: Principal): Promise<void> {
  if (principal.session === undefined) {
    throw new Problem("forbidden", "Only a key from a sign-in link can revoke itself.");
  }
  const id = principal.session;
  // Of two sign-outs at once, the second finds nothing to remove, and is done too.
  await log.changeEverywhere((change) => removeKeys(change, principal, { id }));
}
