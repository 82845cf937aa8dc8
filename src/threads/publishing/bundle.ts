import * as esbuild from "esbuild";
import { packagePath } from "../../package-path.js";
import type { Site } from "./build.js";
import { confinedTo, parsing, PREFIX } from "./confine.js";
import { BuildError, type Sources } from "./sources.js";

const ERRORS_SHOWN = 10;

/** Where an entry point's output is served, with the styles that a script imported. */
export interface Bundled {
  url: string;
  stylesUrl?: string;
}

export async function bundle(sources: Sources, entries: string[]) {
  // Nothing is written. The folder only anchors the names of the outputs.
  const root = packagePath("");
  const { outputFiles, metafile } = await esbuild
    .build({
      ...parsing,
      entryPoints: entries.map((path, index) => ({ in: PREFIX + path, out: `app${index}` })),
      plugins: [confinedTo(sources)],
      absWorkingDir: root,
      outdir: root,
      write: false,
      metafile: true,
      publicPath: "/",
      entryNames: "assets/[name]-[hash]",
      chunkNames: "assets/chunk-[hash]",
      assetNames: "assets/file-[hash]",
      bundle: true,
      splitting: true,
    })
    .catch(explain);

  const site: Site = new Map(
    outputFiles.map(({ path, contents }) => [path.slice(root.length).replace("\\", "/"), contents]),
  );
  const bundled = new Map<string, Bundled>();
  for (const [path, { entryPoint, cssBundle }] of Object.entries(metafile.outputs)) {
    if (entryPoint === undefined) continue;
    const stylesUrl = cssBundle && `/${cssBundle}`;
    bundled.set(entryPoint.slice(PREFIX.length), { url: `/${path}`, stylesUrl });
  }
  return { site, bundled };
}

/** Throws if a script that is served as written cannot be parsed. */
export async function checkSyntax(path: string, content: Uint8Array | string): Promise<void> {
  await esbuild.transform(content, { sourcefile: path, logLevel: "silent" }).catch(explain);
}

function explain(failure: esbuild.BuildFailure): never {
  if (!Array.isArray(failure.errors)) throw failure;
  const lines = failure.errors.slice(0, ERRORS_SHOWN).map(({ text, location }) => {
    if (!location) return text;
    return `${location.file.replace(PREFIX, "")}:${location.line}:${location.column + 1}: ${text}`;
  });
  const more = failure.errors.length - lines.length;
  throw new BuildError([...lines, ...(more > 0 ? [`And ${more} more.`] : [])].join("\n"));
}
