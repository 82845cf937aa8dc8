import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const assentBin = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** This process's environment, less any settings of Assent's that it happens to hold. */
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("ASSENT_")),
);

/** The setting with which Node.js loads this CommonJS file first, given by its URL. */
export const preloading = (url) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(url))}`,
});

/** Starts the built command line. `output` fills as it runs; `exited` resolves with its status. */
export function startAssent(args, options = {}) {
  const { env = {}, cwd = process.env.ASSENT_TEST_SCRATCH, bin = assentBin } = options;
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...cleanEnv, ...env },
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  child.stdin.on("error", () => {}); // The command may exit without reading.
  return { child, output, exited: once(child, "close").then(([status]) => status) };
}

/** Runs the built command line to its end. */
export async function assent(args, { stdin = "", ...options } = {}) {
  const { child, output, exited } = startAssent(args, options);
  child.stdin.end(stdin);
  return { status: await exited, ...output };
}
