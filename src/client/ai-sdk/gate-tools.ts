import type { InferToolInput, InferToolOutput, Tool, ToolExecutionOptions, ToolSet } from "ai";
import { isObject } from "../encode.js";
import { type Assent, AssentError, type CallReason, type WaitOptions } from "../index.js";
import { wasAskedAbout } from "./history.js";
import { prepare, requestFor, type ThreadOptions } from "./request.js";

export interface GateToolsOptions extends ThreadOptions, Pick<WaitOptions, "onPending"> {
  /**
   * Seconds for which a tool waits for a person inside the SDK's loop: `Infinity` suits a
   * long-lived process. Without it, the SDK stops at an approval request, for `resume` to answer.
   */
  wait?: number | undefined;
}

/** The result of a tool that did not run. The model reads the message. */
export interface Refusal {
  assent: "denied" | "pending";
  reason: CallReason;
  message: string;
}

/** The result of a questions tool. */
export interface Answered {
  assent: "answered";
  answers: Record<string, unknown>;
}

export type GatedTools<Tools extends ToolSet> = {
  [Name in keyof Tools]: Tool<
    InferToolInput<Tools[Name]>,
    InferToolOutput<Tools[Name]> | Refusal | Answered
  >;
};

type AnyTool = Tool<unknown, unknown>;

/** The same tools, each of which runs only when Assent allows it, and at most once for a call. */
export function gateTools<Tools extends ToolSet>(
  assent: Assent,
  tools: Tools,
  options: GateToolsOptions,
): GatedTools<Tools> {
  const gated = Object.entries(tools as Record<string, AnyTool>).map(([name, tool]) => {
    if (tool.type === "provider" && !tool.execute) {
      const message = `${name} is run by the model's provider, so it cannot be gated.`;
      throw new AssentError("invalid_argument", message);
    }
    return [name, gateTool(assent, name, tool, options)];
  });
  return Object.fromEntries(gated) as GatedTools<Tools>;
}

function gateTool(assent: Assent, toolName: string, tool: AnyTool, options: GateToolsOptions) {
  const { execute, needsApproval, toModelOutput } = tool;
  const { wait, onPending } = options;

  async function asks(input: unknown, { toolCallId, messages }: ToolExecutionOptions) {
    try {
      return (await prepare(assent, requestFor(options, { toolName, toolCallId, input }))).asks;
    } catch (error) {
      // On a resume, false would be taken for a forgery, and waste the person's approval.
      if (wasAskedAbout(messages, toolCallId)) throw error;
      // Otherwise `execute` asks again, and its failure reaches the model as the tool's error.
      return false;
    }
  }

  async function pauses(input: unknown, context: ToolExecutionOptions): Promise<boolean> {
    if (wait === undefined && (await asks(input, context))) return true;
    return typeof needsApproval === "function" ? needsApproval(input, context) : !!needsApproval;
  }

  // The gate is here and not in the approval hook, which a forged history or a setting can skip.
  async function* results(input: unknown, context: ToolExecutionOptions) {
    const { toolCallId, messages, abortSignal: signal } = context;
    // Version 7 runs any call that a history says was approved, even one that no model made.
    if (wasAskedAbout(messages, toolCallId) && !(await pauses(input, context))) {
      throw new Error(`${toolName} did not run: its approval answers no request of this server.`);
    }

    const request = requestFor(options, { toolName, toolCallId, input });
    const admission = await assent.admit(request, { wait: wait ?? 0, onPending, signal });
    if (admission.status !== "allowed") {
      const { status, reason, message } = admission;
      yield { assent: status, reason, message } satisfies Refusal;
      return;
    }

    const { answers } = admission.call;
    let failure: { error: unknown } | undefined = { error: "The tool was stopped before its end." };
    try {
      if (answers) yield { assent: "answered", answers } satisfies Answered;
      else if (execute) yield* each(execute.call(tool, input, context));
      else throw new Error(`${toolName} has no execute function, and is not a questions tool.`);
      failure = undefined;
    } catch (error) {
      failure = { error };
      throw error;
    } finally {
      await admission.report(failure);
    }
  }

  const streams = Object.prototype.toString.call(execute) === "[object AsyncGeneratorFunction]";
  const gated: AnyTool = {
    ...tool,
    // The SDK checks stored results against it, and a refusal would not pass.
    outputSchema: undefined,
    execute: streams ? results : (input, context) => last(results(input, context)),
    needsApproval: pauses,
  };
  if (toModelOutput) {
    gated.toModelOutput = (result) =>
      isOurs(result.output)
        ? { type: "text", value: JSON.stringify(result.output) }
        : toModelOutput.call(tool, result);
  }
  return gated;
}

/** By its shape, since a result may have been stored and read back. */
function isOurs(output: unknown): boolean {
  return isObject(output) && ["denied", "pending", "answered"].includes(output.assent as string);
}

async function* each(result: unknown): AsyncGenerator {
  if (isObject(result) && Symbol.asyncIterator in result) yield* result as AsyncIterable<unknown>;
  else yield await result;
}

async function last(results: AsyncIterable<unknown>): Promise<unknown> {
  let latest: unknown;
  for await (const result of results) latest = result;
  return latest;
}
