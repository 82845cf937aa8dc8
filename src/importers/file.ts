import { basename } from "node:path";
import { readDocuments } from "../catalog/documents.js";
import { messageOf } from "../text.js";
import { fromMcpList } from "./mcp-list.js";
import { fromOpenApi, isOpenApi } from "./openapi.js";
import { bundle } from "./references.js";
import type { ToolSource } from "./source.js";

/** Reads a saved MCP tool list or an OpenAPI document, whichever the file holds. */
export async function fromFile(file: string): Promise<ToolSource> {
  const documents = await readDocuments(file);
  const value = documents[0]?.value;
  try {
    if (documents.length > 1) throw new Error("it holds several documents: import one at a time");
    if (isOpenApi(value)) return fromOpenApi(await bundle(value, file), basename(file));
    const source = fromMcpList(value, `the MCP tool list ${basename(file)}`);
    if (source) return source;
    throw new Error(
      "it is neither an MCP tool list (which has `tools`) " +
        "nor an OpenAPI document (which has `openapi` or `swagger`)",
    );
  } catch (error) {
    throw new Error(`Cannot import ${file}: ${messageOf(error)}`);
  }
}
