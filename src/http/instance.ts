import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { TypeBoxTypeProvider } from "@fastify/type-provider-typebox";
import type { FastifyBaseLogger, FastifyInstance } from "fastify";
import type { Principal } from "../access/principal.js";
import type { Role } from "../contract/access.js";
import type { ProblemCode } from "../contract/problem.js";

export type App = FastifyInstance<
  Server,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

declare module "fastify" {
  interface FastifyContextConfig {
    /** The roles that may call the route. One that does not say is closed to everyone. */
    access?: "public" | readonly Role[];
    /** The route takes `X-Workspace: *`. */
    everyWorkspace?: boolean;
    /** For the API's description: what it answers, beyond what every route can. */
    problems?: readonly ProblemCode[];
    /** How many levels of the body lie above a tool's input. One by default. */
    envelope?: number;
    /** Left out of the duration metric, which would be a good part of its cost. */
    hot?: boolean;
  }

  interface FastifyRequest {
    /** Set on every route that is not public. */
    principal: Principal;
  }
}
