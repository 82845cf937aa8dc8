import { cancelCall } from "../../calls/cancel.js";
import { reportOutcome } from "../../calls/outcome.js";
import { prepareCall } from "../../calls/prepare.js";
import { submitCall } from "../../calls/submit.js";
import {
  Call,
  CallParams,
  OutcomeRequest,
  PrepareResult,
  SubmitRequest,
  SubmitResult,
} from "../../contract/calls.js";
import type { Services } from "../../services.js";
import { callerOf } from "../access.js";
import type { App } from "../instance.js";

const tags = ["calls"];
const access = ["admin", "runtime"] as const;

/** What a runtime does with a call. */
export function submitRoutes(app: App, services: Services): void {
  app.post(
    "/assistant/calls/",
    {
      config: { access, hot: true, problems: ["not_found", "call_mismatch", "too_many_pending"] },
      schema: {
        operationId: "submitCall",
        tags,
        summary: "Submit a call",
        description:
          "Submit it again until the decision is not `ask`, and run the tool only on `allow`. " +
          "One submit gets the `allow`; so does a retry with the same `attempt_id`.",
        body: SubmitRequest,
        response: { 200: SubmitResult },
      },
    },
    (request, reply) =>
      submitCall(services, callerOf(services.authenticate, request, reply), request.body),
  );

  app.post(
    "/assistant/calls/prepare",
    {
      config: { access, problems: ["call_mismatch", "too_many_pending"] },
      schema: {
        operationId: "prepareCall",
        tags,
        summary: "Ask whether a call needs a person",
        description: "Opens the card if the call would ask. It never releases, and never waits.",
        body: SubmitRequest,
        response: { 200: PrepareResult },
      },
    },
    ({ principal, body }) => prepareCall(services, principal, body),
  );

  app.post(
    "/assistant/calls/:id/cancel",
    {
      config: { access, problems: ["not_found", "not_pending"] },
      schema: {
        operationId: "cancelCall",
        tags,
        summary: "Cancel a call",
        description: "Only a pending or approved call can be cancelled.",
        params: CallParams,
        response: { 200: Call },
      },
    },
    ({ principal, params }) => cancelCall(services, principal, params.id),
  );

  app.post(
    "/assistant/calls/:id/outcome",
    {
      config: { access, hot: true, problems: ["not_found", "not_released"] },
      schema: {
        operationId: "reportOutcome",
        tags,
        summary: "Report how a released call ended",
        description: "After this, no retry of the submit gets `allow`.",
        params: CallParams,
        body: OutcomeRequest,
        response: { 200: Call },
      },
    },
    ({ principal, params, body }) => reportOutcome(services, principal, params.id, body),
  );
}
