import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atEnd } from "./scratch.js";

/** Each server under test gets one core, and the load comes from another. */
export const cores = { server: 0, load: 1 };

const howToGet = {
  wrk: "apt install wrk",
  opa: "micromamba install -c conda-forge opa, or see openpolicyagent.org",
  taskset: "apt install util-linux",
  prlimit: "apt install util-linux",
  initdb: "apt install postgresql",
};

export function findProgram(name, moreFolders = []) {
  return [...process.env.PATH.split(delimiter), ...moreFolders]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

export function requireProgram(name, moreFolders) {
  const path = findProgram(name, moreFolders);
  if (!path) throw new Error(`${name} is not on the PATH. To get it: ${howToGet[name]}.`);
  return path;
}

/** The environment without the settings of the caller's own Assent. */
export const plainEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("ASSENT_")),
);

/** Starts a program in a process group of its own, which ends with the section. */
export function launch(command, { core, env, stopSignal = "SIGTERM", ...options } = {}) {
  const pin = core === undefined ? [] : [requireProgram("taskset"), "-c", String(core)];
  const [program, ...args] = [...pin, ...command];
  const child = spawn(program, args, { env: { ...plainEnv, ...env }, detached: true, ...options });
  const running = { pid: child.pid, child, output: "", ended: false, exited: once(child, "close") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => (running.output = (running.output + text).slice(-10_000)));
  }
  child.on("exit", () => (running.ended = true));
  running.stop = async () => {
    if (!running.ended) process.kill(-Number(child.pid), stopSignal);
    await running.exited;
  };
  atEnd(running.stop);
  return running;
}

/** Runs a program to its end, and gives what it printed. */
export async function run(command, { input, ...options } = {}) {
  const running = launch(command, options);
  running.child.stdin.end(input);
  const [code] = await running.exited;
  if (code !== 0) throw new Error(`${command.join(" ")} failed: ${running.output}`);
  return running.output;
}

/** Waits until a launched program prints something that matches, and gives the match. */
export async function printed(running, pattern) {
  while (!pattern.test(running.output)) {
    if (running.ended) throw new Error(`A server ended as it started: ${running.output}`);
    await sleep(5);
  }
  return pattern.exec(running.output);
}

/** Waits until a launched server answers at this URL. */
export async function answering(running, url) {
  while (!(await fetch(url).catch(() => undefined))?.ok) {
    if (running.ended) throw new Error(`A server ended as it started: ${running.output}`);
    await sleep(50);
  }
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
