// Values that fit a schema, and changes that may make them unfit. None of them is an address.
import { times } from "../../bench/workload/random.js";
import { resolved } from "./document.ts";

const nested = (depth) => (depth === 0 ? {} : { a: nested(depth - 1) });

const texts = [
  ["", " ", ".", "..", "../a", "a//b/", "*", "%", "%00", "_", "\\", "'", '"', "${a}", "$1", "=1+1"],
  ["__proto__", "constructor", "toString", "toJSON", "length", "null", "NULL", "true", "{a,b}"],
  ["0", "-1", "1e3", "007", "9".repeat(15), "9".repeat(20), "AAAA", "W10", "e30", "bnVsbA"],
  ["\0", "a\nb", "\t", "\u001b[0m", "\u0085", "\u2028", "\u202e", "\ufeff", "\uffff", "\ud800"],
  ["é", "e\u0301", "İ", "😀", "<b>", "00000000-0000-0000-0000-000000000000"],
  ["FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF", "+01:00", "Etc/GMT+12", "US/Pacific-New", "PST", "CET"],
].flat();

const instants = [
  ["2999-01-01T00:00:00Z", "2999-01-01t00:00:00z", "2999-01-01T00:00:00.123456789012+23:59"],
  ["0000-01-01T00:00:00Z", "0001-01-01T00:00:00+01:00", "0099-12-31T00:00:00Z"],
  ["9999-12-31T23:59:59.999Z", "9999-12-31T23:59:59-01:00", "1969-12-31T23:59:59Z"],
  ["2998-12-31T23:59:60Z", "2999-02-30T00:00:00Z", "2999-01-01T24:00:00Z"],
].flat();

const numbers = [0, -1, 0.5, 1e-7, 5e-324, 2 ** 31, 2 ** 53 - 1, 2 ** 53, 1e308];

export const awkwardText = (random) => random.pick(texts);

/** Any JSON value, with a liking for those that programs get wrong. */
export function anyValue(random, depth = 2) {
  const some = (make) => times(depth > 0 ? random.below(4) : 0, make);
  return random.pick([
    () => awkwardText(random),
    () => awkwardText(random),
    () => random.pick([random.word(), random.pick(instants), random.text(300)]),
    () => random.pick(numbers),
    () => random.pick([null, true, false]),
    () => some(() => anyValue(random, depth - 1)),
    () => Object.fromEntries(some(() => [awkwardText(random), anyValue(random, depth - 1)])),
    () => nested(random.pick([1, 62, 63, 64, 65, 300])),
  ])();
}

/** A value for the field `name`. Most often it is one of those `known` to mean something there. */
export function validValue(random, reference, name, known) {
  const schema = resolved(reference);
  if (known[name] && random.chance(0.85)) return structuredClone(random.pick(known[name]));
  if (schema.enum) return random.pick(schema.enum);
  switch (schema.type) {
    case "boolean":
      return random.chance(0.5);
    case "integer":
      return random.pick([schema.minimum, schema.maximum, schema.default]) ?? 1;
    case "number":
      return random.pick([schema.minimum ?? 5e-324, 0.001, 1, schema.maximum]);
    case "array":
      return times(1 + random.below(3), () => validValue(random, schema.items, name, known));
    case "object":
      return validObject(random, schema, known);
    default:
      return validText(random, schema);
  }
}

function validObject(random, { properties, required = [] }, known) {
  if (!properties) return { [awkwardText(random)]: anyValue(random) };
  const share = random.pick([0, 0.3, 0.7]);
  return Object.fromEntries(
    Object.entries(properties)
      .filter(([name]) => required.includes(name) || random.chance(share))
      .map(([name, schema]) => [name, validValue(random, schema, name, known)]),
  );
}

function validText(random, { format, pattern = "", minLength = 0, maxLength = 300 }) {
  if (format === "date-time") return random.pick(instants);
  // Varied, since the database compresses a repeated character and so would not meet its limits.
  const longest = () =>
    times(Math.min(maxLength, 600), () => String.fromCodePoint(0x20000 + random.below(40_000)));
  const candidates = [random.word(), longest().join(""), ...times(3, () => awkwardText(random))];
  const fitting = candidates.filter(
    (text) => text.length >= minLength && text.isWellFormed() && new RegExp(pattern).test(text),
  );
  return random.pick(fitting) ?? "1";
}

/** A copy with one part replaced, removed or added. `fresh` makes the new values. */
export function mutated(random, value, fresh = () => anyValue(random), names = texts) {
  if (typeof value !== "object" || value === null || random.chance(0.03)) return fresh();
  const entries = Object.entries(value);
  const index = random.below(entries.length);
  const change = entries.length === 0 ? "add" : random.pick(["add", "remove", ...Array(6)]);
  if (change === "add") entries.push([random.pick(names), fresh()]);
  else if (change === "remove") entries.splice(index, 1);
  else entries[index][1] = mutated(random, entries[index][1], fresh, names);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
