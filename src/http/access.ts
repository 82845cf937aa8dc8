import type { FastifyContextConfig, FastifyReply, FastifyRequest } from "fastify";
import type { Authenticate } from "../access/authenticate.js";
import type { Caller, Principal } from "../access/principal.js";
import { EVERY_WORKSPACE } from "../contract/names.js";
import { invalidField, Problem } from "../contract/problem.js";
import { HELD_BYTES } from "./admission.js";
import type { App } from "./instance.js";

declare module "fastify" {
  interface FastifyRequest {
    /** When its credential was found good. */
    admittedAt: number;
  }
}

/** A request that is ready this soon arrived in one piece. */
const AT_ONCE_MS = 1;

/** Closes every route to all but the roles that its own config names. */
export function guardRoutes(app: App, authenticate: Authenticate): void {
  app.decorateRequest("principal");
  app.decorateRequest("admittedAt", Infinity);

  // It takes a callback so that a known key costs no promise.
  function guard(request: FastifyRequest, done: (refusal?: Error) => void): void {
    const admit = (principal: Principal) => {
      request.principal = principal;
      request.admittedAt = performance.now();
      done(refusal(principal, request.routeOptions.config));
    };
    const principal = authenticate(request.raw.headersDistinct);
    if (principal instanceof Promise) principal.then(admit, done);
    else admit(principal);
  }

  // Before the body is read, so that a stranger's is never parsed.
  app.addHook("onRequest", (request, reply, done) => {
    if (request.routeOptions.config.access === "public" || request.is404) return done();
    if (request.method === "GET") reply.header("cache-control", "no-store");
    guard(request, done);
  });

  // Again after a body that was slow to come: the credential may have been revoked meanwhile.
  app.addHook("preValidation", (request, _reply, done) => {
    if (performance.now() - request.admittedAt > AT_ONCE_MS) guard(request, done);
    else done();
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
    makeRoomToWait() {
      const overloaded = request.claim.take(HELD_BYTES);
      if (overloaded) throw overloaded;
      request.leaveLane?.();
    },
  };
}
