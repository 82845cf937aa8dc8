import { countByClass, groupByClass } from "../../catalog/classes.js";
import { fieldNames } from "../../catalog/format.js";
import { loadCatalog } from "../../catalog/load.js";
import { unlistedArguments } from "../../catalog/unlisted.js";
import { visible } from "../../text.js";
import { printJson } from "../terminal.js";

export async function check(paths: readonly string[], json: boolean): Promise<void> {
  const { tools, byFamily } = await loadCatalog(paths);
  for (const warning of tools.flatMap(unlistedArguments)) {
    console.error(`warning: ${visible(warning)}`);
  }

  if (json) {
    const entries = tools.map((tool) =>
      Object.fromEntries(fieldNames.map((name) => [name, tool[name]])),
    );
    printJson({ tools: entries });
    return;
  }

  const lines = [...byFamily.values()].flatMap((family) => [
    visible(family[0]?.area ?? ""),
    ...groupByClass(family).flatMap(([name, members]) =>
      members.map((tool) => `  ${name.padEnd(30)}${tool.name}`),
    ),
    "",
  ]);
  console.log([...lines, `No problems in ${countByClass(tools)}.`].join("\n"));
}
