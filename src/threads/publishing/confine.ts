import { createRequire } from "node:module";
import { dirname, sep } from "node:path";
import * as esbuild from "esbuild";
import { packagePath } from "../../package-path.js";
import { asText } from "../project/project.js";
import { isRemote, locate, type Sources } from "./sources.js";

const NAMESPACE = "project";

/** Marks an entry point as a file of the project. */
export const PREFIX = `${NAMESPACE}:`;

/** Shared by the build and by the search for patterns, which must read a module alike. */
export const parsing = {
  // Without this esbuild looks for a tsconfig.json on the host, and obeys its paths.
  tsconfigRaw: {},
  format: "esm",
  jsx: "automatic",
  minify: true,
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "silent",
} satisfies esbuild.CommonOptions;

const SUPPLIED = new Set(["react", "react/jsx-runtime", "react-dom", "react-dom/client"]);

const reactDom = createRequire(createRequire(import.meta.url).resolve("react-dom"));
const suppliedFolders = ["react", "react-dom", "scheduler"].map(
  (name) => dirname(reactDom.resolve(name)) + sep,
);

const scriptLoaders: [RegExp, esbuild.Loader][] = [
  [/\.tsx$/i, "tsx"],
  [/\.[cm]?ts$/i, "ts"],
  [/\.([cm]?js|jsx)$/i, "jsx"],
];

const otherLoaders: [RegExp, esbuild.Loader][] = [
  [/\.module\.css$/i, "local-css"],
  [/\.css$/i, "css"],
  [/\.json$/i, "json"],
];

const ANY = /(?:)/;

const refuse = (text: string) => ({ errors: [{ text }] });

/** Lets a build read `sources` and React, and nothing else. */
export function confinedTo(sources: Sources): esbuild.Plugin {
  return {
    name: NAMESPACE,
    setup(build) {
      build.onResolve({ filter: /^project:/ }, ({ path, kind }) =>
        kind === "entry-point" ? { path: path.slice(PREFIX.length), namespace: NAMESPACE } : null,
      );

      build.onResolve({ filter: ANY, namespace: NAMESPACE }, ({ path, importer, kind }) => {
        if (isRemote(path)) return { external: true };
        const inCss = kind === "url-token" || kind === "import-rule" || kind === "composes-from";
        if (inCss || /^[./]/.test(path)) {
          const found = locate(sources, path, importer);
          if (typeof found !== "string") return refuse(found.fault);
          return { path: found, namespace: NAMESPACE, suffix: /#.*/.exec(path)?.[0] };
        }
        if (SUPPLIED.has(path)) {
          return build.resolve(path, { kind, namespace: "file", resolveDir: packagePath("") });
        }
        const advice = 'the only packages are react and react-dom, and a path starts with "./"';
        return refuse(`Could not resolve "${path}": ${advice}.`);
      });

      build.onLoad({ filter: ANY, namespace: NAMESPACE }, async ({ path }) => {
        const contents = sources.get(path) ?? new Uint8Array();
        const loader = scriptLoaders.find(([name]) => name.test(path))?.[1];
        if (!loader) {
          return {
            contents,
            loader: otherLoaders.find(([name]) => name.test(path))?.[1] ?? "file",
          };
        }
        // In CommonJS `module.require` takes patterns too, and a transform does not report those.
        const asModule = `${asText(contents)}\nexport {};`;
        return {
          contents: asModule,
          loader,
          errors: await computedImports(path, asModule, loader),
        };
      });

      // The backstop: however esbuild came by a path on the host, only React's are read.
      build.onLoad({ filter: ANY, namespace: "file" }, ({ path }) =>
        suppliedFolders.some((folder) => path.startsWith(folder))
          ? null
          : refuse("An import leads outside the project."),
      );
    },
  };
}

/**
 * esbuild takes `import("../" + name)` for a pattern, and searches the host's disk for it without
 * asking any plugin. A transform has no disk, so it can look for such imports first.
 */
async function computedImports(path: string, code: string, loader: esbuild.Loader) {
  try {
    await esbuild.transform(code, {
      ...parsing,
      loader,
      sourcefile: path,
      logOverride: { "unsupported-dynamic-import": "error", "unsupported-require-call": "error" },
    });
    return [];
  } catch (failure) {
    return (failure as esbuild.TransformFailure).errors;
  }
}
