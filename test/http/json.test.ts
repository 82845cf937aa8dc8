import fc from "fast-check";
import { expect, test } from "vitest";
import { readJson } from "../../src/http/json.ts";
import { survey } from "../../src/http/survey.ts";

const read = (text) => readJson(text, survey(text).fields, 64);
const awkward = fc.string({ unit: fc.constantFrom('"', "\\", ":", "{", "[", " ", "a") });
const objects = fc.dictionary(awkward, fc.oneof(awkward, fc.dictionary(awkward, awkward)));

test("a field named twice is refused, and nothing in a string is taken for one", () => {
  fc.assert(
    fc.property(objects, awkward, (object, name) => {
      const text = JSON.stringify({ ...object, [name]: 1 }, null, 1);
      expect(read(text)).toEqual(JSON.parse(text));
      expect(() => read(`{${JSON.stringify(name)}:2,${text.slice(1)}`)).toThrow("twice");
    }),
    { seed: 1, numRuns: 500 },
  );
});
