import type { FastifyRequest } from "fastify";
import { Problem } from "../../contract/problem.js";
import type { Services } from "../../services.js";
import type { Builder } from "../../threads/builder.js";
import type { Exchange } from "../../threads/mcp/server.js";
import type { App } from "../instance.js";
import { asProblem } from "../problems.js";
import { threadRoles } from "./threads.js";

/** Streamable HTTP with no sessions, so that any replica can answer any request. */
export function mcpRoutes(app: App, services: Services, builder: Builder): void {
  let loaded: ReturnType<typeof loadHandler> | undefined;
  app.addHook("preClose", async () => (await loaded)?.close());

  app.route({
    method: ["GET", "POST", "DELETE"],
    url: "/mcp",
    config: { access: threadRoles, envelope: 3 },
    schema: { hide: true },
    async handler(request, reply) {
      requireKnownOrigin(services, request.headers.origin);
      const { respond } = await (loaded ??= loadHandler(builder));
      return reply.send(await respond(request, exchangeOf(services, request)));
    },
  });
}

async function loadHandler(builder: Builder) {
  const [{ createMcpHandler }, { toWebRequest }, { mcpServer }] = await Promise.all([
    import("@modelcontextprotocol/server"),
    import("@modelcontextprotocol/node"),
    import("../../threads/mcp/server.js"),
  ]);
  const handler = createMcpHandler(({ authInfo }) =>
    mcpServer(builder, authInfo?.extra?.exchange as Exchange),
  );
  const respond = async ({ raw, body = null }: FastifyRequest, exchange: Exchange) => {
    // `authInfo` is the SDK's one way from a request to its server. It reads none of it.
    const authInfo = { token: "", clientId: "", scopes: [], extra: { exchange } };
    return handler.fetch(await toWebRequest(raw, body), { parsedBody: body, authInfo });
  };
  return { respond, close: handler.close };
}

const exchangeOf = ({ log }: Services, request: FastifyRequest): Exchange => ({
  principal: request.principal,
  validate(schema, input) {
    const checked: unknown = request.compileValidationSchema(schema, "body")(input);
    const { error } = checked as { error?: Problem };
    if (error) throw error;
  },
  explain(err) {
    const { status, code, message } = asProblem(err);
    if (status >= 500) log.error({ err, route: "/mcp" }, code);
    return message;
  },
});

/** The protocol requires this of every server, against DNS rebinding. */
function requireKnownOrigin({ settings, publicUrl }: Services, origin: string | undefined): void {
  if (origin === undefined || settings.corsOrigins.includes(origin)) return;
  if (origin === URL.parse(publicUrl() ?? "")?.origin) return;
  throw new Problem("forbidden", "Pages of this origin may not call. See ASSENT_CORS_ORIGINS.");
}
