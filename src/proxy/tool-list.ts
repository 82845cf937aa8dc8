import { asList } from "../catalog/json.js";
import type { Assent, ListedTool } from "../client/index.js";
import { unexpected } from "../client/transport.js";
import { type Fields, fieldsOf, type Request, type Response } from "./jsonrpc.js";
import type { Link } from "./link.js";
import { log } from "./log.js";
import type { Names } from "./names.js";

const RECHECK_MS = 15_000;

type Catalog = ReadonlyMap<string, ListedTool>;

export async function readCatalog(assent: Assent, signal?: AbortSignal): Promise<Catalog> {
  const { tools } = await assent.tools.list({}, { signal });
  if (!Array.isArray(tools)) throw unexpected(assent.url, "something that is not a list of tools");
  return new Map(tools.map((tool) => [tool.name, tool]));
}

const isOffered = (tool?: ListedTool) => tool?.decision === "allow" || tool?.decision === "ask";

const offeredIn = (catalog: Catalog) =>
  [...catalog.keys()].filter((name) => isOffered(catalog.get(name))).join();

/** The upstream's list of tools, less those that could never run. */
export function createToolList(assent: Assent, link: Link, names: Names, onChange: () => void) {
  /** What was on offer when the client last heard. Undefined until it has asked. */
  let offered: string | undefined;

  async function list(request: Request, signal: AbortSignal): Promise<Response> {
    if (!request.params?.cursor) names.forget();
    const [page, catalog] = await Promise.all([
      link.request(request, signal),
      readCatalog(assent, signal).catch((error: unknown) => {
        // So that the client is told to ask again once Assent is back.
        offered = "";
        throw error;
      }),
    ]);
    if (page.error) return page;
    offered = offeredIn(catalog);

    const result = fieldsOf(page.result);
    const tools: Fields[] = [];
    const unknown: string[] = [];
    for (const tool of asList(result.tools).map(fieldsOf)) {
      const name = await names.lookUp(String(tool.name), async () => catalog, request, signal);
      const entry = catalog.get(name);
      if (!entry) unknown.push(name);
      if (!isOffered(entry)) continue;
      // A questions tool gives the person's answers, whatever output the upstream promises.
      tools.push(entry?.questions ? { ...tool, outputSchema: undefined } : tool);
    }
    if (unknown.length > 0) log(`Not in the catalogue, so not listed: ${unknown.join(", ")}`);

    // The list is now one workspace's, and changes when its settings do.
    const caching = "cacheScope" in result ? { cacheScope: "private", ttlMs: 0 } : {};
    return { id: page.id, result: { ...result, ...caching, tools } };
  }

  /** Otherwise a client that listed while the assistant was paused would never get its tools. */
  async function recheck(): Promise<void> {
    if (offered === undefined) return;
    const now = await readCatalog(assent).then(offeredIn, () => offered);
    if (now === offered) return;
    offered = now;
    onChange();
  }
  // A runtime's key is sent no events about settings.
  setInterval(() => void recheck(), RECHECK_MS).unref();

  return { list, recheck };
}
