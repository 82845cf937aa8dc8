import { relative } from "node:path";
import { setFlagsFromString } from "node:v8";
import closeWithGrace from "close-with-grace";
import type { Command } from "commander";
import { operatorKeyPath } from "../../access/operator-key.js";
import type { Server } from "../../server.js";
import { type Flags, readSettings, type Settings } from "../../settings.js";
import { repeated } from "../arguments.js";
import { shellWord } from "../shell.js";

export function define(command: Command): void {
  command
    .option("--host <address>", "address to listen on (ASSENT_HOST; default 127.0.0.1)")
    .option("--port <number>", "port to listen on (ASSENT_PORT; default 8080)")
    .option(
      "--catalog <path>",
      "catalogue file or folder; repeats (ASSENT_CATALOG; default the starter catalogue)",
      repeated,
    )
    .option("--data <folder>", "embedded database and operator.key (ASSENT_DATA; default .assent)")
    .option("--database-url <url>", "use this PostgreSQL server instead (ASSENT_DATABASE_URL)")
    .option("--public-url <url>", "where people reach the server, for links (ASSENT_PUBLIC_URL)")
    .addHelpText("after", "\nThe other settings are variables: see docs/configuration.md.")
    .action((flags: Flags) => serve(readSettings(flags, process.env)));
}

async function serve(settings: Settings): Promise<void> {
  // What is loaded at start stays, which V8 takes as a sign to grow its young generation by 30 MB
  // that it never gives back. Held until the start is over, that grows only under load.
  setFlagsFromString("--semi-space-growth-factor=1");
  // Or V8 decides that some of each request's objects will last, and the heap grows under load.
  setFlagsFromString("--no-allocation-site-pretenuring");

  // The embedded database opens on its own thread while this one loads the rest.
  const source =
    settings.databaseUrl ??
    (await import("../../database/embedded/engine.js")).startEngine(settings.data);
  const { startServer } = await import("../../server.js");
  const server = await startServer(settings, source);
  setFlagsFromString("--semi-space-growth-factor=2");

  closeWithGrace({ delay: 10_000 }, async ({ err }) => {
    if (err) console.error(err);
    await server.close();
  });
  console.log(banner(settings, server));
}

function banner({ data, databaseUrl, operatorKey }: Settings, { url, toolCount }: Server): string {
  const key = operatorKey ? "$ASSENT_OPERATOR_KEY" : `$(cat ${shellWord(operatorKeyPath(data))})`;
  const open = [
    ...(operatorKey ? ['ASSENT_KEY="$ASSENT_OPERATOR_KEY"'] : []),
    process.env.npm_package_name === "assent" ? "npm run -s assent --" : "assent",
    "open",
    ...(url === "http://127.0.0.1:8080" ? [] : ["--url", shellWord(url)]),
    ...(operatorKey || relative(".", data) === ".assent" ? [] : ["--data", shellWord(data)]),
  ];
  return `Assent is listening on ${url}
It has ${toolCount} tools, and keeps its data in ${databaseUrl ? "PostgreSQL" : data}

List the tools:
  curl -H "X-API-Key: ${key}" ${shellWord(`${url}/assistant/tools/`)}
Open the pages:
  ${open.join(" ")}
Read about the API:
  ${url}/docs
`;
}
