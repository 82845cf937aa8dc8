import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { start } from "./support.ts";

export const scriptedUpstream = [
  process.execPath,
  fileURLToPath(new URL("scripted-upstream.js", import.meta.url)),
];

export const rpc = (fields) => ({ jsonrpc: "2.0", ...fields });

export const toolCall = (id, name, input = {}, params = {}) =>
  rpc({ id, method: "tools/call", params: { name, arguments: input, ...params } });

export const textOf = ({ result }) => result.content[0].text;

/** The proxy in front of the scripted upstream, spoken to line by line. */
export function startProxy(env, flags = [], upstream = scriptedUpstream) {
  const proxy = start(["proxy", ...flags, "--", ...upstream], env);
  let ids = 0;

  /** Fails on any line of standard output that is not JSON. */
  const received = () =>
    proxy.output.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  async function next(matches) {
    await expect.poll(() => received().some(matches), { interval: 10 }).toBe(true);
    return received().find(matches);
  }

  function send(message) {
    proxy.child.stdin.write(`${typeof message === "string" ? message : JSON.stringify(message)}\n`);
  }

  function ask(message) {
    send(message);
    return next(({ id }) => id === message.id);
  }

  const request = (method, params) => ask(rpc({ id: `request-${++ids}`, method, params }));
  const lines = async () => (await request("test/lines")).result.lines;
  return {
    ...proxy,
    received,
    next,
    send,
    ask,
    request,
    lines,
    call: (...given) => ask(toolCall(`call-${++ids}`, ...given)),
    /** The parameters of each tool call that has reached the upstream. */
    ran: async () =>
      (await lines()).filter((line) => /tools.call/i.test(line)).map((l) => JSON.parse(l).params),
  };
}
