// A load is `{ server, requests }`, and a request is `{ path, headers, body }`.
import { randomInt } from "node:crypto";
import { fileURLToPath } from "node:url";
import { cores, requireProgram, run } from "./programs.js";
import { scratchFile } from "./scratch.js";
import { median } from "./timing.js";
import { cpuSeconds } from "./usage.js";

const SCRIPT = fileURLToPath(new URL("load.lua", import.meta.url));

/** Replaced each time that a request is sent. */
export const FRESH = "@".repeat(16);

function asHttp({ path, headers = {}, body }) {
  const json = body ? JSON.stringify(body) : "";
  const content = body && {
    "Content-Type": "application/json",
    "Content-Length": Buffer.byteLength(json),
  };
  const fields = Object.entries({ Host: "127.0.0.1", ...headers, ...content });
  const head = fields.map(([name, value]) => `${name}: ${value}\r\n`).join("");
  return `${body ? "POST" : "GET"} ${path} HTTP/1.1\r\n${head}\r\n${json}`;
}

/** Sends one request, and gives the text of its answer. */
export async function send({ url }, { path, headers, body }) {
  const response = await fetch(url + path, {
    method: body ? "POST" : "GET",
    headers: { ...headers, ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
  return text;
}

const files = new WeakMap();

/**
 * Runs wrk. Gives answers a second, latencies in ms, and the processor time of an answer in µs.
 * Any answer but a success is an error, unless the load says that it `mayFail`.
 */
export async function applyLoad(load, seconds) {
  const { server, requests, connections = 64, followUp, meanwhile, mayFail } = load;
  if (!files.has(requests)) {
    files.set(requests, scratchFile("requests", requests.map(asHttp).join("\0")));
  }
  const wrk = [requireProgram("wrk"), "-t1", `-c${connections}`, `-d${seconds}s`, "--timeout=30s"];
  const script = ["-s", SCRIPT, server.url, "--", files.get(requests), String(randomInt(2 ** 31))];
  const used = () => server.pids.reduce((sum, pid) => sum + cpuSeconds(pid), 0);

  const before = used();
  const [output] = await Promise.all([
    run([...wrk, ...script, ...(followUp ? [asHttp(followUp)] : [])], { core: cores.load }),
    meanwhile?.(seconds),
  ]);
  const cpu = used() - before;
  const totals = JSON.parse(output.trim().split("\n").at(-1));
  if (!mayFail && totals.refused + totals.lost > 0) {
    throw new Error(`${server.name} failed some requests to ${requests[0].path}: ${output}`);
  }
  return { ...totals, rate: totals.answers / totals.seconds, cpu: (cpu / totals.answers) * 1e6 };
}

const warm = new WeakSet();

/** Node compiles what turns out to be hot, so its first load is not typical for some seconds. */
export async function warmUp(load, { seconds }, runsIfCold = 3) {
  const cold = load.server.compilesAsItRuns && !warm.has(load.server);
  warm.add(load.server);
  await applyLoad(load, cold ? runsIfCold * seconds : seconds);
}

/** Warms each load up, then runs them in turn, round after round. Gives each one's medians. */
export async function compare(loads, options) {
  const { seconds, rounds } = options;
  const runs = loads.map(() => []);
  for (const load of loads) await warmUp(load, options);
  for (let round = 0; round < rounds; round++) {
    // A server may go on collecting garbage after its turn, so no other is always the next.
    const turns = round % 2 === 0 ? [...loads.entries()] : [...loads.entries()].toReversed();
    for (const [index, load] of turns) runs[index].push(await applyLoad(load, seconds));
  }
  return runs.map((own, index) => {
    const [rate, p50, p99, cpu] = ["rate", "p50", "p99", "cpu"].map((figure) =>
      median(own.map((one) => one[figure])),
    );
    return { name: loads[index].name ?? loads[index].server.name, rate, p50, p99, cpu };
  });
}
