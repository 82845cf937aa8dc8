import { limits } from "../contract/limits.js";

export const NAME_LENGTH = 128;

const flag = (description: string, otherwise?: boolean) => ({
  type: "boolean",
  description,
  ...(otherwise !== undefined && { default: otherwise }),
});

const text = (description: string) => ({
  type: "string",
  pattern: "\\S",
  patternErrorMessage: "must not be empty",
  description,
});

/** A label is stored with each call, and the database takes no U+0000 or lone surrogate. */
const label = (description: string) => ({
  type: "string",
  pattern: "^(?=\\s*\\S)[^\\u0000\\ud800-\\udfff]+$",
  patternErrorMessage: "must be text that is not empty",
  description,
});

const condition = (description: string) => ({
  ...text(`${description} CEL over \`input\`. If it cannot be evaluated, it counts as true.`),
  type: ["string", "null"],
});

const fields = {
  name: {
    type: "string",
    pattern: `^[A-Za-z0-9_.-]{1,${NAME_LENGTH}}$`,
    patternErrorMessage: `must be 1 to ${NAME_LENGTH} letters, digits, "_", "." or "-"`,
    description: "Names the tool in calls, grants and restrictions. Unique, and case matters.",
  },
  area: {
    type: "string",
    maxLength: limits.idLength,
    pattern: "^(?=.*\\S)[^\\u0000-\\u001f\\u007f-\\u009f\\u2028\\u2029\\ud800-\\udfff]+$",
    patternErrorMessage: "must be one line of text, with no control character",
    description: "Groups the tool. `family:<area>` grants or restricts the group.",
  },
  action_label: label('Imperative, for a switch or the title of a card: "Add a column".'),
  running_label: label('Shown while the tool runs: "Adding a column".'),
  label: label('Shown once the tool has run: "Added a column".'),
  description: text("The whole account of the tool."),
  write: flag("Every call changes the workspace."),
  conditional_write: flag("Some calls change the workspace. No family grant covers them.", false),
  write_when: condition("Which calls of a conditional write change something; all, if left out."),
  destructive: flag("Every call removes something, so every call asks.", false),
  destructive_when: condition("Which calls remove something, and ask whatever is granted."),
  grantable: flag("A grant can let it run unasked. No effect on reads or destructive tools.", true),
  tier: {
    enum: ["builtin", "extended"],
    default: "builtin",
    description: "The assistant finds an extended tool through a built-in.",
  },
  parent: { type: ["string", "null"], description: "The built-in that leads to this tool." },
  input_schema: {
    type: "object",
    description: "The JSON Schema (2020-12, or draft-07 if it says so) that an input must satisfy.",
  },
  secret_inputs: {
    type: "array",
    items: { type: "string", minLength: 1 },
    description: "Top-level arguments that are masked before they are stored or shown.",
  },
  questions: flag("The tool puts questions to a person.", false),
  revision: {
    type: ["string", "integer", "null"],
    description: "Grants on the tool go stale when this changes, and not when its arguments do.",
  },
};

export const fieldNames = Object.keys(fields) as (keyof typeof fields)[];

const is = (field: string, value: unknown) => ({
  required: [field],
  properties: { [field]: { const: value } },
});
const isSet = (field: string) => ({
  required: [field],
  properties: { [field]: { type: "string" } },
});

/** Fields that contradict each other. The title is the field to blame. */
const contradiction = (title: string, description: string, ...together: object[]) => ({
  title,
  description,
  not: { allOf: together },
});

const contradictions = [
  contradiction(
    "conditional_write",
    "cannot stand beside `write: true`: either every call writes, or only some do",
    is("conditional_write", true),
    is("write", true),
  ),
  contradiction("write_when", "needs `conditional_write: true`", isSet("write_when"), {
    not: is("conditional_write", true),
  }),
  contradiction("destructive", "needs `write: true`", is("destructive", true), is("write", false)),
  contradiction(
    "destructive_when",
    "needs `write: true` or `conditional_write: true`",
    isSet("destructive_when"),
    is("write", false),
    { not: is("conditional_write", true) },
  ),
  contradiction("parent", "needs `tier: extended`: a built-in has no parent", isSet("parent"), {
    not: is("tier", "extended"),
  }),
  contradiction("questions", "needs `write: false`", is("questions", true), is("write", true)),
];

export const entryFormat = {
  type: "object",
  required: ["name", "area", "action_label", "running_label", "label", "description", "write"],
  additionalProperties: false,
  properties: fields,
  allOf: contradictions,
};

/** A catalogue file. The loader checks against this, and catalog.schema.json is written from it. */
export const fileFormat = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "Assent catalogue",
  description: "The tools that an assistant can call, and what each does to a workspace.",
  type: "object",
  required: ["tools"],
  additionalProperties: false,
  properties: {
    $schema: { type: "string", description: "Where an editor finds this schema." },
    tools: { type: "array", items: entryFormat },
  },
};
