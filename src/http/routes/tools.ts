import type { OutgoingHttpHeaders } from "node:http";
import type { FastifyReply } from "fastify";
import { roles } from "../../contract/access.js";
import { Problem } from "../../contract/problem.js";
import { ToolDetail, ToolList, ToolParams, ToolQuery } from "../../contract/tools.js";
import { standingOf, toolDetail } from "../../permissions/describe-tool.js";
import { createToolLists, type SerialisedList } from "../../permissions/tool-list.js";
import type { Services } from "../../services.js";
import { whenReady } from "../../when-ready.js";
import type { App } from "../instance.js";
import { NoContent } from "../openapi.js";
import { together } from "../together.js";

export function toolRoutes(app: App, { catalog, viewOf }: Services): void {
  const toolList = createToolLists(catalog);

  app.get(
    "/assistant/tools/",
    {
      config: { access: roles, hot: true },
      schema: {
        operationId: "listTools",
        tags: ["assistant"],
        summary: "List the assistant's tools",
        description:
          "The whole catalogue, joined with the workspace's standing grants and restrictions. " +
          "Send its `ETag` back in `If-None-Match` to learn cheaply that nothing changed.",
        querystring: ToolQuery,
        response: { 200: ToolList, 304: NoContent("The list is as it was.") },
      },
    },
    ({ principal: { workspace }, query, headers }, reply) =>
      whenReady(viewOf(workspace), (view) => {
        const list = toolList(workspace, view, query);
        const known = headers["if-none-match"];
        reply.headers({ etag: list.etag, "cache-control": "private, no-cache" });
        if (known === "*" || known?.includes(list.etag)) reply.code(304).send(null);
        else sendPieces(reply, list);
      }),
  );

  app.get(
    "/assistant/tools/:name",
    {
      config: { access: roles, problems: ["not_found"] },
      schema: {
        operationId: "getTool",
        tags: ["assistant"],
        summary: "Get one tool",
        description: "As in the list, with its input schema and conditions.",
        params: ToolParams,
        response: { 200: ToolDetail },
      },
    },
    async ({ principal, params }) => {
      const tool = catalog.byName.get(params.name);
      if (!tool) throw new Problem("not_found", `There is no tool named ${params.name}.`);
      return toolDetail(tool, standingOf(tool, await viewOf(principal.workspace), Date.now()));
    },
  );
}

/** In one write and with no copy, which `reply.send` can do only for a single buffer. */
function sendPieces(reply: FastifyReply, { pieces, length }: SerialisedList): void {
  reply.type("application/json; charset=utf-8").header("content-length", length);
  const response = reply.hijack().raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
  together(() => {
    response.cork();
    for (const piece of pieces) response.write(piece);
    response.end();
  });
}
