import { execFileSync } from "node:child_process";
import { arch, cpus, totalmem } from "node:os";
import { postgresProgram } from "../harness/postgres.js";
import { findProgram } from "../harness/programs.js";

function versionOf(program, flag) {
  if (!program) return "not run";
  return /\d+\.\d+(\.\d+)?/.exec(execFileSync(program, [flag], { encoding: "utf8" }))[0];
}

export const machineTable = ({ seconds, rounds }) => [
  ["measured on", new Date().toISOString().slice(0, 10)],
  ["processor", `${cpus().length} cores of ${cpus()[0].model.trim()}, ${arch()}`],
  ["memory", `${Math.round(totalmem() / 2 ** 30)} GiB`],
  ["Node.js", process.versions.node],
  ["PostgreSQL", versionOf(postgresProgram("postgres"), "--version")],
  ["OPA", versionOf(findProgram("opa"), "version")],
  ["Cerbos", versionOf(findProgram("cerbos"), "--version")],
  ["each load", `the median of ${rounds} runs of ${seconds} s`],
];
