import { randomBytes } from "node:crypto";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import supertest from "supertest";
import { afterAll, beforeAll, expect } from "vitest";
import { sampleTools } from "./catalog.ts";
import { startAssent } from "./cli.ts";
import { createDatabase, postgresUrl } from "./database.ts";
import { folderWith } from "./files.ts";
import { reservePort } from "./port.ts";

export const operatorKey = "operator-key-for-tests-0123456789abcdef";

export const unique = (prefix) => `${prefix}_${randomBytes(5).toString("hex")}`;

/**
 * Starts `assent serve` as a real process on a free port, on the database that this run tests.
 *
 * `tools` is its catalogue (null: the starter catalogue), `env` adds settings, and `databaseUrl`
 * names a database that already exists (null: the embedded one, whatever this run tests).
 * `bin` is another build to start.
 */
export async function startServer({ tools = sampleTools, env = {}, databaseUrl, bin } = {}) {
  const own = databaseUrl === undefined && postgresUrl ? await createDatabase() : undefined;
  const port = await reservePort();
  const server = {
    data: join(folderWith(), "data"),
    databaseUrl: own?.url ?? databaseUrl ?? undefined,
    url: "",
    process: undefined,

    /** Starts the process, on the same data and port as before, with the settings changed. */
    async start(changes = {}) {
      ({ tools = tools, env = env } = changes);
      server.process = startAssent(["serve"], {
        bin,
        env: {
          ASSENT_PORT: String(port),
          ASSENT_DATA: server.data,
          ASSENT_OPERATOR_KEY: operatorKey,
          ASSENT_DATABASE_URL: server.databaseUrl,
          ASSENT_CATALOG: tools ? folderWith({ "tools.json": { tools } }) : undefined,
          ...env,
        },
      });
      server.url = await address(server.process);
    },

    async stop(signal = "SIGTERM") {
      server.process.child.kill(signal);
      return server.process.exited;
    },

    async restart({ signal, ...changes } = {}) {
      await server.stop(signal);
      await server.start(changes);
    },

    /** Waits until it is in touch with its database, as it may not be after a pause. */
    untilReady: () =>
      expect.poll(async () => (await supertest(server.url).get("/readyz")).status).toBe(200),

    /** Ends the process and drops its database. */
    async close() {
      await server.stop("SIGKILL");
      await own?.drop();
      rmSync(server.data, { recursive: true, force: true });
    },

    /** A supertest agent that sends this key, and these headers, with every request. */
    as: (key, headers = {}) => supertest.agent(server.url).set({ "X-API-Key": key, ...headers }),

    /** A workspace that no other test uses. `admin` acts in it with the operator key. */
    workspace(id = unique("ws")) {
      const admin = server.as(operatorKey, { "X-Workspace": id });
      const key = async (role, user) =>
        (await admin.post("/assistant/keys/").send({ name: role, role, user }).expect(201)).body;
      return {
        id,
        admin,
        key,
        as: async (role, user) => server.as((await key(role, user)).secret),
      };
    },
  };
  const empty = process.env.ASSENT_TEST_EMPTY_DATABASE;
  if (empty && !server.databaseUrl)
    cpSync(empty, join(server.data, "database"), { recursive: true });
  await server.start();
  return server;
}

/** One server for all the tests of a file. The result can be used once they run. */
export function useServer(options = {}) {
  let server;
  beforeAll(async () => {
    server = await startServer(typeof options === "function" ? await options() : options);
  });
  afterAll(() => server?.close());
  return new Proxy({}, { get: (_, name) => server[name] });
}

function address({ child, output, exited }) {
  return new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const found = /listening on (http\S+)/.exec(output.stdout);
      if (found) resolve(found[1]);
    });
    void exited.then(() => reject(new Error(`The server exited: ${output.stderr}`)));
  });
}
