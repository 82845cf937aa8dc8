// Loaded into a server under test. Once the file STALL_BUILDS exists, no build of an app ends.
const processes = require("node:child_process");
const { existsSync } = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

if (require.main === module) {
  process.on("message", () => {}); // In the worker's place, until the server has gone.
} else {
  const { fork } = processes;
  processes.fork = (worker, ...rest) =>
    fork(existsSync(process.env.STALL_BUILDS) ? __filename : worker, ...rest);
  syncBuiltinESMExports();
}
