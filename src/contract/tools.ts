import Type from "typebox";
import { AnyObject, Nullable, OneOf, Strict } from "./primitives.js";

const Flag = (description: string) => Type.Boolean({ description });

const toolFields = {
  name: Type.String({ description: "Names the tool in calls, grants and restrictions." }),
  area: Type.String({ description: "Groups the tool. Its family's key is `family:<area>`." }),
  action_label: Type.String({ description: "Imperative, for a switch or a card's title." }),
  running_label: Type.String({ description: "Shown while the tool runs." }),
  label: Type.String({ description: "Shown once the tool has run." }),
  description: Type.String({ description: "The whole account of the tool." }),
  write: Flag("Every call changes the workspace."),
  conditional_write: Flag("Some calls change the workspace. No family grant covers them."),
  destructive: Flag("Every call removes something, so every call asks."),
  grantable: Flag("A grant can let it run unasked. False for reads and destructive tools."),
  tier: OneOf(["builtin", "extended"], "An extended tool is found through another."),
  parent: Nullable(Type.String(), "The built-in that leads to an extended tool."),
  conditional_destructive: Flag("Some calls remove something, and ask whatever is granted."),
  questions: Flag("The tool puts questions to a person."),
  granted: Flag("A live standing grant covers the tool."),
  granted_by: Nullable(Type.String(), "That grant's key: the tool's name before its family."),
  restricted_by: Nullable(Type.String(), "The key of the restriction that holds."),
  decision: OneOf(
    ["allow", "ask", "deny"],
    "What a valid call gets from the standing settings. For a conditional write, one that writes.",
  ),
};

export const ListedTool = Type.Object(toolFields, {
  title: "ToolReadSchema",
  description: "A tool of the catalogue, joined with the workspace's settings.",
  examples: [
    {
      name: "add_column",
      area: "tables",
      action_label: "Add a column",
      running_label: "Adding a column",
      label: "Added a column",
      description: "Adds an empty column to a table.",
      write: true,
      conditional_write: false,
      destructive: false,
      grantable: true,
      tier: "builtin",
      parent: null,
      conditional_destructive: false,
      questions: false,
      granted: true,
      granted_by: "family:tables",
      restricted_by: null,
      decision: "allow",
    },
  ],
});
export type ListedTool = Type.Static<typeof ListedTool>;

export const ToolList = Type.Object(
  { tools: Type.Array(ListedTool) },
  { title: "ToolListResponseSchema", description: "The tools, in catalogue order." },
);
export type ToolList = Type.Static<typeof ToolList>;

export const ToolDetail = Type.Object(
  {
    ...toolFields,
    input_schema: AnyObject("The JSON Schema that a call's input must satisfy."),
    write_when: Nullable(Type.String(), "CEL over `input`: when a call writes."),
    destructive_when: Nullable(Type.String(), "CEL over `input`: when a call is destructive."),
    secret_inputs: Type.Array(Type.String(), { description: "The arguments that are masked." }),
    revision: Nullable(Type.String(), "Grants on the tool go stale when this changes."),
  },
  { title: "ToolDetail", description: "A tool with its schema and conditions." },
);
export type ToolDetail = Type.Static<typeof ToolDetail>;

export const ToolQuery = Strict({
  area: Type.Optional(Type.String({ description: "Only the tools of this area." })),
  parent: Type.Optional(Type.String({ description: "Only the tools under this built-in." })),
});
export type ToolQuery = Type.Static<typeof ToolQuery>;

export const ToolParams = Strict({ name: Type.String({ description: "The tool's name." }) });
