import Type from "typebox";
import { isInstanceAdmin } from "../../access/principal.js";
import { Problem } from "../../contract/problem.js";
import type { Services } from "../../services.js";
import type { App } from "../instance.js";

const tags = ["service"];
const Ok = Type.Object({ status: Type.Literal("ok") }, { description: "All is well." });

export function serviceRoutes(app: App, { feed, metrics, shutdown }: Services): void {
  app.get(
    "/healthz",
    {
      config: { access: "public" },
      schema: {
        operationId: "getHealth",
        tags,
        summary: "Say that the process is alive",
        description: "It answers also while the database is down.",
        response: { 200: Ok },
      },
    },
    () => ({ status: "ok" as const }),
  );

  app.get(
    "/readyz",
    {
      config: { access: "public", problems: ["unavailable"] },
      schema: {
        operationId: "getReadiness",
        tags,
        summary: "Say whether this replica can decide",
        description: "It can while it knows that its view of the rules is current.",
        response: { 200: Ok },
      },
    },
    async () => {
      if (shutdown.aborted) throw new Problem("unavailable", "The server is stopping.");
      if (!feed.trusted()) await feed.catchUp();
      return { status: "ok" as const };
    },
  );

  app.get(
    "/metrics",
    {
      config: { access: ["admin"], everyWorkspace: true },
      schema: {
        operationId: "getMetrics",
        tags,
        summary: "Get Prometheus metrics",
        description: "For the operator key and other instance admins.",
        response: {
          200: {
            description: "The metrics.",
            content: { "text/plain": { schema: Type.String() } },
          },
        },
      },
    },
    async ({ principal }, reply) => {
      if (!isInstanceAdmin(principal))
        throw new Problem("forbidden", "This takes the operator key.");
      return reply.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    },
  );
}
