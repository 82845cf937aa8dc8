import { send } from "../harness/load.js";

/**
 * Sends every request of each load once, and throws unless all give the first load's verdicts.
 * A load's `verdicts` reads them from an answer. A peer is held to the fields that it gives.
 */
export async function requireAgreement([reference, ...others]) {
  const expected = await verdictsOf(reference);
  for (const load of others) {
    const found = await verdictsOf(load);
    for (const [index, verdict] of expected.entries()) {
      const fields = Object.entries(found[index] ?? { decision: "none" });
      if (fields.every(([field, value]) => verdict[field] === value)) continue;
      throw new Error(
        `On check ${index}, ${load.server.name} says ${JSON.stringify(found[index])} ` +
          `and ${reference.server.name} says ${JSON.stringify(verdict)}.`,
      );
    }
  }
  return expected;
}

async function verdictsOf({ server, requests, verdicts }) {
  const found = [];
  for (const request of requests) found.push(...verdicts(JSON.parse(await send(server, request))));
  return found;
}
