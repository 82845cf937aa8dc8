import type { Command } from "commander";
import type { Assent } from "../client/index.js";
import { visible } from "../text.js";
import { connect } from "./connection.js";
import { printJson } from "./terminal.js";

/** What a command gives: the API's answer for `--json`, and the same for a person. */
export interface Output {
  json: unknown;
  text: string;
  /** Goes with the text, on standard error. */
  note?: string | undefined;
}

/** Makes an action of a function that calls the API. It gets the arguments, then the options. */
export function action<Arguments extends unknown[]>(
  run: (assent: Assent, ...given: Arguments) => Promise<Output>,
) {
  return async function (this: Command, ...given: unknown[]): Promise<void> {
    const { assent, json } = connect(this);
    const output = await run(assent, ...(given as Arguments));
    if (json) return printJson(output.json);
    console.log(output.text);
    if (output.note) console.error(visible(output.note));
  };
}

export async function collect<T>(items: AsyncIterable<T>, most = Infinity): Promise<T[]> {
  const found: T[] = [];
  for await (const item of items) if (found.push(item) >= most) break;
  return found;
}
