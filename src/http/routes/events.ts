import Type from "typebox";
import { onlyUser, type Principal } from "../../access/principal.js";
import { roles } from "../../contract/access.js";
import { EVENT_ID, EventList, EventQuery, StreamQuery } from "../../contract/events.js";
import { invalidField } from "../../contract/problem.js";
import { type Audience, listEvents } from "../../events/list.js";
import type { Services } from "../../services.js";
import { callerOf } from "../access.js";
import { streamEvents } from "../event-stream.js";
import type { App } from "../instance.js";

const tags = ["events"];
const config = { access: roles, everyWorkspace: true };

const audienceOf = (principal: Principal): Audience => ({
  workspace: principal.workspace,
  callsOnly: principal.role === "member" || principal.role === "runtime",
  user: onlyUser(principal),
});

export function eventRoutes(app: App, services: Services): void {
  app.get(
    "/assistant/events/",
    {
      config,
      schema: {
        operationId: "listEvents",
        tags,
        summary: "List events",
        description:
          "A reader that follows the cursor skips none. Members and runtimes get only the " +
          "events of calls that they may see.",
        querystring: EventQuery,
        response: { 200: EventList },
      },
    },
    ({ principal, query }) => listEvents(services.database, audienceOf(principal), query),
  );

  app.get(
    "/assistant/events/stream",
    {
      config,
      exposeHeadRoute: false,
      schema: {
        operationId: "streamEvents",
        tags,
        summary: "Follow events",
        description:
          "Server-sent events, each with the event's `id`, its type as `event`, and the whole " +
          "event as `data`. Resume with `Last-Event-ID`.",
        querystring: StreamQuery,
        response: {
          200: {
            description: "The stream.",
            content: { "text/event-stream": { schema: Type.String() } },
          },
        },
      },
    },
    async (request, reply) => {
      const after = request.headers["last-event-id"] || request.query.after;
      if (after !== undefined && !new RegExp(EVENT_ID).test(String(after))) {
        throw invalidField("/Last-Event-ID", "is not an event's id");
      }
      if (after === undefined) await services.feed.catchUp();
      const caller = callerOf(services.authenticate, request, reply);
      caller.makeRoomToWait?.();
      const start = Number(after ?? services.feed.position());
      await streamEvents(services, caller, audienceOf(request.principal), start, reply);
    },
  );
}
