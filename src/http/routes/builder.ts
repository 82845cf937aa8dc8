import type { Services } from "../../services.js";
import { startBuilder } from "../../threads/start.js";
import { hostsOf } from "../apps.js";
import type { App } from "../instance.js";
import { mcpRoutes } from "./mcp.js";
import { projectRoutes } from "./projects.js";
import { threadRoutes } from "./threads.js";

/** The app builder's routes are the same with a model and without. */
export function serveBuilder(app: App, services: Services): void {
  const { builder, stop } = startBuilder(services, hostsOf(app, services));
  app.addHook("onClose", stop);
  threadRoutes(app, builder);
  projectRoutes(app, builder);
  mcpRoutes(app, services, builder);
}
