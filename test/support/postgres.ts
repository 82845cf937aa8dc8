import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { reservePort } from "./port.ts";

const DEBIAN = "/usr/lib/postgresql";

function findBinaries() {
  const path = (process.env.PATH ?? "").split(delimiter);
  const has = (name) => (folder) => existsSync(join(folder, name));
  const found = [
    ...path,
    ...(path.some(has("pg_config")) ? [output("pg_config", "--bindir")] : []),
    ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((v) => join(DEBIAN, v, "bin")) : []),
  ].find((folder) => has("initdb")(folder) && has("pg_ctl")(folder));
  if (!found) throw new Error("This test starts PostgreSQL: put initdb and pg_ctl on the PATH.");
  return found;
}

const output = (command, ...args) => execFileSync(command, args, { encoding: "utf8" }).trim();

/** A PostgreSQL server of the test's own, which it may stop. */
export async function startCluster(parent = tmpdir()) {
  const binaries = findBinaries();
  const folder = mkdtempSync(join(parent, "assent-postgres-"));
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(output("id", flag, "postgres"));
  const owner = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const run = (name, ...args) =>
    promisify(execFile)(join(binaries, name), ["-D", "data", ...args], { cwd: folder, ...owner });

  const port = await reservePort();
  const options = `-h 127.0.0.1 -p ${port} -c unix_socket_directories=`;

  const cluster = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    data: join(folder, "data"),
    start: () => run("pg_ctl", "start", "-l", "log", "-o", options),
    /** `immediate` is a crash: the next start recovers from the write-ahead log. */
    stop: (mode = "fast") => run("pg_ctl", "stop", "-m", mode),
    async close() {
      if (existsSync(join(cluster.data, "postmaster.pid"))) await cluster.stop("immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync");
  await cluster.start();
  return cluster;
}

/** A way to a database whose open connections can go silent, as they do when its host is lost. */
export async function startRelay(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) || 5432 };
  const pairs = [];
  const server = createServer((near) => {
    const far = connect(target);
    for (const socket of [near, far]) socket.on("error", () => {});
    near.pipe(far).pipe(near);
    pairs.push([near, far]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${server.address().port}`;

  return {
    url: url.href,
    /** Later connections work. */
    silence() {
      for (const [near, far] of pairs) {
        near.unpipe(far);
        far.unpipe(near).destroy();
      }
    },
    close() {
      server.close();
      for (const socket of pairs.flat()) socket.destroy();
    },
  };
}
