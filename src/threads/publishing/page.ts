import { unescape } from "node:querystring";
import { defaultTreeAdapter as tree, html, parse, serialize } from "parse5";
import type { DefaultTreeAdapterTypes as Dom } from "parse5";
import type { Bundled } from "./bundle.js";
import { BuildError, isRemote, locate, type Sources } from "./sources.js";

export interface Page {
  path: string;
  document: Dom.Document;
  /** The modules and style sheets to bundle, each with the element that loads it. */
  entries: { element: Dom.Element; source: string }[];
  /** Classic scripts share their globals, which bundling would hide: they are served as written. */
  classicScripts: string[];
}

export const NEEDS_COMPILING = /\.(tsx?|jsx|[cm]ts)$/i;

/** Finds what a page loads from the project. Its inline modules are added to `sources`. */
export function readPage(sources: Sources, path: string): Page {
  const document = parse(new TextDecoder().decode(sources.get(path)));
  const page: Page = { path, document, entries: [], classicScripts: [] };

  for (const element of elementsOf(document)) {
    const kind = kindOf(element);
    if (kind === undefined) continue;
    const reference = attribute(element, kind === "styles" ? "href" : "src")?.trim();
    if (reference && !isRemote(reference)) {
      const source = locate(sources, unescape(reference), path);
      if (typeof source !== "string") throw new BuildError(`${path}: ${source.fault}`);
      if (kind === "classic" && !NEEDS_COMPILING.test(source)) page.classicScripts.push(source);
      else page.entries.push({ element, source });
    } else if (kind === "module" && reference === undefined) {
      const source = `${path}.script-${page.entries.length + 1}.tsx`;
      sources.set(source, Buffer.from(serialize(element)));
      page.entries.push({ element, source });
    }
  }
  return page;
}

/** The page, loading the bundles in place of their sources. */
export function writePage(page: Page, bundled: ReadonlyMap<string, Bundled>): Uint8Array {
  for (const { element, source } of page.entries) {
    const output = bundled.get(source);
    if (!output) throw new BuildError(`${page.path}: ${source} is not a script or a style sheet.`);
    if (element.tagName === "link") {
      setAttributes(element, { href: output.url });
      continue;
    }
    element.childNodes = [];
    setAttributes(element, { type: "module", src: output.url });
    if (output.stylesUrl && element.parentNode) {
      const link = tree.createElement("link", html.NS.HTML, []);
      setAttributes(link, { rel: "stylesheet", href: output.stylesUrl });
      tree.insertBefore(element.parentNode, link, element);
    }
  }
  return Buffer.from(serialize(page.document));
}

function kindOf(element: Dom.Element): "module" | "classic" | "styles" | undefined {
  if (element.tagName === "link") {
    return /\bstylesheet\b/i.test(attribute(element, "rel") ?? "") ? "styles" : undefined;
  }
  if (element.tagName !== "script") return undefined;
  const type = attribute(element, "type")?.toLowerCase() ?? "";
  if (type === "module") return "module";
  return type === "" || type.endsWith("/javascript") ? "classic" : undefined;
}

function* elementsOf(parent: Dom.ParentNode): Generator<Dom.Element> {
  for (const node of parent.childNodes) {
    if (!tree.isElementNode(node)) continue;
    yield node;
    yield* elementsOf(node);
  }
}

const attribute = (element: Dom.Element, wanted: string) =>
  element.attrs.find(({ name }) => name === wanted)?.value;

function setAttributes(element: Dom.Element, values: Record<string, string>): void {
  element.attrs = [
    ...element.attrs.filter(({ name }) => !Object.hasOwn(values, name)),
    ...Object.entries(values).map(([name, value]) => ({ name, value })),
  ];
}
