// Catalogue files that began sound and were then damaged, as values or as text.
import { readdirSync, readFileSync } from "node:fs";
import { parse, stringify } from "yaml";
import { times } from "../../bench/workload/random.js";
import { packagePath } from "../../dist/package-path.js";
import { sampleTools } from "../support/catalog.ts";
import { anyValue, awkwardText, mutated } from "./values.ts";

const soundTools = readdirSync(packagePath("starter-catalog"))
  .flatMap((name) => parse(readFileSync(packagePath(`starter-catalog/${name}`), "utf8")).tools)
  .concat(sampleTools)
  .filter(({ parent }) => !parent);

const fields =
  `write conditional_write write_when destructive destructive_when grantable tier parent
  input_schema secret_inputs questions revision`.split(/\s+/);

const keywords = `type properties required items prefixItems additionalProperties patternProperties
  propertyNames dependencies dependentRequired unevaluatedProperties contains enum const pattern
  not allOf anyOf oneOf if then nullable multipleOf minimum uniqueItems default discriminator
  $ref $defs $id $anchor $dynamicRef $dynamicAnchor $schema $async __proto__`.split(/\s+/);

const schemaWords = ["object", "array", "string", "#", "#a", "#/$defs/a", "#/properties", "#/%"];
const patterns = ["(", "^(a+)+$", "(?<=a)b", "\\p{L}", "\\_", "[b-a]", "a{99999999999}"];

const operands =
  `input input.table_id input["a"] input.a.b input[0] has(input.a) has(input) size(input)
  input.a.matches("(") input.a.matches(input.b) input.all(x,x) int(input.a) timestamp(input.a)
  input.constructor other null true 1 1u 0.5 9223372036854775808 "a" b"a" [] {} (1/0)`.split(/\s+/);
const operators = ["==", "!=", "&&", "||", "in", "<", "+", "?", ".", ""];

const syntax = [
  ["\n", "\r", "\t", " ", ":", "- ", "? ", ",", "#", '"', "'", "\\", "[", "]", "{", "}", "|", ">"],
  ["&a ", "*a", "<<: *a\n", "!!binary ", "!!set ", "! ", "\n---\n", "\n...\n", "%YAML 1.1\n"],
  [".inf", ".nan", "~", "0x", "1e999", '"\\U00110000"'],
].flat();

const condition = (random) =>
  times(1 + random.below(3), () => random.pick(operands)).join(` ${random.pick(operators)} `);

function schema(random, depth = 3) {
  if (depth === 0) return random.pick([random.pick(schemaWords), anyValue(random, 0), {}]);
  const value = random.pick([
    () => schema(random, depth - 1),
    () => [schema(random, depth - 1)],
    () => ({ [random.pick(["a", ...patterns])]: schema(random, depth - 1) }),
    () => random.pick([...schemaWords, ...patterns]),
    () => anyValue(random, 1),
  ]);
  return Object.fromEntries(times(1 + random.below(2), () => [random.pick(keywords), value()]));
}

const toolChanges = [
  (random, tool) => mutated(random, tool, undefined, fields),
  (random, tool) => mutated(random, tool, () => schema(random), keywords),
  (random, tool) => ({ ...tool, input_schema: { type: "object", ...schema(random) } }),
  (random, tool) => ({ ...tool, input_schema: { properties: { a: schema(random, 1) } } }),
  (random, tool) => ({ ...tool, destructive_when: condition(random) }),
];

const textChanges = [
  (_, text, at) => text.slice(0, at),
  (random, text, at) => text.slice(0, at) + text.slice(at + 1 + random.below(40)),
  (random, text, at) => text.slice(0, at) + text.slice(Math.max(0, at - random.below(200))),
  (random, text, at) => text.slice(0, at) + random.pick(syntax) + text.slice(at),
  (random, text, at) => text.slice(0, at) + awkwardText(random) + text.slice(at),
  (random, text, at) =>
    text.slice(0, at) + text.slice(at).replace(": ", `: ${random.pick(syntax)}`),
];

export function damagedFile(random) {
  const extension = random.pick(["yaml", "json"]);
  const write = (tools) =>
    extension === "json" ? JSON.stringify({ tools }, null, 1) : stringify({ tools });
  const first = random.below(soundTools.length);
  const tools = soundTools.slice(first, first + 2);
  const name = `tools.${extension}`;

  if (random.chance(0.6)) {
    return { name, text: write(tools.with(0, random.pick(toolChanges)(random, tools[0]))) };
  }
  let text = write(tools);
  for (let left = 1 + random.below(3); left > 0; left--) {
    text = random.pick(textChanges)(random, text, random.below(text.length));
  }
  return { name, text };
}
