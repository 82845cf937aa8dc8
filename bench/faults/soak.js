import { scratchFolder } from "../harness/scratch.js";
import { table } from "../report/markdown.js";
import { audit } from "./audit.js";
import { defineCommand, runCommand, wholeNumber } from "./command.js";
import { measureCrowding } from "./crowding.js";
import { startDeployment } from "./deployment.js";
import { measureGrowth } from "./growth.js";
import { startTraffic } from "./traffic.js";

const command = defineCommand("soak", "Watches memory and disk under steady load, then floods.")
  .option("--minutes <n>", "how long the steady load lasts", wholeNumber, 10)
  .option("--seconds <n>", "how long each flood lasts", wholeNumber, 10)
  .option("--no-growth", "leave out the steady load")
  .option("--no-floods", "leave out the floods");

await runCommand(command, async (database, options) => {
  const deployment = await startDeployment(database, scratchFolder());
  const traffic = await startTraffic(deployment, options);
  const flaws = [];
  function show({ rows, violations }) {
    console.log(`${table(rows)}\n`);
    flaws.push(...violations);
  }

  if (options.growth) show(await measureGrowth(deployment, traffic, options.minutes));
  if (options.floods) show(await measureCrowding(deployment, traffic, options.seconds));
  const { counts, violations } = await audit(deployment, traffic);
  return { counts, violations: [...flaws, ...violations] };
});
