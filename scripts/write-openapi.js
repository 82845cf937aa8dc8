// Writes openapi/openapi.json from the routes of the built server.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startEngine } from "../dist/database/embedded/engine.js";
import { packagePath } from "../dist/package-path.js";
import { startServer } from "../dist/server.js";
import { readSettings } from "../dist/settings.js";

const data = mkdtempSync(join(tmpdir(), "assent-openapi-"));
const server = await startServer(readSettings({ data, port: "0" }, {}), startEngine(data));
const document = await (await fetch(`${server.url}/openapi.json`)).json();
await server.close();
rmSync(data, { recursive: true });
writeFileSync(packagePath("openapi/openapi.json"), `${JSON.stringify(document, null, 2)}\n`);
