import type { Services } from "../services.js";
import type { App } from "./instance.js";

export function serveApps(_app: App, _services: Services): void {}
