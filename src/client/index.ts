import { createGate } from "./gate.js";
import { createResources } from "./resources.js";
import { type ClientOptions, createTransport } from "./transport.js";

export { AssentError, type ErrorCode } from "./error.js";
export type { StreamOptions } from "./event-stream.js";
export type { Allowed, GateOptions, GateRequest, GateResult, NotAllowed, Ran } from "./gate.js";
export type { Report } from "./outcome.js";
export type { WaitOptions } from "./submit.js";
export type { ClientOptions, RequestOptions } from "./transport.js";
export type * from "./types.js";

export type Assent = ReturnType<typeof createClient>;

/** A client holds no connection and no state, so one for each workspace or user costs nothing. */
export function createClient(options: ClientOptions) {
  const transport = createTransport(options);
  const resources = createResources(transport);
  return {
    /** Where Assent is served, with no slash at the end. */
    url: transport.base,
    ...createGate(transport, resources.calls),
    ...resources,
  };
}
