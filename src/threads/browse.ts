import type { Principal } from "../access/principal.js";
import type { Directory, DirectoryQuery, FileContent, FileQuery } from "../contract/threads.js";
import type { Builder } from "./builder.js";
import { listDirectory, readBytes } from "./project/files.js";
import { asText } from "./project/project.js";
import { ownThread } from "./thread.js";

export async function listFiles(
  { database: { prisma } }: Builder,
  by: Principal,
  id: string,
  { path }: DirectoryQuery,
): Promise<Directory> {
  const thread = await ownThread(prisma, by, id);
  return { entries: await listDirectory(prisma, thread.id, path) };
}

export async function readFile(
  { database: { prisma } }: Builder,
  by: Principal,
  id: string,
  { path }: FileQuery,
): Promise<FileContent> {
  const thread = await ownThread(prisma, by, id);
  return { content: asText(await readBytes(prisma, thread.id, path)) };
}
