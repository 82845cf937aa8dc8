import type { Catalog } from "../catalog/tool.js";
import type { EventLog } from "../events/change.js";
import type { Ruling } from "../policy/explain.js";
import type { ViewOf } from "./views.js";

/** What deciding and changing the rules depend on. */
export interface Permissions extends EventLog {
  catalog: Catalog;
  viewOf: ViewOf;
  /** Counts a decision that was given out, for the metrics. */
  count: (ruling: Ruling) => void;
}
