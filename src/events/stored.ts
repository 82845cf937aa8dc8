import type { Event, EventType } from "../contract/events.js";
import type { JsonObject } from "../contract/primitives.js";
import type { Event as EventRow } from "../database/generated/client.js";

export interface StoredEvent extends Event {
  /** For a call's event, the user that the call was made for. It decides who may see it. */
  user: string | null;
}

export const CALL_EVENTS: EventType[] = ["call.pending", "call.resolved"];

export const readEvent = (row: EventRow): StoredEvent => ({
  id: Number(row.id),
  type: row.type as EventType,
  at: row.at.toISOString(),
  workspace: row.workspace,
  actor: row.actor,
  data: JSON.parse(row.data) as JsonObject,
  user: row.user,
});

export const presentEvent = ({ user: _, ...event }: StoredEvent): Event => event;
