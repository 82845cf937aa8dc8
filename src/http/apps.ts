import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { Services } from "../services.js";
import { appHosts, type AppHosts } from "../threads/publishing/hosts.js";
import { findSiteFile } from "../threads/publishing/site.js";
import type { App } from "./instance.js";

export function hostsOf(app: App, { settings, publicUrl }: Services): AppHosts {
  const port = () => (app.server.address() as AddressInfo | null)?.port ?? settings.port;
  return appHosts(settings.appsDomain, publicUrl, port);
}

/** Answers every request to an app's host here, so that none goes on to a route of the API. */
export function serveApps(app: App, services: Services): void {
  const hosts = hostsOf(app, services);
  app.addHook("onRequest", (request, reply, done) => {
    const slug = hosts.slugIn(request.raw.headers.host ?? "");
    if (slug === undefined) done();
    else void serveApp(services, slug, request, reply).catch((error: unknown) => reply.send(error));
  });
}

async function serveApp(
  { database }: Services,
  slug: string,
  { method, url, headers }: FastifyRequest,
  reply: FastifyReply,
): Promise<void> {
  reply.headers({
    "cache-control": "no-cache",
    "x-content-type-options": "nosniff",
    // Apps are subdomains of one domain, which `document.domain` would let them join.
    "origin-agent-cluster": "?1",
  });
  const navigating = headers.accept?.includes("text/html") ?? false;
  const cached = headers["if-none-match"] ?? "";
  const reads = method === "GET" || method === "HEAD";
  const file = reads && (await findSiteFile(database, { slug, url, navigating, cached }));
  if (!file) return void reply.code(404).send("Not found.\n");

  const { contentType } = await import("mime-types");
  reply
    .code(file.content ? 200 : 304)
    .header("etag", `"${file.hash}"`)
    .type(contentType(extname(file.path)) || "application/octet-stream")
    .send(file.content ?? undefined);
}
