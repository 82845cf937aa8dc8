import { asList, asObject } from "../catalog/json.js";

const MOST_PAGES = 1000;

/** The tools of every page of `tools/list`. `getPage` gives one request's result. */
export async function toolsOfAllPages(getPage: (cursor: unknown) => Promise<unknown>) {
  const tools: unknown[] = [];
  const cursors = new Set<unknown>();
  let cursor: unknown;
  do {
    if (cursors.has(cursor) || cursors.size === MOST_PAGES) {
      throw new Error("The server's list of tools does not end.");
    }
    cursors.add(cursor);
    const page = asObject(await getPage(cursor));
    tools.push(...asList(page.tools));
    cursor = page.nextCursor;
  } while (cursor);
  return tools;
}
