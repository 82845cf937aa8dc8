import { UserParams } from "../../contract/access.js";
import type { Services } from "../../services.js";
import { eraseWorkspace } from "../../workspaces/erase.js";
import { offboardUser } from "../../workspaces/offboard.js";
import type { App } from "../instance.js";
import { NoContent } from "../openapi.js";

const tags = ["access"];

export function workspaceRoutes(app: App, services: Services): void {
  app.delete(
    "/assistant/users/:user",
    {
      config: { access: ["admin"] },
      schema: {
        operationId: "offboardUser",
        tags,
        summary: "Offboard a user",
        description:
          "In one step, revokes the user's keys, sign-in links and grants, and cancels their " +
          "pending and approved calls. The workspace's admin keys that they made with no user go too, and so do " +
          "their instance keys if an instance admin asks.",
        params: UserParams,
        response: { 204: NoContent("The user is offboarded.") },
      },
    },
    async ({ principal, params }, reply) => {
      await offboardUser(services, principal, params.user);
      return reply.code(204).send(null);
    },
  );

  app.delete(
    "/assistant/workspace",
    {
      config: { access: ["admin"] },
      schema: {
        operationId: "eraseWorkspace",
        tags,
        summary: "Erase a workspace",
        description: "All that it has is gone for good. Only an instance admin may.",
        response: { 204: NoContent("The workspace is erased.") },
      },
    },
    async ({ principal }, reply) => {
      await eraseWorkspace(services, principal);
      services.log.info({ workspace: principal.workspace, actor: principal.actor }, "erased");
      return reply.code(204).send(null);
    },
  );
}
