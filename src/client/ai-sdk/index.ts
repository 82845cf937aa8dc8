export type { ThreadOptions } from "./request.js";
export { resume, type Resumption } from "./resume.js";
export {
  type Answered,
  type GatedTools,
  gateTools,
  type GateToolsOptions,
  type Refusal,
} from "./gate-tools.js";
