import { execFileSync } from "node:child_process";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { freePort, launch, printed, requireProgram, run } from "./programs.js";
import { scratchFolder } from "./scratch.js";

const DEBIAN = "/usr/lib/postgresql";

export function postgresProgram(name) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN) : [];
  const folders = versions.map((version) => join(DEBIAN, version, "bin"));
  return join(dirname(requireProgram("initdb", folders)), name);
}

/** A PostgreSQL server of the benchmark's own, with default settings: every commit is synced. */
export async function startPostgres(core) {
  const folder = scratchFolder();
  const user = { cwd: folder, ...unprivileged() };
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const data = ["-D", join(folder, "data")];
  const port = await freePort();

  const cluster = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  await run([postgresProgram("initdb"), ...data, ...cluster], user);
  const server = launch(
    [postgresProgram("postgres"), ...data, "-h", "127.0.0.1", "-p", String(port), "-k", folder],
    { ...user, core, stopSignal: "SIGQUIT" },
  );
  await printed(server, /ready to accept connections/);
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, pid: server.pid };
}

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}
