import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import { foreignEnv } from "../foreign-env.js";
import { keepText, type Message, serialize, toMessage } from "./jsonrpc.js";
import { MOST_MEBIBYTES, readLines } from "./lines.js";
import { log } from "./log.js";
import type { Upstream, UpstreamEvents } from "./upstream.js";

/** Twice this is within the two seconds that the official client gives the proxy to end. */
const GRACE_MS = 800;
const LAST_WORDS_MS = 250;

export function startUpstream(
  command: string,
  args: string[],
  { onMessage, onEnd }: UpstreamEvents,
): Upstream {
  const child = spawn(command, args, {
    env: foreignEnv(),
    stdio: ["pipe", "pipe", "inherit"],
    windowsHide: true,
  });
  const { stdin, stdout } = child;
  if (!stdin || !stdout) throw new Error(`Cannot open pipes to ${command}.`);

  const closed = new Promise((resolve) => child.once("close", resolve));
  const exited = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(`could not be started: ${error.message}`));
    child.on("exit", (code, signal) => resolve(`exited with ${signal ?? `status ${code}`}`));
  });
  void exited.then(async (why) => {
    // Its last answer may still be in the pipe, which a child of its own can hold open for ever.
    await Promise.race([closed, sleep(LAST_WORDS_MS)]);
    onEnd(why);
  });
  const deaf = () => void sleep(GRACE_MS).then(() => onEnd("closed its connection"));
  stdin.on("error", deaf);
  stdout.on("end", deaf);

  readLines(stdout, (line) => {
    if (line === null) return onEnd(`sent a message of over ${MOST_MEBIBYTES} MiB`);
    const messages = messagesIn(line);
    if (messages.length === 0) log(`The MCP server printed: ${line}`);
    for (const message of messages) onMessage(message);
  });

  const send = async (message: Message) => void stdin.write(`${serialize(message)}\n`);
  return {
    needsSchema: () => false,
    send,
    cancel: (_request, notice) => send(notice),
    async close() {
      stdin.end();
      for (const signal of ["SIGTERM", "SIGKILL"] as const) {
        if (await Promise.race([exited, sleep(GRACE_MS)])) return;
        child.kill(signal);
      }
    },
  };
}

function messagesIn(line: string): Message[] {
  try {
    const value: unknown = JSON.parse(line);
    if (Array.isArray(value)) return value.flatMap((item) => toMessage(item) ?? []);
    const message = toMessage(value);
    if (message) keepText(message, line);
    return message ? [message] : [];
  } catch {
    return [];
  }
}
