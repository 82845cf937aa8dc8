import { randomUUID } from "node:crypto";
import { toolsOfAllPages } from "../importers/mcp-pages.js";
import { catalogNames } from "../importers/names.js";
import { fieldsOf, type Request } from "./jsonrpc.js";
import type { Link } from "./link.js";
import { envelopeOf } from "./revisions.js";

interface UpstreamTool {
  /** What `assent catalog import` calls it. */
  imported: string;
  inputSchema: unknown;
}

export type Names = ReturnType<typeof createNames>;

/** Says under which name in the catalogue an upstream's tool is looked up. */
export function createNames(link: Link, prefix: string | undefined) {
  const prefixed = (name: string) => (prefix ? `${prefix}__${name}` : name);
  let listed = new Map<string, UpstreamTool>();

  /** The import's name for a tool, where the server's other tools have no bearing on it. */
  function plain(name: string): string | undefined {
    const [imported] = /^[\w-]+$/.test(name) ? catalogNames([name], prefix) : [];
    return imported;
  }

  async function listAll(cause: Request, signal: AbortSignal) {
    const all = await toolsOfAllPages(async (cursor) => {
      const params = { ...envelopeOf(cause), cursor };
      const page = await link.request({ id: randomUUID(), method: "tools/list", params }, signal);
      if (page.error) throw new Error(`Cannot list the tools: ${JSON.stringify(page.error)}`);
      return page.result;
    });
    const tools = all.map(fieldsOf);
    const names = tools.map(({ name }) => String(name));
    const entries = catalogNames(names, prefix).map(
      (imported, at) =>
        [names[at] ?? "", { imported, inputSchema: tools[at]?.inputSchema }] as const,
    );
    // Of two tools with one name, the first keeps it.
    return new Map(entries.toReversed());
  }

  async function find(name: string, cause: Request, signal: AbortSignal) {
    if (!listed.has(name)) listed = await listAll(cause, signal);
    return listed.get(name);
  }

  return {
    find,
    /** The upstream's tools may have changed. */
    forget: () => listed.clear(),

    /**
     * Respelling a name by itself would give `a.b` the class of another tool, `a_b`. So such a name
     * is the catalogue's own if it has it, or else follows from the upstream's whole list.
     */
    async lookUp(
      name: string,
      catalog: () => Promise<ReadonlyMap<string, unknown>>,
      cause: Request,
      signal: AbortSignal,
    ): Promise<string> {
      const known = plain(name);
      if (known) return known;
      if ((await catalog()).has(prefixed(name))) return prefixed(name);
      return (await find(name, cause, signal))?.imported ?? prefixed(name);
    },
  };
}
