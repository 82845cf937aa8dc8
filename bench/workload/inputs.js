import { times } from "./random.js";

const ATTEMPTS = 5;

/** A valid input of about 200 bytes, or undefined if the tool's schema is too hard to satisfy. */
export async function inputFor(random, catalog, tool) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const input = valueFor(random, tool.input_schema, tool.input_schema, 0);
    const [{ fault }] = await catalog.inspect([{ tool: tool.name, input }]);
    if (fault === null) return input;
  }
  return undefined;
}

function valueFor(random, root, schema, depth) {
  const child = (part) => valueFor(random, root, part, depth + 1);
  const branch = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (depth > 6) return null;
  if (schema.$ref) return child(root.$defs?.[schema.$ref.split("/").at(-1)] ?? {});
  if (branch && !schema.properties) return child(branch[0]);
  if (schema.enum) return random.pick(schema.enum);
  if ("const" in schema) return schema.const;

  switch ([schema.type].flat()[0]) {
    case "object": {
      const fields = Object.entries(schema.properties ?? {}).filter(
        ([name]) => schema.required?.includes(name) || random.chance(0.5 / (depth + 1)),
      );
      return Object.fromEntries(fields.map(([name, part]) => [name, child(part)]));
    }
    case "array":
      return times(schema.minItems ?? 1, () => child(schema.items ?? {}));
    case "integer":
    case "number":
      return (schema.minimum ?? 1) + random.below(2);
    case "boolean":
      return random.chance(0.5);
    default:
      return random.text(Math.min(schema.maxLength ?? Infinity, 20 + random.below(60)));
  }
}

/** An input of about this size for a generated tool: half of it text, and half small objects. */
export function inputOfSize(random, tool, bytes) {
  const row = () => ({ name: random.text(28), score: random.below(100) });
  return {
    [tool.input_schema.required[0]]: "1",
    mode: "draft",
    text: random.text(bytes / 2 - 50),
    rows: times(Math.round(bytes / 100), row),
  };
}
