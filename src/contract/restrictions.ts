import Type from "typebox";
import { RuleKey } from "./grants.js";
import { NextCursor, OneOf, Strict, Time } from "./primitives.js";

const Tightened = OneOf(["ask", "deny"], "What the covered calls get, whatever is granted.");

export const RestrictionParams = Strict({
  key: RuleKey("A tool's name, `family:<area>`, or `*` for every tool."),
});

export const RestrictionRequest = Strict(
  { decision: Tightened },
  { title: "RestrictionRequest", examples: [{ decision: "deny" }] },
);
export type RestrictionRequest = Type.Static<typeof RestrictionRequest>;

export const Restriction = Type.Object(
  {
    key: Type.String({ description: "A tool's name, `family:<area>`, or `*`." }),
    decision: Tightened,
    inherited: Type.Boolean({ description: "Set by the operator: the workspace cannot lift it." }),
    created_at: Time(),
    created_by: Type.String({ description: "The user, or else the key, that set it." }),
  },
  { title: "Restriction", description: "Tightens a tool, a family or everything." },
);
export type Restriction = Type.Static<typeof Restriction>;

export const RestrictionList = Type.Object(
  { restrictions: Type.Array(Restriction), next_cursor: NextCursor },
  { title: "RestrictionList", description: "The operator's restrictions, then the workspace's." },
);
export type RestrictionList = Type.Static<typeof RestrictionList>;
