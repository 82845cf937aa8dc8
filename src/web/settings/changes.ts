import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { Assent, Restriction } from "../../client/index.js";
import { hasStatus, useSession } from "../session/session.js";
import type { Setting } from "./rules.js";

/** `on` and `off` move a switch. `ask` and `deny` restrict, `lift` undoes that, and `resume` a pause. */
export type Change = "on" | "off" | "revoke" | "lift" | "resume" | Restriction["decision"];

/** A change is pending until the page shows what the server now holds, refused or not. */
export function useSettingsChange<T>(change: (assent: Assent, value: T) => Promise<unknown>) {
  const { assent } = useSession();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (value: T) => change(assent, value),
    onSettled: () => queries.invalidateQueries({ queryKey: ["settings"] }),
    // One at a time, so that quick presses land in the order that they were made.
    scope: { id: "settings" },
  });
}

/** Where a change takes two requests, a failure between them leaves the tool asking. */
export async function applyChange(assent: Assent, setting: Setting, change: Change): Promise<void> {
  const { key, restriction, inGrantedFamily } = setting;
  switch (change) {
    case "on":
      if (!inGrantedFamily) await assent.grants.create({ key });
      if (restriction || inGrantedFamily) await assent.restrictions.lift(key);
      return;
    case "off":
      if (inGrantedFamily) await assent.restrictions.set(key, { decision: "ask" });
      return revokeStanding(assent, key);
    case "revoke":
      return revokeStanding(assent, key);
    case "lift":
      return assent.restrictions.lift(key);
    case "resume":
      return applyChange(assent, setting, await beforePause(assent, key));
    default:
      await assent.restrictions.set(key, { decision: change });
  }
}

/** A pause replaces "ask every time" on the same key. Resuming must not quietly drop that. */
async function beforePause(assent: Assent, key: string): Promise<Change> {
  const { events } = await assent.events.list({ about: "settings", order: "newest", limit: 1000 });
  const last = events.find(
    ({ type, data }) =>
      data.key === key && (type === "restriction.removed" || data.decision === "ask"),
  );
  return last?.type === "restriction.set" ? "ask" : "lift";
}

/** Asks the server for the grant's id: the page may not have heard of the newest one. */
async function revokeStanding(assent: Assent, key: string) {
  const { grants } = await assent.grants.list({ key, standing: true });
  for (const { id } of grants) await revokeGrant(assent, id);
}

export async function revokeGrant(assent: Assent, id: string) {
  await assent.grants.revoke(id).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
  });
}
