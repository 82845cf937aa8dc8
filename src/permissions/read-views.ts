import { EVERY_WORKSPACE } from "../contract/names.js";
import { fromJsonText } from "../database/json-text.js";
import type { Database } from "../database/open.js";
import { noRules, type Rules, type Tightened } from "../policy/rules.js";

export interface View extends Rules {
  /** It holds every change up to this event. */
  version: number;
  /** New whenever the rules change, so that what was derived from them can tell. */
  state: symbol;
}

type Text = string | null;

interface Snapshot {
  last_event: string;
  grants: [string, string, Text, Text, Text, Text, number | null][] | null;
  restrictions: [workspace: string, key: string, decision: Tightened][] | null;
}

/** One statement, so that the rules and the event id come from the same instant. */
const SNAPSHOT = `
  SELECT last_event,
    (SELECT json_agg(json_build_array(workspace, key, thread_id, "user", "where", fingerprint,
       extract(epoch FROM expires_at) * 1000))
     FROM grants WHERE workspace = ANY($1) AND (expires_at IS NULL OR expires_at > now())) AS grants,
    (SELECT json_agg(json_build_array(workspace, key, decision))
     FROM restrictions WHERE workspace = ANY($1 || '${EVERY_WORKSPACE}'::text)) AS restrictions
  FROM instance`;

export async function readViews({ pool }: Database, workspaces: string[]) {
  const views = new Map<string, View>();
  if (workspaces.length === 0) return views;
  const { rows } = await pool.query<Snapshot>(SNAPSHOT, [workspaces]);
  const [{ last_event, grants, restrictions }] = rows as [Snapshot];

  for (const workspace of workspaces) {
    views.set(workspace, { ...noRules(), version: Number(last_event), state: Symbol() });
  }
  for (const [workspace, key, thread_id, user, where, fingerprint, expires_at] of grants ?? []) {
    const grant = { key, thread_id, user, fingerprint, expires_at };
    views.get(workspace)?.grants.put({ ...grant, where: fromJsonText(where) });
  }
  for (const [workspace, key, decision] of restrictions ?? []) {
    if (workspace !== EVERY_WORKSPACE) views.get(workspace)?.restrictions.set(key, decision);
    else for (const view of views.values()) view.inherited.set(key, decision);
  }
  return views;
}
