// Importing a large OpenAPI document, and checking and serving what comes of it.
import { join } from "node:path";
import { ASSENT, createStore, startAssent } from "../harness/assent.js";
import { run } from "../harness/programs.js";
import { scratchFolder } from "../harness/scratch.js";
import { timed } from "../harness/timing.js";
import { atMost, figure, ms } from "../report/figures.js";
import { generateOpenApi } from "../workload/openapi.js";
import { createWorkload } from "../workload/workload.js";

const OPERATIONS = 1200;

export async function measure({ database }) {
  const folder = scratchFolder({ "openapi.json": generateOpenApi(OPERATIONS) });
  const [source, imported] = ["openapi.json", "tools.yaml"].map((name) => join(folder, name));
  const command = (...words) => timed(() => run([...ASSENT, "catalog", ...words]));

  const importing = await command("import", "--out", imported, source);
  const workload = await createWorkload({ catalog: [imported], workspaces: 1 });
  if (workload.catalog.tools.length !== OPERATIONS) throw new Error("The import lost operations.");
  const store = await createStore(database[0], workload);
  const times = {
    "`assent catalog check`": await command("check", imported),
    "`assent catalog diff`": await command("diff", imported, imported),
    "`assent serve`, to ready": await timed(() => startAssent(store, { core: undefined })),
  };
  return {
    tables: {
      catalog: [
        [`with ${figure(OPERATIONS)} imported tools`, "ms"],
        ...Object.entries(times).map(([what, time]) => [what, figure(time)]),
      ],
    },
    targets: [atMost(`Importing ${figure(OPERATIONS)} OpenAPI operations`, importing, 15_000, ms)],
  };
}
