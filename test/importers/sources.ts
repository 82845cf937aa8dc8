import { buildCatalog } from "../../dist/catalog/load.js";
import { draftCatalog } from "../../dist/importers/draft.js";
import { fromMcpList } from "../../dist/importers/mcp-list.js";
import { fromOpenApi } from "../../dist/importers/openapi.js";

const entriesOf = (source, options) =>
  draftCatalog(source, { asWrite: [], ...options }).tools.map(({ entry }) => entry);

export const importTools = (tools, options) => entriesOf(fromMcpList(tools, "a list"), options);

export const importDocument = (document, options) =>
  entriesOf(fromOpenApi({ openapi: "3.0.3", ...document }, "api.json"), options);

/** The entry for one operation, such as "GET /pets". */
export function importOperation(route, operation, document = {}) {
  const [method, path] = route.split(" ");
  return importDocument({
    ...document,
    paths: { [path]: { [method.toLowerCase()]: operation } },
  })[0];
}

export const jsonBody = (schema) => ({
  requestBody: { required: true, content: { "application/json": { schema } } },
});

/** What the imported tool makes of a call: "invalid", or its effect. */
export async function effectOf(entry, input = {}) {
  const [findings] = await buildCatalog([entry]).inspect([{ tool: entry.name, input }]);
  if (findings.fault) return "invalid";
  if (entry.destructive || findings.destructiveWhen) return "destructive";
  return entry.write || (entry.conditional_write && findings.writeWhen) ? "write" : "read";
}
