import type { App } from "./instance.js";

/** Lets pages on these origins call the API. With none, no other origin may. */
export async function allowOrigins(app: App, origins: string[]): Promise<void> {
  if (origins.length === 0) return;
  await app.register(import("@fastify/cors"), {
    origin: origins,
    methods: ["GET", "POST", "PUT", "DELETE"],
    exposedHeaders: ["ETag", "Retry-After", "WWW-Authenticate"],
    maxAge: 600,
  });
}
