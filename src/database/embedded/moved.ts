import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const markerOf = (dataFolder: string) => join(dataFolder, "moved");

export function markMoved(dataFolder: string): void {
  writeFileSync(markerOf(dataFolder), "This folder's database was moved to PostgreSQL.\n", {
    flush: true,
  });
}

/** A server that lost its database URL would otherwise decide by grants and keys since revoked. */
export function refuseIfMoved(dataFolder: string): void {
  if (!existsSync(markerOf(dataFolder))) return;
  throw new Error(
    `The data in ${dataFolder} was moved to PostgreSQL. Set ASSENT_DATABASE_URL, or delete ${markerOf(dataFolder)} to use the old copy.`,
  );
}
