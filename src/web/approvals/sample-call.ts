import type { Assent } from "../../client/index.js";

interface Schema {
  type?: string | string[];
  enum?: unknown[];
  examples?: unknown[];
  minimum?: number;
  required?: string[];
  properties?: Record<string, Schema | undefined>;
  items?: Schema;
}

const MOST_TRIES = 5;

/** A call that would ask, in whatever catalogue is served. The server confirms that it would. */
export async function sampleCall(assent: Assent) {
  const { tools } = await assent.tools.list();
  const asking = tools.filter((tool) => tool.write && tool.decision === "ask");
  const mildestFirst = asking.toSorted((a, b) => Number(b.grantable) - Number(a.grantable));
  for (const { name } of mildestFirst.slice(0, MOST_TRIES)) {
    const call = { tool: name, input: sampleObject((await assent.tools.get(name)).input_schema) };
    if ((await assent.check(call)).decision === "ask") return call;
  }
  return { tool: mildestFirst[0]?.name ?? "TOOL_NAME", input: {} };
}

const sampleObject = ({ required = [], properties }: Schema): Record<string, unknown> =>
  Object.fromEntries(required.map((name) => [name, sampleValue(properties?.[name] ?? {})]));

function sampleValue(schema: Schema): unknown {
  const offered = schema.examples ?? schema.enum;
  if (offered) return offered[0];
  switch ([schema.type].flat()[0]) {
    case "object":
      return sampleObject(schema);
    case "array":
      return [sampleValue(schema.items ?? {})];
    case "integer":
    case "number":
      return schema.minimum ?? 1;
    case "boolean":
      return false;
    default:
      return "example";
  }
}
