import { Webhook as Signer } from "standardwebhooks";
import type { Delivery } from "../database/generated/client.js";
import { presentEvent, readEvent } from "../events/stored.js";
import { manifest } from "../manifest.js";
import type { Message } from "./post.js";

/** One attempt at a delivery, signed as Standard Webhooks describes. */
export function signedMessage(secret: string, delivery: Delivery): Message {
  const event = presentEvent(readEvent({ ...delivery, id: delivery.event_id, user: null }));
  const body = JSON.stringify({ ...event, timestamp: event.at });
  // Receivers drop ids that they have seen, and after a restore an event's id alone is used again.
  const id = `msg_${event.id}_${delivery.at.getTime()}`;
  const now = new Date();
  return {
    body,
    headers: {
      "content-type": "application/json",
      "user-agent": `Assent/${manifest.version}`,
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": new Signer(secret).sign(id, now, body),
    },
  };
}
