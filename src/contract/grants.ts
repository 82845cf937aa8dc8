import Type from "typebox";
import {
  AnyObject,
  Id,
  NextCursor,
  NO_CONTROL_CHARACTER,
  Nullable,
  OneOf,
  pageQuery,
  Strict,
  Time,
} from "./primitives.js";

/** Longer than an id, since it may hold an area's name. */
export const RuleKey = (description: string) =>
  Type.String({ minLength: 1, maxLength: 512, pattern: NO_CONTROL_CHARACTER, description });

const GrantKey = RuleKey("A tool's name, or `family:<area>`.");

export const GrantRequest = Strict(
  {
    key: GrantKey,
    expires_at: Type.Optional(Time("Matches only before this instant.")),
    thread_id: Type.Optional(Id("Matches only this thread. Expires after 30 days by default.")),
    user: Type.Optional(Id("Matches only calls made for this user.")),
    where: Type.Optional(AnyObject("Matches only calls whose arguments equal these values.")),
  },
  { title: "GrantRequest", examples: [{ key: "family:tables" }] },
);
export type GrantRequest = Type.Static<typeof GrantRequest>;

export const Grant = Type.Object(
  {
    id: Type.String(),
    key: Type.String({ description: "A tool's name, or `family:<area>`." }),
    expires_at: Nullable(Time(), "When it stops matching."),
    thread_id: Nullable(Type.String(), "The only thread that it matches."),
    user: Nullable(Type.String(), "The only user that it matches."),
    where: Nullable(AnyObject(), "The argument values that a call must have."),
    status: OneOf(
      ["live", "stale", "expired"],
      "Only a live grant allows anything. Stale: the tool is not what was granted.",
    ),
    created_at: Time(),
    created_by: Type.String({ description: "The user, or else the key, that made it." }),
  },
  { title: "Grant", description: "Leave for a tool or a family to run without asking." },
);
export type Grant = Type.Static<typeof Grant>;

export const GrantList = Type.Object(
  { grants: Type.Array(Grant), next_cursor: NextCursor },
  { title: "GrantList", description: "Grants, oldest first." },
);
export type GrantList = Type.Static<typeof GrantList>;

export const GrantQuery = Strict({
  key: Type.Optional(GrantKey),
  standing: Type.Optional(
    Type.Boolean({ description: "Only the grants without (or with) a thread, user or `where`." }),
  ),
  ...pageQuery,
});
export type GrantQuery = Type.Static<typeof GrantQuery>;

export const GrantKeyQuery = Strict({ key: GrantKey });
