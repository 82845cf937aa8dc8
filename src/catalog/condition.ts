import { type ASTNode, Environment, EvaluationError } from "@marcbachmann/cel-js";
import type { JsonObject } from "../contract/primitives.js";
import { messageOf } from "../text.js";
import { isObject } from "./json.js";
import { conditionRegExp, isLinear } from "./pattern.js";

/** A name that an expression looks up in an object. */
export interface Field {
  readonly name: string;
  /** The names that lead from `input` to that object. Null if it is computed, as a loop's item is. */
  readonly within: readonly string[] | null;
}

/** A compiled CEL expression over `input`. */
export interface Condition {
  /** True also when the expression throws or gives no boolean: in doubt, the stricter effect. */
  readonly holds: (input: JsonObject) => boolean;
  /** The top-level arguments that it names. */
  readonly argumentNames: readonly string[];
  /** The names that it looks up, at any depth. */
  readonly fields: readonly Field[];
  /** As in `costOf`. */
  readonly cost: number;
}

/** Stands in for the library's `text.matches(pattern)`, which takes no flags and cannot be replaced. */
const MATCHES = "matchesWithFlags";

const matches = (text: string, pattern: string) => conditionRegExp(pattern).test(text);

const environment = new Environment({
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
})
  .registerVariable("input", "map<string, dyn>")
  .registerFunction("matches(string, string): bool", matches)
  .registerFunction(`string.${MATCHES}(string): bool`, matches);

const loops = new Set(["all", "exists", "exists_one", "filter", "map"]);
const linearFunctions = new Set(
  "has size type dyn string bool double startsWith endsWith lowerAscii upperAscii trim".split(" "),
);

/** A step of a loop can throw, which takes as long as hundreds of checks. */
const LOOP_COST = 500;

/** Throws, with the cause, if the expression cannot work. */
export function compileCondition(source: string): Condition {
  const evaluate = parse(source);
  const nodes = nodesOf(evaluate.ast);
  for (const node of nodes) {
    if (node.op === "rcall" && node.args[0] === "matches") node.args[0] = MATCHES;
    const pattern = patternOf(node);
    if (pattern !== undefined) conditionRegExp(pattern);
  }

  const fields = nodes.flatMap((node) => fieldNamedBy(node) ?? possibleNamesIn(node));
  const topLevel = fields.filter(({ within }) => within?.length === 0);
  return {
    argumentNames: [...new Set(topLevel.map(({ name }) => name))],
    fields,
    cost: Math.max(...nodes.map(costOfNode)),
    holds(input) {
      try {
        return evaluate({ input }) !== false;
      } catch (error) {
        if (error instanceof EvaluationError && error.code === "no_such_key") return true;
      }
      // The library tells an object's type by its `constructor`, which an input can overwrite.
      try {
        return evaluate({ input: toMaps(input) }) !== false;
      } catch {
        return true;
      }
    },
  };
}

function parse(source: string) {
  const { error, type } = environment.check(source);
  if (error) {
    const hint = error.code === "unknown_variable" ? " (write input.NAME, and quote text)" : "";
    throw new Error(`is not valid CEL: ${error.summary ?? messageOf(error)}${hint}`);
  }
  if (type !== "bool" && type !== "dyn") throw new Error(`must give a boolean, but gives ${type}`);
  return environment.parse(source);
}

function nodesOf(value: unknown): ASTNode[] {
  if (Array.isArray(value)) return value.flatMap(nodesOf);
  if (!isObject(value) || !("op" in value)) return [];
  return [value as unknown as ASTNode, ...nodesOf(value.args)];
}

const isLoop = (node: ASTNode) => node.op === "rcall" && loops.has(node.args[0]);

const textOf = (node?: ASTNode) =>
  node?.op === "value" && typeof node.args === "string" ? node.args : undefined;

const literalArgument = (node: ASTNode, method: string) =>
  node.op === "rcall" && node.args[0] === method ? textOf(node.args[2][0]) : undefined;

const patternOf = (node: ASTNode) =>
  node.op === "call" && node.args[0] === "matches"
    ? textOf(node.args[1][1])
    : literalArgument(node, MATCHES);

function fieldNamedBy(node: ASTNode): Field | undefined {
  const field = (object: ASTNode, name: string | undefined) =>
    name === undefined ? undefined : { name, within: pathOf(object) };
  if (node.op === "." || node.op === ".?") return field(node.args[0], node.args[1]);
  if (node.op === "[]" || node.op === "[?]") return field(node.args[0], textOf(node.args[1]));
  if (node.op === "in") return field(node.args[1], textOf(node.args[0]));
  return undefined;
}

/** A loop can go over an object's names, and a map can be compared with an object. */
function possibleNamesIn(node: ASTNode): Field[] {
  if (node.op !== "map" && !isLoop(node)) return [];
  const texts = nodesOf(node.args).flatMap((inner) => textOf(inner) ?? []);
  return texts.map((name) => ({ name, within: null }));
}

function pathOf(node: ASTNode): Field["within"] {
  if (node.op === "id" && node.args === "input") return [];
  const field = fieldNamedBy(node);
  return field?.within ? [...field.within, field.name] : null;
}

function costOfNode(node: ASTNode): number {
  if (node.op === "in") {
    return node.args.some(({ op }) => op === "value" || op === "list") ? 1 : LOOP_COST;
  }
  if (node.op !== "call" && node.op !== "rcall") return 1;
  const [name] = node.args;
  if (linearFunctions.has(name) || literalArgument(node, "contains") !== undefined) return 1;
  if (isLinear(patternOf(node) ?? "")) return 1;
  return isLoop(node) && !nodesOf(node.args).some(isLoop) ? LOOP_COST : Infinity;
}

function toMaps(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toMaps);
  if (!isObject(value)) return value;
  return new Map(Object.entries(value).map(([key, item]) => [key, toMaps(item)]));
}
