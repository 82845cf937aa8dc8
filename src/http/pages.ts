import staticFiles from "@fastify/static";
import { packagePath } from "../package-path.js";
import { makePublic } from "./access.js";
import type { App } from "./instance.js";

/** One document serves them all. The files hold no data: the pages get that from the API. */
const paths = [
  "/",
  "/sign-in",
  "/settings",
  "/approvals",
  "/approvals/:id",
  "/activity",
  "/access",
  "/chat/:id",
];

const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // No string can be turned into markup, whatever a library or a later change tries.
  "require-trusted-types-for 'script'",
];

const headers = {
  "content-security-policy": policy.join("; "),
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
};

export async function servePages(app: App): Promise<void> {
  await app.register(async (scope: App) => {
    makePublic(scope);
    scope.addHook("onRequest", async (_request, reply) => void reply.headers(headers));
    await scope.register(staticFiles, {
      root: packagePath("dist/web/assets"),
      prefix: "/assets/",
      // A route for each file that exists, so that any other path is a plain 404.
      wildcard: false,
      index: false,
      acceptRanges: false,
      suppressWarning: true,
      // An asset's name holds a hash of its content.
      immutable: true,
      maxAge: "1y",
    });
    for (const path of paths) {
      scope.get(path, { schema: { hide: true } }, (_request, reply) =>
        reply
          .header("cache-control", "no-cache")
          // npm gives every file of a package the same date, so neither would show an upgrade.
          .sendFile("index.html", packagePath("dist/web"), {
            cacheControl: false,
            etag: false,
            lastModified: false,
          }),
      );
    }
  });
}
