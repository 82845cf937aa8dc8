import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { adminOf } from "./send.js";

/** Follows every workspace's events from the first, and resumes whenever the stream ends. */
export function startFollower(url) {
  const stopping = new AbortController();
  const follower = {
    ids: [],
    /** While this is set, it reads nothing. */
    stalled: false,
    stop: () => stopping.abort(),
  };

  async function follow() {
    const headers = { ...adminOf("*"), "last-event-id": follower.ids.at(-1) ?? 0 };
    const request = get(`${url}/assistant/events/stream`, { headers, agent: false });
    const hangUp = () => request.destroy();
    stopping.signal.addEventListener("abort", hangUp);
    request.on("error", hangUp).on("close", () => {
      stopping.signal.removeEventListener("abort", hangUp);
    });
    const [response] = await once(request, "response");
    const parser = createParser({ onEvent: ({ id }) => follower.ids.push(Number(id)) });
    for await (const text of response.setEncoding("utf8")) {
      parser.feed(text);
      while (follower.stalled && !stopping.signal.aborted) await sleep(50);
    }
  }

  void (async () => {
    while (!stopping.signal.aborted) {
      await follow().catch(() => {}); // What it misses by this is found at the end.
      await sleep(100);
    }
  })();
  return follower;
}
