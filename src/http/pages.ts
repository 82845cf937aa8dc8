import type { Services } from "../services.js";
import type { App } from "./instance.js";

export async function servePages(_app: App, _services: Services): Promise<void> {}
