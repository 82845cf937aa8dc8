import { roles } from "../../contract/access.js";
import { BatchRequest, BatchResult, CheckRequest, CheckResult } from "../../contract/decisions.js";
import { check } from "../../permissions/check.js";
import type { Services } from "../../services.js";
import { whenReady } from "../../when-ready.js";
import type { App } from "../instance.js";
import { sendTogether } from "../together.js";

export function checkRoutes(app: App, services: Services): void {
  app.post(
    "/assistant/check",
    {
      config: { access: roles, hot: true },
      schema: {
        operationId: "check",
        tags: ["checks"],
        summary: "Decide a call",
        description: "Stores nothing and opens no card. To run a tool, submit the call instead.",
        body: CheckRequest,
        response: { 200: CheckResult },
      },
    },
    ({ principal, body }, reply) => {
      const results = check(services, principal, [body]);
      sendTogether(
        reply,
        whenReady(results, ([result]) => result),
      );
    },
  );

  app.post(
    "/assistant/check/batch",
    {
      config: { access: roles, hot: true, envelope: 3 },
      schema: {
        operationId: "checkBatch",
        tags: ["checks"],
        summary: "Decide up to 1,000 calls",
        description: "All are decided by the rules of one instant.",
        body: BatchRequest,
        response: { 200: BatchResult },
      },
    },
    ({ principal, body }, reply) => {
      const checked = check(services, principal, body.checks);
      sendTogether(
        reply,
        whenReady(checked, (results) => ({ results })),
      );
    },
  );
}
