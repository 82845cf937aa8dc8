import type { JsonObject } from "../contract/primitives.js";
import type { Condition } from "./condition.js";
import { describeFault } from "./fault.js";
import { sizeOf } from "./json.js";
import { questionsChecker } from "./questions.js";
import { costByInput } from "./schema-cost.js";
import type { CheckedSchema } from "./schema.js";
import { runWithinLimit, type Step } from "./time-limit.js";
import type { Catalog, Findings, Tool } from "./tool.js";

/** A tool with what its schema and conditions were made into. */
export interface CheckedTool {
  readonly tool: Tool;
  readonly schema: CheckedSchema;
  readonly writeWhen: Condition | undefined;
  readonly destructiveWhen: Condition | undefined;
}

interface Inspector {
  readonly faultOf: (input: JsonObject) => string | null;
  readonly writeWhen: Condition | undefined;
  readonly destructiveWhen: Condition | undefined;
  readonly costFor: (input: JsonObject) => number;
}

/** Up to this cost, checking any input takes about as long as parsing it did. */
const ORDINARY_COST = 16;

/** Cost times size that one batch may spend with no time limit: some milliseconds. */
const UNGUARDED_WORK = 1_000_000;

const OVERRUN = "input took too long to check against its schema";

const NO_INPUT: JsonObject = Object.freeze({});

function createInspector({ tool, schema, writeWhen, destructiveWhen }: CheckedTool): Inspector {
  const validate = schema.compile();
  const schemaCost = costByInput(tool.input_schema);
  const conditionCost = Math.max(writeWhen?.cost ?? 0, destructiveWhen?.cost ?? 0);
  const checkQuestions = tool.questions ? questionsChecker(tool.secret_inputs) : undefined;
  return {
    faultOf(input) {
      try {
        if (!validate(input)) return describeFault(validate.errors ?? [], tool.secret_inputs);
      } catch {
        return "input cannot be checked against its schema";
      }
      return checkQuestions?.(input) ?? null;
    },
    writeWhen,
    destructiveWhen,
    costFor: (input) => Math.max(schemaCost(input), conditionCost),
  };
}

/** Adds the steps that fill in the findings. What a step does not reach stays at its strictest. */
function defer(inspector: Inspector, input: JsonObject, steps: Step[]): Findings {
  const { faultOf, writeWhen, destructiveWhen } = inspector;
  const findings = {
    fault: OVERRUN as string | null,
    writeWhen: true,
    destructiveWhen: destructiveWhen !== undefined,
  };
  const add = (run: () => void) => steps.push({ run, size: () => sizeOf(input) });
  add(() => (findings.fault = faultOf(input)));
  // An overrun settles the decision, so the later steps are skipped and an input costs one at most.
  if (destructiveWhen)
    add(() => {
      if (findings.fault !== OVERRUN) findings.destructiveWhen = destructiveWhen.holds(input);
    });
  if (writeWhen)
    add(() => {
      if (findings.fault !== OVERRUN && !findings.destructiveWhen)
        findings.writeWhen = writeWhen.holds(input);
    });
  return findings;
}

export function createInspect(tools: readonly CheckedTool[]): Catalog["inspect"] {
  const byName = new Map<string, { checked: CheckedTool; inspector?: Inspector }>(
    tools.map((checked) => [checked.tool.name, { checked }]),
  );

  return (calls) => {
    const steps: Step[] = [];
    let spare = UNGUARDED_WORK;

    const findings = calls.map(({ tool, input = NO_INPUT }): Findings | undefined => {
      const entry = byName.get(tool);
      if (!entry) return undefined;
      const inspector = (entry.inspector ??= createInspector(entry.checked));
      const cost = inspector.costFor(input);
      if (cost > ORDINARY_COST) {
        const work = cost * sizeOf(input, spare / cost);
        if (work > spare) return defer(inspector, input, steps);
        spare -= work;
      }
      return {
        fault: inspector.faultOf(input),
        writeWhen: inspector.writeWhen?.holds(input) ?? true,
        destructiveWhen: inspector.destructiveWhen?.holds(input) ?? false,
      };
    });

    if (steps.length === 0) return findings;
    return runWithinLimit(steps)?.then(() => findings) ?? findings;
  };
}
