import { defineConfig } from "prisma/config";

// `prisma generate` downloads a migration engine that it never runs, which fails offline.
if (process.argv.includes("generate")) process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;

export default defineConfig({
  schema: "prisma",
  migrations: { path: "prisma/migrations" },
  datasource: { url: process.env.ASSENT_DATABASE_URL ?? "" },
});
