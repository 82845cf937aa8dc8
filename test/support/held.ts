import { expect } from "vitest";
import { operatorKey } from "./server.ts";

/** Waits until the server holds exactly this many submits. */
export async function untilHeld(server, count) {
  const held = async () => {
    const { text } = await server.as(operatorKey).get("/metrics");
    return Number(/^assent_held_submits (\d+)/m.exec(text)[1]);
  };
  await expect.poll(held, { interval: 20 }).toBe(count);
}
