import { IdParams, PageQuery } from "../../contract/primitives.js";
import {
  DeliveryFailureList,
  MOST_WEBHOOKS,
  NewWebhook,
  WebhookList,
  WebhookRequest,
} from "../../contract/webhooks.js";
import type { Services } from "../../services.js";
import { startDelivering } from "../../webhooks/start.js";
import {
  createWebhook,
  deleteWebhook,
  listFailures,
  listWebhooks,
} from "../../webhooks/webhooks.js";
import type { App } from "../instance.js";
import { NoContent } from "../openapi.js";

const tags = ["webhooks"];
const config = { access: ["admin"], everyWorkspace: true } as const;
const params = IdParams("The webhook's id.");

export function webhookRoutes(app: App, services: Services): void {
  app.addHook("onClose", startDelivering(services));

  app.post(
    "/assistant/webhooks/",
    {
      config: { ...config, problems: ["limit_reached"] },
      schema: {
        operationId: "createWebhook",
        tags,
        summary: "Post events to a URL",
        description:
          "Each later event is sent at least once, signed as Standard Webhooks describes, and " +
          `retried for a day. A workspace can have ${MOST_WEBHOOKS} webhooks.`,
        body: WebhookRequest,
        response: { 201: NewWebhook },
      },
    },
    async ({ principal, body }, reply) => {
      const webhook = await createWebhook(services, principal, body);
      const { workspace, actor } = principal;
      services.log.info({ workspace, actor, subject: webhook.id }, "webhook created");
      return reply.code(201).send(webhook);
    },
  );

  app.get(
    "/assistant/webhooks/",
    {
      config,
      schema: {
        operationId: "listWebhooks",
        tags,
        summary: "List webhooks",
        description: "Each says whether its latest attempt failed. Secrets are not shown again.",
        querystring: PageQuery,
        response: { 200: WebhookList },
      },
    },
    ({ principal, query }) => listWebhooks(services, principal, query),
  );

  app.delete(
    "/assistant/webhooks/:id",
    {
      config: { ...config, problems: ["not_found"] },
      schema: {
        operationId: "deleteWebhook",
        tags,
        summary: "Delete a webhook",
        description: "What it had yet to send is dropped. A request under way may still arrive.",
        params,
        response: { 204: NoContent("The webhook is deleted.") },
      },
    },
    async ({ principal, params: { id } }, reply) => {
      await deleteWebhook(services, principal, id);
      const { workspace, actor } = principal;
      services.log.info({ workspace, actor, subject: id }, "webhook deleted");
      return reply.code(204).send(null);
    },
  );

  app.get(
    "/assistant/webhooks/:id/failures",
    {
      config: { ...config, problems: ["not_found"] },
      schema: {
        operationId: "listWebhookFailures",
        tags,
        summary: "List a webhook's failed deliveries",
        description: "One leaves the list when a retry succeeds, or a week after it is abandoned.",
        params,
        querystring: PageQuery,
        response: { 200: DeliveryFailureList },
      },
    },
    ({ principal, params: { id }, query }) => listFailures(services, principal, id, query),
  );
}
