import type { onResponseHookHandler } from "fastify";
import type { Services } from "../services.js";
import type { App } from "./instance.js";

/** Times requests, and at the level `debug` logs each by its route: a URL can name a person. */
export function observeRequests(app: App, { log, metrics }: Services): void {
  const observe: onResponseHookHandler = ({ method, routeOptions }, reply, done) => {
    const labels = { method, route: routeOptions.url ?? "", status: reply.statusCode };
    metrics.durations.observe(labels, reply.elapsedTime / 1000);
    log.debug({ ...labels, ms: reply.elapsedTime }, "request");
    done();
  };
  app.addHook("onRoute", (route) => {
    if (!route.config?.hot || log.isLevelEnabled("debug")) route.onResponse = observe;
  });
}
