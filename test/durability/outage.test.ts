import { expect, test } from "vitest";
import { isOutage } from "../../dist/database/outage.js";

test.each([
  ["PANIC", "could not write to log file: Input/output error", true],
  ["ERROR", "could not extend file: File too large", true],
  ["ERROR", "could not extend file: Disk quota exceeded", true],
  ["ERROR", "cache lookup failed for type 0", false],
])("an internal %s, %s, is an outage: %s", (severity, message, expected) => {
  const fromPg = { code: "XX000", severity, message };
  const fromPrisma = { code: "P2010", meta: { driverAdapterError: { cause: fromPg } } };
  expect([fromPg, fromPrisma].map(isOutage)).toEqual([expected, expected]);
});
