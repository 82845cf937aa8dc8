import { COUNT_SWEEP_MS, countBusiest } from "../../calls/activity-counts.js";
import { countPending, getActivity } from "../../calls/activity.js";
import { roles } from "../../contract/access.js";
import { Activity, ActivityQuery, PendingCount } from "../../contract/activity.js";
import { every } from "../../every.js";
import type { Services } from "../../services.js";
import type { App } from "../instance.js";

const tags = ["calls"];

export function activityRoutes(app: App, services: Services): void {
  const { database, log, shutdown } = services;
  const stop = every(COUNT_SWEEP_MS, "counting calls", log, () => countBusiest(database, shutdown));
  app.addHook("onClose", stop);

  app.get(
    "/assistant/activity",
    {
      config: { access: roles },
      schema: {
        operationId: "getActivity",
        tags,
        summary: "Count calls by day, and find the tools that people keep approving",
        description:
          "A tool is often approved if, among the period's newest 2,000 cards, it was approved at least three times, and more often than declined, where a grant would have let it run.",
        querystring: ActivityQuery,
        response: { 200: Activity },
      },
    },
    ({ principal, query }) => getActivity(services, principal, query),
  );

  app.get(
    "/assistant/activity/pending",
    {
      config: { access: roles },
      schema: {
        operationId: "countPending",
        tags,
        summary: "Count the calls that wait for a person",
        response: { 200: PendingCount },
      },
    },
    ({ principal }) => countPending(services, principal),
  );
}
