import { table } from "../report/markdown.js";
import { defineCommand, runCommand, wholeNumber } from "./command.js";
import { runFaults } from "./run-faults.js";

const command = defineCommand("faults", "Breaks things under load, and checks the history.")
  .option("--rounds <n>", "how many times each fault is brought on", wholeNumber, 2)
  .option("--seconds <n>", "how long each lasts", wholeNumber, 6);

await runCommand(command, async (database, options) => {
  const { disk, episodes, ...audit } = await runFaults(database, options);
  const faults = [...new Set(episodes.map(({ fault }) => fault))].toSorted();
  const rows = faults.map((name) => rowOf(name, episodes));
  console.log(table([["", "requests", "503", "502", "no answer", "slowest recovery"], ...rows]));
  console.log(`\nThe full disk was ${disk}.`);
  return audit;
});

function rowOf(name, episodes) {
  const own = episodes.filter(({ fault }) => fault === name);
  const statuses = own.flatMap((episode) => episode.statuses);
  const counts = [503, 502, 0].map((status) => statuses.filter((each) => each === status).length);
  const recoveryMs = Math.max(...own.map((episode) => episode.recoveryMs));
  return [name, ...[statuses.length, ...counts].map(String), `${Math.round(recoveryMs)} ms`];
}
