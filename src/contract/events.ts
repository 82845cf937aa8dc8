import Type from "typebox";
import { AnyObject, OneOf, pageQuery, Strict, Time } from "./primitives.js";

export const eventTypes = [
  "grant.created",
  "grant.revoked",
  "restriction.set",
  "restriction.removed",
  "key.created",
  "key.revoked",
  "call.pending",
  "call.resolved",
] as const;

export const EventType = OneOf(eventTypes, "What happened.");
export type EventType = Type.Static<typeof EventType>;

export const Event = Type.Object(
  {
    id: Type.Integer({ description: "Rises in the order that changes were committed." }),
    type: EventType,
    at: Time(),
    workspace: Type.String({ description: "`*` for a change to the instance." }),
    actor: Type.String({ description: "The user, or else the key, or `system`." }),
    data: AnyObject(
      "The grant, restriction or key. For a call: its `id`, `thread_id`, `tool_call_id`, `tool`, `user`, `status` and `url`.",
    ),
  },
  { title: "Event", description: "One change, written in that change's transaction." },
);
export type Event = Type.Static<typeof Event>;

export const EVENT_ID = "^\\d{1,15}$";

const EventId = (description: string) => Type.String({ pattern: EVENT_ID, description });

export const EventQuery = Strict({
  after: Type.Optional(EventId("Only events after this id, or after this `next_cursor`.")),
  about: Type.Optional(OneOf(["settings", "calls"], "Only `call.*` events, or only the others.")),
  order: Type.Optional(OneOf(["oldest", "newest"], "Which come first. `oldest` by default.")),
  limit: pageQuery.limit,
  cursor: Type.Optional(EventId("The `next_cursor` of the page before.")),
});
export type EventQuery = Type.Static<typeof EventQuery>;

export const EventList = Type.Object(
  {
    events: Type.Array(Event),
    next_cursor: Type.String({
      description: "Where to go on from. Never null: an empty page means that you have caught up.",
    }),
  },
  { title: "EventList", description: "Events, in the order asked for." },
);
export type EventList = Type.Static<typeof EventList>;

export const StreamQuery = Strict({
  after: Type.Optional(
    EventId("Start after this id. `Last-Event-ID` overrides it. With neither, start from now."),
  ),
});
export type StreamQuery = Type.Static<typeof StreamQuery>;
