import { Argument, Command, Option } from "commander";
import { DATABASES } from "./harness/assent.js";
import { cleanUp } from "./harness/scratch.js";
import { machineTable } from "./report/machine.js";
import { table, targetTable } from "./report/markdown.js";
import { publish } from "./report/publish.js";

/** Each has a module in `sections/` that exports `measure`. */
const SECTIONS = [
  "checks",
  "conditions",
  "tools",
  "submits",
  "inputs",
  "release",
  "scale",
  "neighbours",
  "footprint",
  "adapters",
  "catalog",
  "builder",
  "pages",
];

const program = new Command("npm run bench --")
  .description("Measures Assent beside its peers. docs/performance.md has the method.")
  .addArgument(new Argument("[sections...]", "all of them by default").choices(SECTIONS))
  .addOption(new Option("--database <name...>").choices(DATABASES).default(DATABASES))
  .option("--catalog <path...>", "catalogue files or folders, in place of the generated one")
  .option("--seconds <n>", "the length of one run of a load", Number, 2)
  .option("--rounds <n>", "how many runs a median is taken over", Number, 3)
  .option("--write", "put the results in docs/performance.md and its chart")
  .parse();

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => void cleanUp().then(() => process.exit(1)));
}

const options = program.opts();
const results = {};

try {
  for (const name of program.args.length > 0 ? program.args : SECTIONS) {
    console.log(`\n## ${name}\n`);
    const { measure } = await import(`./sections/${name}.js`);
    results[name] = await measure(options).finally(cleanUp);
    const { tables = {}, targets = [] } = results[name];
    for (const rows of Object.values(tables)) console.log(`${table(rows)}\n`);
    if (targets.length > 0) console.log(targetTable(targets));
    if (options.write) {
      await publish(
        { ...results, machine: { tables: { machine: machineTable(options) } } },
        SECTIONS,
      );
    }
  }
} catch (error) {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
}
