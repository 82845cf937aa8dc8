import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { newSecret } from "./identity.js";

export const operatorKeyPath = (dataFolder: string): string => join(dataFolder, "operator.key");

/** Reads the data folder's operator key, which the first start makes. */
export function ensureOperatorKey(dataFolder: string): string {
  const path = operatorKeyPath(dataFolder);
  if (!fs.existsSync(path)) {
    // Linked into place whole, and never over another: two replicas may start in one folder.
    const draft = `${path}.${randomUUID()}`;
    fs.mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, newSecret("assent_operator_"), { mode: 0o600, flush: true });
    try {
      fs.linkSync(draft, path);
    } catch (error) {
      if (!fs.existsSync(path)) throw error;
    } finally {
      fs.rmSync(draft);
    }
  }
  return checkOperatorKey(fs.readFileSync(path, "utf8").trim(), path);
}

export function checkOperatorKey(key: string, source: string): string {
  if (/^[\x21-\x7e]{32,}$/.test(key)) return key;
  throw new Error(`${source} must hold 32 or more ASCII characters, with no spaces.`);
}
