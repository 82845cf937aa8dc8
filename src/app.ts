import Fastify from "fastify";
import { limits } from "./contract/limits.js";
import { Problem } from "./contract/problem.js";
import { guardRoutes } from "./http/access.js";
import { admitRequests } from "./http/admission.js";
import { serveApps } from "./http/apps.js";
import { parseBodies } from "./http/body.js";
import { allowOrigins } from "./http/cors.js";
import type { App } from "./http/instance.js";
import { keepToLanes } from "./http/lanes.js";
import { lingerOnClose } from "./http/linger.js";
import { observeRequests } from "./http/observe.js";
import { describeApi } from "./http/openapi.js";
import { servePages } from "./http/pages.js";
import { problemSender, sendClientError } from "./http/problems.js";
import { activityRoutes } from "./http/routes/activity.js";
import { serveBuilder } from "./http/routes/builder.js";
import { callRoutes } from "./http/routes/calls.js";
import { checkRoutes } from "./http/routes/checks.js";
import { eventRoutes } from "./http/routes/events.js";
import { grantRoutes } from "./http/routes/grants.js";
import { keyRoutes } from "./http/routes/keys.js";
import { restrictionRoutes } from "./http/routes/restrictions.js";
import { serviceRoutes } from "./http/routes/service.js";
import { signInRoutes } from "./http/routes/sign-in.js";
import { submitRoutes } from "./http/routes/submits.js";
import { toolRoutes } from "./http/routes/tools.js";
import { webhookRoutes } from "./http/routes/webhooks.js";
import { workspaceRoutes } from "./http/routes/workspaces.js";
import { createTurns } from "./http/turns.js";
import { validateRequests } from "./http/validation.js";
import type { Services } from "./services.js";

const features: ((app: App, services: Services) => void | Promise<void>)[] = [
  toolRoutes,
  grantRoutes,
  restrictionRoutes,
  checkRoutes,
  submitRoutes,
  callRoutes,
  activityRoutes,
  eventRoutes,
  webhookRoutes,
  keyRoutes,
  signInRoutes,
  workspaceRoutes,
  serveBuilder,
  serviceRoutes,
  servePages,
];

/** Builds the HTTP app. It listens on nothing. */
export async function buildApp(services: Services): Promise<App> {
  const sendProblem = problemSender(services);
  const app: App = Fastify({
    bodyLimit: limits.bodyBytes,
    requestTimeout: 60_000,
    // A parameter's own schema says how long it may be, and says it with a 422.
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 16_384 },
    return503OnClosing: false,
    frameworkErrors: sendProblem,
    clientErrorHandler: sendClientError,
  });
  lingerOnClose(app.server);
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler(({ method, url }) => {
    throw new Problem("not_found", `There is no ${method} ${url.split("?")[0]}. See /docs.`);
  });
  // Responses are built field by field from typed values, so they need no filtering.
  app.setSerializerCompiler(() => (body) => JSON.stringify(body));

  serveApps(app, services); // First: an app's host serves that app and nothing else.
  await allowOrigins(app, services.settings.corsOrigins);
  guardRoutes(app, services.authenticate);
  admitRequests(app, services.metrics);
  parseBodies(app, createTurns(services.giveWay));
  validateRequests(app);
  keepToLanes(app, services.giveWay);
  observeRequests(app, services);
  await describeApi(app);
  for (const feature of features) await feature(app, services);

  // A held submit answers as the server stops, and its connection must not then be kept alive.
  app.addHook("preClose", async () => {
    const sweep = setInterval(() => app.server.closeIdleConnections(), 20).unref();
    app.server.once("close", () => clearInterval(sweep));
  });
  return app;
}
