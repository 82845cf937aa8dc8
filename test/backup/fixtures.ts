// What each released version stored, as a backup file and as the embedded database's folder.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { folderWith } from "../support/files.ts";

export const fixturesFolder = join(import.meta.dirname, "fixtures");

export const fixtures = () =>
  readdirSync(fixturesFolder).map((version) => {
    const path = (name) => join(fixturesFolder, version, name);
    return {
      version,
      backup: path("assent.backup"),
      sample: JSON.parse(readFileSync(path("sample.json"), "utf8")),
      unpack() {
        const data = folderWith();
        const input = brotliDecompressSync(readFileSync(path("database.tar.br")));
        execFileSync("tar", ["-xf", "-", "-C", data], { input });
        return { data, databaseUrl: undefined };
      },
    };
  });
