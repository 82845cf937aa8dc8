import { posix } from "node:path";
import { unescape } from "node:querystring";
import type { Database } from "../../database/open.js";

export interface PageRequest {
  slug: string;
  url: string;
  /** A browser is opening a page, which the app's own router may know. */
  navigating: boolean;
  /** The `If-None-Match` header. */
  cached: string;
}

export interface SiteFile {
  path: string;
  hash: string;
  /** Null if the caller has it already. */
  content: Buffer | null;
}

/** The file of an app's live build that answers a request, if there is one. */
export async function findSiteFile(
  { pool }: Database,
  { slug, url, navigating, cached }: PageRequest,
): Promise<SiteFile | undefined> {
  const path = unescape(url.replace(/\?.*/s, "")).slice(1);
  if (path.includes("\0")) return undefined;
  const candidates = [path, posix.join(path, "index.html"), `${path}.html`];
  if (navigating && posix.extname(path) === "") candidates.push("index.html");

  const { rows } = await pool.query<SiteFile>(
    `SELECT path, hash, CASE WHEN strpos($3, hash) = 0 THEN content END AS content
     FROM site_files JOIN deployments ON deployments.id = deployment_id
     WHERE slug = $1 AND path = ANY($2) ORDER BY array_position($2, path) LIMIT 1`,
    [slug, candidates, cached],
  );
  return rows[0];
}
