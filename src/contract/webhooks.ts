import Type from "typebox";
import { EventType } from "./events.js";
import { NextCursor, Nullable, OneOf, Strict, Time } from "./primitives.js";

/** In one workspace. Those for all workspaces count as one more workspace's. */
export const MOST_WEBHOOKS = 20;

export const WebhookRequest = Strict(
  {
    url: Type.String({ maxLength: 2048, description: "The http or https URL to post to." }),
    types: Type.Optional(
      Type.Array(EventType, { minItems: 1, description: "What to send. Everything by default." }),
    ),
  },
  {
    title: "WebhookRequest",
    examples: [{ url: "https://example.com/assent", types: ["call.resolved"] }],
  },
);
export type WebhookRequest = Type.Static<typeof WebhookRequest>;

const webhookFields = {
  id: Type.String(),
  url: Type.String(),
  types: Nullable(Type.Array(EventType), "Null: every type."),
  failing: Type.Boolean({ description: "The latest attempt failed." }),
  disabled: Type.Boolean({ description: "The receiver answered 410, and is sent nothing more." }),
  paused_until: Nullable(Time(), "The receiver is overloaded, and is sent nothing before then."),
  last_error: Nullable(Type.String(), "Why the latest attempt failed."),
  last_attempt_at: Nullable(Time(), "When the latest attempt was made."),
  created_at: Time(),
  created_by: Type.String({ description: "The user, or else the key, that made it." }),
};

export const Webhook = Type.Object(webhookFields, {
  title: "Webhook",
  description: "A URL that is sent the workspace's events.",
});
export type Webhook = Type.Static<typeof Webhook>;

export const NewWebhook = Type.Object(
  { ...webhookFields, secret: Type.String({ description: "Verifies deliveries. Shown once." }) },
  { title: "NewWebhook", description: "A webhook with its signing secret." },
);
export type NewWebhook = Type.Static<typeof NewWebhook>;

export const WebhookList = Type.Object(
  { webhooks: Type.Array(Webhook), next_cursor: NextCursor },
  { title: "WebhookList", description: "Webhooks, oldest first." },
);
export type WebhookList = Type.Static<typeof WebhookList>;

export const DeliveryFailure = Type.Object(
  {
    event_id: Type.Integer(),
    event_type: EventType,
    status: OneOf(["retrying", "abandoned"], "A delivery is abandoned after a day, or a 410."),
    attempts: Type.Integer({ description: "0 if it was abandoned before its turn came." }),
    error: Type.String({ description: "Why the latest attempt failed, or none will follow." }),
    last_attempt_at: Time("With no attempt, the event's time."),
    next_attempt_at: Nullable(Time(), "Null once it is abandoned."),
  },
  { title: "DeliveryFailure", description: "An event that the receiver has not accepted." },
);
export type DeliveryFailure = Type.Static<typeof DeliveryFailure>;

export const DeliveryFailureList = Type.Object(
  { failures: Type.Array(DeliveryFailure), next_cursor: NextCursor },
  { title: "DeliveryFailureList", description: "Failed deliveries, newest event first." },
);
export type DeliveryFailureList = Type.Static<typeof DeliveryFailureList>;
