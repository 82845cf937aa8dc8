// Packs src/client as assent-client-VERSION.tgz, into the folder named or else this one.
// The server must be built: the package's types are written from its schemas.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compile } from "json-schema-to-typescript";

const root = join(import.meta.dirname, "..");
const destination = resolve(process.argv[2] ?? ".");
const stage = mkdtempSync(join(tmpdir(), "assent-client-"));
const writeJson = (name, value) => writeFileSync(join(stage, name), JSON.stringify(value, null, 2));

try {
  cpSync(join(root, "src/client"), join(stage, "src"), { recursive: true });
  cpSync(join(root, "LICENSE"), join(stage, "LICENSE"));
  cpSync(join(root, "docs/client.md"), join(stage, "README.md"));
  cpSync(join(root, "docs/ai-sdk.md"), join(stage, "ai-sdk.md"));
  writeFileSync(join(stage, "src/types.ts"), await wireTypes());
  writeJson("package.json", manifest());
  writeJson("tsconfig.json", compilerSettings());

  const tsc = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--project", stage], { stdio: "inherit" });
  const name = execSync("npm pack --silent", { cwd: stage, encoding: "utf8" }).trim();
  cpSync(join(stage, name), join(destination, name));
  console.log(join(destination, name));
} finally {
  rmSync(stage, { recursive: true, force: true });
}

/** Plain declarations of the types that src/client/types.ts takes from the contract. */
async function wireTypes() {
  const source = readFileSync(join(root, "src/client/types.ts"), "utf8");
  const schemas = new Map();
  for (const [, names, file] of source.matchAll(/export type \{([^}]+)\} from "\.\.\/(.+)"/g)) {
    const contract = await import(pathToFileURL(join(root, "dist", file)).href);
    for (const name of names.match(/\w+/g)) schemas.set(name, contract[name]);
  }

  const namesByTitle = new Map([...schemas].map(([name, { title }]) => [title, name]));
  const settings = { bannerComment: "", additionalProperties: false, ignoreMinAndMaxItems: true };
  const declarations = [];
  for (const [name, schema] of schemas) {
    // A titled schema inside another is referred to by name, and not declared a second time.
    const json = JSON.stringify({ ...schema, title: undefined }, (_, value) =>
      typeof value?.title === "string" ? { tsType: namesByTitle.get(value.title) } : value,
    );
    declarations.push(await compile(JSON.parse(json), name, settings));
  }
  // Like the server's own types, and unlike an interface, an alias is assignable to a Record.
  return declarations.join("\n").replace(/^export interface (\w+)/gm, "export type $1 =");
}

function manifest() {
  const { version, license, engines } = JSON.parse(readFileSync(join(root, "package.json")));
  const entry = (path) => ({ types: `./dist/${path}.d.ts`, default: `./dist/${path}.js` });
  return {
    name: "assent-client",
    version,
    description: "Runs an AI assistant's tools only when Assent allows it.",
    license,
    type: "module",
    engines,
    sideEffects: false,
    files: ["dist", "ai-sdk.md"],
    types: "./dist/index.d.ts",
    exports: { ".": entry("index"), "./ai-sdk": entry("ai-sdk/index") },
    peerDependencies: { ai: "^6 || ^7" },
    peerDependenciesMeta: { ai: { optional: true } },
  };
}

/** With a browser's globals and without Node's, so that nothing slips in that a browser lacks. */
function compilerSettings() {
  return {
    extends: join(root, "tsconfig.json"),
    compilerOptions: {
      lib: ["es2024", "dom"],
      types: [],
      rootDir: "src",
      outDir: "dist",
      declaration: true,
      paths: { ai: [join(root, "node_modules/ai/dist/index.d.ts")] },
    },
    include: ["src"],
  };
}
