import { stringify as canonicalJson } from "safe-stable-stringify";
import { foldCase } from "../catalog/json.js";
import type { JsonObject } from "../contract/primitives.js";

/** A grant, as far as a decision needs it. */
export interface GrantTerms {
  key: string;
  thread_id: string | null;
  user: string | null;
  where: JsonObject | null;
  /** In milliseconds since the epoch. */
  expires_at: number | null;
  /** Of the tool when it was granted. Null for a family. */
  fingerprint: string | null;
}

/** The parts of a call that a grant's limits can name. */
export interface Subject {
  thread_id?: string | null | undefined;
  user?: string | null | undefined;
  input?: JsonObject | null | undefined;
}

/** The grants on one key that limit the same things, by the values that they demand. */
interface Group {
  byThread: boolean;
  byUser: boolean;
  byArguments: string[];
  grants: Map<string, Pick<GrantTerms, "expires_at" | "fingerprint">>;
}

/**
 * A workspace's grants. Every limit but expiry is an equality, so a call matches at most one
 * grant of a group, and finding it takes one look-up however many grants there are.
 */
export class GrantIndex {
  size = 0;
  readonly #groups = new Map<string, Group[]>();

  /** Replaces any grant with the same key, thread, user and `where`. */
  put(grant: GrantTerms): void {
    this.remove(grant);
    const groups = this.#groups.get(grant.key) ?? [];
    let group = groups.find((each) => belongs(grant, each));
    if (!group) {
      group = groupFor(grant);
      this.#groups.set(grant.key, [...groups, group]);
    }
    const { expires_at, fingerprint } = grant;
    group.grants.set(demands(group, subjectOf(grant)), { expires_at, fingerprint });
    this.size += 1;
  }

  remove(grant: GrantTerms): void {
    const groups = this.#groups.get(grant.key) ?? [];
    const group = groups.find((each) => belongs(grant, each));
    if (!group?.grants.delete(demands(group, subjectOf(grant)))) return;
    this.size -= 1;
    if (group.grants.size === 0) groups.splice(groups.indexOf(group), 1);
  }

  /** Whether a grant on `key`, given for this fingerprint and not yet expired, matches the call. */
  matches(key: string, fingerprint: string | null, call: Subject, now: number): boolean {
    const groups = this.#groups.get(key);
    if (!groups) return false;
    return groups.some((group) => {
      const grant = group.grants.get(demands(group, call));
      const live = grant?.fingerprint === fingerprint && now < (grant.expires_at ?? Infinity);
      return live && !hasLookalike(group.byArguments, call.input);
    });
  }

  /** The first instant after `now` at which a standing grant expires. */
  nextStandingExpiry(now: number): number {
    let next = Infinity;
    for (const group of [...this.#groups.values()].flat()) {
      const expiry = group.grants.get(demands(group, {}))?.expires_at ?? Infinity;
      if (expiry > now) next = Math.min(next, expiry);
    }
    return next;
  }
}

/**
 * What a grant of this group would have to demand in order to match the call. No id and no
 * canonical JSON is empty or holds a line feed, so different values never give the same text,
 * and a value that the call lacks equals none.
 */
function demands(group: Group, { thread_id, user, input }: Subject): string {
  let text = "";
  if (group.byThread) text += `${thread_id ?? ""}\n`;
  if (group.byUser) text += `${user ?? ""}\n`;
  for (const name of group.byArguments) {
    text += `${input && Object.hasOwn(input, name) ? canonicalJson(input[name]) : ""}\n`;
  }
  return text;
}

/**
 * Whether the input has a second spelling of a named argument. A tool written in Go or .NET reads
 * names in any case, so it could take `Command` and ignore the `command` that was granted.
 * Deeper down, a second spelling already makes the value unequal.
 */
function hasLookalike(names: string[], input: Subject["input"]): boolean {
  if (names.length === 0) return false;
  const folded = names.map(foldCase);
  return Object.keys(input ?? {}).some(
    (given) => !names.includes(given) && folded.includes(foldCase(given)),
  );
}

const subjectOf = ({ thread_id, user, where }: GrantTerms): Subject => ({
  thread_id,
  user,
  input: where,
});

const groupFor = (grant: GrantTerms): Group => ({
  byThread: grant.thread_id !== null,
  byUser: grant.user !== null,
  byArguments: Object.keys(grant.where ?? {}),
  grants: new Map(),
});

function belongs(grant: GrantTerms, group: Group): boolean {
  const where = grant.where ?? {};
  return (
    group.byThread === (grant.thread_id !== null) &&
    group.byUser === (grant.user !== null) &&
    group.byArguments.length === Object.keys(where).length &&
    group.byArguments.every((name) => Object.hasOwn(where, name))
  );
}
