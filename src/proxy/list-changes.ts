import { tellClient } from "./downstream.js";
import { fieldsOf, type Id, type Request, type Response } from "./jsonrpc.js";

export const LIST_CHANGED = "notifications/tools/list_changed";
const SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId";

/** Tells the client that its tools have changed, if it expects to be told. */
export function createListChanges() {
  let promised = false;
  const subscriptions = new Set<Id>();

  return {
    /** Learns from a request that passes through, and from its answer. */
    async observe({ id, method, params }: Request, answer: Promise<Response>): Promise<Response> {
      if (method === "subscriptions/listen" && fieldsOf(params?.notifications).toolsListChanged) {
        subscriptions.add(id);
      }
      const response = await answer.finally(() => subscriptions.delete(id));
      if (method === "initialize") {
        const { tools } = fieldsOf(fieldsOf(response.result).capabilities);
        promised = fieldsOf(tools).listChanged === true;
      }
      return response;
    },

    announce(this: void): void {
      if (promised) tellClient({ method: LIST_CHANGED });
      for (const id of subscriptions) {
        tellClient({ method: LIST_CHANGED, params: { _meta: { [SUBSCRIPTION]: id } } });
      }
    },
  };
}
