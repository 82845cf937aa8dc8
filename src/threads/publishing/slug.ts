import { randomBytes } from "node:crypto";
import slugify from "slugify";

/** A DNS label has 63 characters at most, and a taken slug needs room for its number. */
const STEM_LENGTH = 55;

/** The subdomain that a name asks for. */
export function slugOf(name: string): string {
  const latin = name
    .normalize("NFKD")
    .replace(/[\p{Mark}'’]/gu, "")
    .replace(/[^\p{Script=Latin}0-9]+/gu, " ");
  const slug = slugify(latin, { lower: true, strict: true }).slice(0, STEM_LENGTH);
  return slug.replace(/-$/, "") || `app-${randomBytes(5).toString("hex")}`;
}

/** The first of `slug`, `slug-2`, `slug-3` and so on that is not taken. */
export function firstFree(slug: string, taken: ReadonlySet<string>): string {
  let candidate = slug;
  for (let number = 2; taken.has(candidate); number++) candidate = `${slug}-${number}`;
  return candidate;
}
