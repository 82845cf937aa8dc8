import type { Role } from "../contract/access.js";
import { Problem } from "../contract/problem.js";

/** Who a request acts as. */
export interface Principal {
  workspace: string;
  role: Role;
  user: string | null;
  /** It holds an instance key. */
  instance: boolean;
  /** How the ledger and the event log name it: the user, or else the key. */
  actor: string;
  /** The id of its key, if that key was made from a sign-in link. */
  session?: string | undefined;
}

/** A principal whose request is held open, during which it can leave or lose its credential. */
export interface Caller {
  principal: Principal;
  /** Throws unless the credential still holds and this replica is current. */
  recheck: () => unknown;
  gone: () => boolean;
  onGone: (listener: () => void) => void;
  /** Throws a 503 if too many requests wait already. Absent where the caller is no request. */
  makeRoomToWait?: () => void;
}

/** Names what the service does by itself, such as letting a call expire. */
export const SYSTEM = "system";

export const isInstanceAdmin = ({ instance, role }: Principal): boolean =>
  instance && role === "admin";

/** The only user whose calls this principal may see, or undefined if it may see them all. */
export function onlyUser({ role, user }: Principal): string | undefined {
  return role === "member" || role === "runtime" ? (user ?? undefined) : undefined;
}

/** The user that a check or a submit is for. A credential with a user cannot speak for another. */
export function actingUser({ user }: Principal, named: string | undefined): string | null {
  if (user !== null && named !== undefined && named !== user) {
    throw new Problem(
      "forbidden",
      `This credential acts for ${user}, and cannot name another user.`,
    );
  }
  return user ?? named ?? null;
}
