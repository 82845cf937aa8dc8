import { dump } from "js-yaml";
import { loadCatalog } from "../../dist/catalog/load.js";
import { scratchFile } from "../harness/scratch.js";
import { createRandom, times } from "./random.js";

const TOOLS_PER_AREA = 20;

const read = { write: false };
const write = { write: true };
const conditional = {
  write: false,
  conditional_write: true,
  write_when: "has(input.table_id) && input.table_id != null",
};

/** Every ten tools have these classes. */
const CLASSES = [
  ...times(3, () => read),
  ...times(4, () => write),
  conditional,
  { write: true, destructive: true },
  { write: true, grantable: false },
];

/** No two have the same schema. */
function toolEntry(random, index) {
  const noun = random.word();
  return {
    name: `${random.word()}_${noun}_${index}`,
    area: `area_${Math.floor(index / TOOLS_PER_AREA)}`,
    action_label: `Work on a ${noun}`,
    running_label: `Working on a ${noun}`,
    label: `Worked on a ${noun}`,
    description: random.text(60 + random.below(120)),
    ...CLASSES[index % CLASSES.length],
    input_schema: {
      type: "object",
      properties: {
        [`${noun}_id`]: { type: "string", maxLength: 64 + index },
        table_id: { type: ["string", "null"] },
        mode: { enum: ["draft", "final"] },
        limit: { type: "integer", minimum: 1, maximum: 100 },
        text: { type: "string" },
        rows: {
          type: "array",
          items: {
            type: "object",
            properties: { name: { type: "string" }, score: { type: "number" } },
            required: ["name"],
          },
        },
      },
      required: [`${noun}_id`, "mode", "text"],
      additionalProperties: false,
    },
  };
}

/** The registry of these catalogue files, with their paths. */
export const readCatalog = async (paths) => ({ ...(await loadCatalog(paths)), paths });

export function generateCatalog(size) {
  const random = createRandom(1);
  const tools = times(size, (index) => toolEntry(random, index));
  return readCatalog([scratchFile("tools.yaml", dump({ tools }))]);
}
