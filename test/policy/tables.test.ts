import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { decideIn } from "./engine.ts";

for (const table of load(readFileSync(new URL("decisions.yaml", import.meta.url), "utf8"))) {
  describe(table.name, () => {
    for (const [tool, input, decision, reason, key = null] of table.calls) {
      test(`${tool} ${JSON.stringify(input)}: ${decision} ${reason}`, async () => {
        const verdict = await decideIn(table, { tool, input, ...table.context });
        expect(verdict).toMatchObject({ decision, reason, key });
      });
    }
  });
}
