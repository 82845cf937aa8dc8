import type { Assent } from "../client/index.js";
import { createCards, type Patience } from "./cards.js";
import { tellClient } from "./downstream.js";
import { codes, errorResponse, type Notification, type Request, type Response } from "./jsonrpc.js";
import type { Link } from "./link.js";
import { createListChanges, LIST_CHANGED } from "./list-changes.js";
import { log } from "./log.js";
import { createNames } from "./names.js";
import { createOutcomes } from "./outcomes.js";
import { createToolCalls } from "./tool-calls.js";
import { createToolList } from "./tool-list.js";

export interface Settings extends Patience {
  prefix: string | undefined;
}

/** A lenient server might read any of these as `tools/call`. */
const isAboutTools = (method: string) =>
  /^tools/i.test(method.normalize("NFKC").replace(/\W/g, ""));

/** Says where each message goes. What is about tools is gated, and all else passes through. */
export function createRouter(assent: Assent, link: Link, settings: Settings) {
  const names = createNames(link, settings.prefix);
  const cards = createCards(assent, settings);
  const outcomes = createOutcomes();
  const listChanges = createListChanges();
  const { list, recheck } = createToolList(assent, link, names, listChanges.announce);
  const call = createToolCalls({
    assent,
    link,
    names,
    cards,
    outcomes,
    expiresIn: settings.expiresIn,
    onDenied: () => void recheck(),
  });

  async function answer(request: Request, signal: AbortSignal): Promise<Response> {
    const { id, method, params } = request;
    if (method === "tools/call") return call(request, signal);
    if (method === "tools/list") return list(request, signal);
    if (isAboutTools(method)) return errorResponse(id, codes.methodNotFound, "Method not found");

    const response = await listChanges.observe(request, link.request(request, signal));
    if (method.startsWith("tasks/")) await outcomes.noteAnswer(method, params?.taskId, response);
    return response;
  }

  function pass(message: Notification | Response): void {
    if ("method" in message && isAboutTools(message.method)) {
      return log(`Dropped a ${message.method} that has no id.`);
    }
    link.pass(message);
  }

  function fromUpstream(message: Request | Notification): void {
    if (message.method === LIST_CHANGED) names.forget();
    if (message.method.startsWith("notifications/tasks")) void outcomes.noteStatus(message.params);
    tellClient(message);
  }

  return { answer, pass, fromUpstream, closeCards: cards.close, flush: outcomes.flush };
}
