import Type from "typebox";
import { Strict, Time } from "./primitives.js";

export const ActivityQuery = Strict({
  days: Type.Optional(
    Type.Integer({ minimum: 1, maximum: 90, default: 30, description: "How far to look back." }),
  ),
  time_zone: Type.Optional(
    Type.String({
      maxLength: 64,
      default: "UTC",
      description: "The IANA time zone in which days begin.",
    }),
  ),
});
export type ActivityQuery = Type.Static<typeof ActivityQuery>;

export const Activity = Type.Object(
  {
    days: Type.Array(
      Type.Object({
        day: Type.String({ format: "date" }),
        allowed: Type.Integer({ description: "Released without asking." }),
        asked: Type.Integer({ description: "Put to a person, however it ended." }),
        denied: Type.Integer({ description: "Denied without asking." }),
      }),
      { description: "The calls made on each day, oldest first, empty days included." },
    ),
    often_approved: Type.Array(
      Type.Object({
        tool: Type.String(),
        approved: Type.Integer(),
        declined: Type.Integer(),
        last_approved_at: Time(),
      }),
      { description: "Grantable tools that people keep approving, most approved first." },
    ),
  },
  { title: "Activity", description: "Counts of the calls that the credential may see." },
);
export type Activity = Type.Static<typeof Activity>;

export const PendingCount = Type.Object(
  { pending: Type.Integer() },
  { title: "PendingCount", description: "How many visible calls wait for a person now." },
);
export type PendingCount = Type.Static<typeof PendingCount>;
