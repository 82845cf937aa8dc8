import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { fileFormat } from "../dist/catalog/format.js";

const filepath = new URL("../catalog.schema.json", import.meta.url);
const options = { ...(await resolveConfig(filepath)), parser: "json" };
writeFileSync(filepath, await format(JSON.stringify(fileFormat), options));
