// What `npm run faults` and `npm run soak` have in common.
import { Argument, Command, InvalidArgumentError } from "commander";
import { DATABASES } from "../harness/assent.js";
import { cleanUp } from "../harness/scratch.js";

const MOST_SHOWN = 20;

export function wholeNumber(text) {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number above 0.");
}

export const defineCommand = (name, description) =>
  new Command(`npm run ${name} --`)
    .description(`${description} docs/resilience.md has the method.`)
    .addArgument(new Argument("[databases...]", "both by default").choices(DATABASES))
    .option("--seed <n>", "decides what the clients do, and the order of faults", wholeNumber, 1)
    .option("--rate <n>", "how many stories begin each second", wholeNumber, 30);

/** `run` prints its figures and returns an audit. Any violation makes the exit status 1. */
export async function runCommand(command, run) {
  const { args } = command.parse();
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => void cleanUp().then(() => process.exit(1)));
  }
  try {
    for (const database of args.length > 0 ? args : DATABASES) {
      console.log(`\n## ${database}\n`);
      printAudit(await run(database, command.opts()).finally(cleanUp));
    }
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}

function printAudit({ counts, violations }) {
  const checked = Object.entries(counts).map(([name, count]) => `${count} ${name}`);
  console.log(`Checked ${checked.join(", ")}: ${violations.length} violations.`);
  for (const violation of violations.slice(0, MOST_SHOWN)) console.log(`- ${violation}`);
  if (violations.length > 0) process.exitCode = 1;
}
