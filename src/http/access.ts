import type { FastifyContextConfig, FastifyReply, FastifyRequest } from "fastify";
import type { Authenticate } from "../access/authenticate.js";
import type { Caller, Principal } from "../access/principal.js";
import { EVERY_WORKSPACE } from "../contract/names.js";
import { invalidField, Problem } from "../contract/problem.js";
import type { App } from "./instance.js";

/** Closes every route to all but the roles that its own config names. */
export function guardRoutes(app: App, authenticate: Authenticate): void {
  app.decorateRequest("principal");

  // It runs before the body is read, and takes a callback so that a known key costs no promise.
  app.addHook("onRequest", (request, reply, done) => {
    const { config } = request.routeOptions;
    if (config.access === "public" || request.is404) return done();
    if (request.method === "GET") reply.header("cache-control", "no-store");

    const admit = (principal: Principal) => {
      request.principal = principal;
      done(refusal(principal, config));
    };
    const principal = authenticate(request.raw.headersDistinct);
    if (principal instanceof Promise) principal.then(admit, done);
    else admit(principal);
  });
}

function refusal({ role, workspace }: Principal, config: FastifyContextConfig) {
  const allowed = Array.isArray(config.access) ? config.access : [];
  if (!allowed.includes(role)) {
    return new Problem(
      "forbidden",
      `The role ${role} may not do this: it is for ${allowed.join(", ")}.`,
    );
  }
  if (workspace === EVERY_WORKSPACE && !config.everyWorkspace) {
    return invalidField("/X-Workspace", "may be * only for restrictions, events and webhooks");
  }
  return undefined;
}

/** For routes that a plugin adds, whose config is not ours to write. */
export function makePublic(scope: App): void {
  scope.addHook("onRoute", (route) => {
    route.config = { ...route.config, access: "public" };
  });
}

export function callerOf(
  authenticate: Authenticate,
  request: FastifyRequest,
  reply: FastifyReply,
): Caller {
  const { socket } = request.raw;
  return {
    principal: request.principal,
    recheck: () => authenticate(request.raw.headersDistinct),
    gone: () => !socket.writable,
    onGone: (listener) => void reply.raw.once("close", listener),
  };
}
