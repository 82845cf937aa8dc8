import type { JsonObject } from "../contract/primitives.js";

/** A tool as a catalogue file gives it. */
export interface ToolEntry {
  name: string;
  area: string;
  action_label: string;
  running_label: string;
  label: string;
  description: string;
  write: boolean;
  conditional_write?: boolean;
  write_when?: string;
  destructive?: boolean;
  destructive_when?: string;
  grantable?: boolean;
  tier?: "builtin" | "extended";
  parent?: string | null;
  input_schema?: JsonObject;
  secret_inputs?: string[];
  questions?: boolean;
  revision?: string | number;
}

/** A tool of the registry: checked, frozen, and with every default filled in. */
export interface Tool {
  readonly name: string;
  readonly area: string;
  readonly action_label: string;
  readonly running_label: string;
  readonly label: string;
  readonly description: string;
  readonly write: boolean;
  readonly conditional_write: boolean;
  readonly write_when: string | null;
  readonly destructive: boolean;
  readonly destructive_when: string | null;
  /** False for a read and for a destructive tool, whatever the file says. */
  readonly grantable: boolean;
  readonly tier: "builtin" | "extended";
  readonly parent: string | null;
  readonly input_schema: JsonObject;
  readonly secret_inputs: readonly string[];
  readonly questions: boolean;
  readonly revision: string | null;
  /** `family:<area>`. */
  readonly family: string;
  /** The schema's top-level properties, sorted. */
  readonly argumentNames: readonly string[];
  /** A short hash of what a grant consents to: the class, and the revision or argument names. */
  readonly fingerprint: string;
}

/** What a tool's schema and conditions make of one input. */
export interface Findings {
  /** How the input fails its schema, without quoting any value. Null if it passes. */
  readonly fault: string | null;
  /** `write_when` holds, is absent, or could not or need not be evaluated. */
  readonly writeWhen: boolean;
  /** `destructive_when` holds or cannot be evaluated. False if it is absent. */
  readonly destructiveWhen: boolean;
}

export interface Catalog {
  /** In catalogue order. */
  readonly tools: readonly Tool[];
  readonly byName: ReadonlyMap<string, Tool>;
  /** Keyed by `family:<area>`. */
  readonly byFamily: ReadonlyMap<string, readonly Tool[]>;
  /**
   * Runs schemas and conditions over inputs, within the time limit, and answers in order: with
   * undefined for a tool that is not in the catalogue. It is a promise only when the work is
   * spread over several turns of the event loop, so that the usual check never waits.
   */
  inspect(
    calls: readonly { tool: string; input?: JsonObject }[],
  ): (Findings | undefined)[] | Promise<(Findings | undefined)[]>;
}
