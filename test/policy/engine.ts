import { buildCatalog } from "../../src/catalog/load.ts";
import { decide } from "../../src/policy/decide.ts";
import { noRules } from "../../src/policy/rules.ts";
import { sampleTools } from "../support/catalog.ts";

export const NOW = 1000;

export const catalog = buildCatalog(sampleTools);

/** A grant with no limits, given for the tool as it is, unless `fields` say otherwise. */
export const grant = (fields) => ({
  thread_id: null,
  user: null,
  where: null,
  expires_at: null,
  fingerprint: catalog.byName.get(fields.key)?.fingerprint ?? null,
  ...fields,
});

/** Decides a call at `NOW`. `revoked` are grants that were made and then removed. */
export async function decideIn({ grants = [], revoked = [], restrictions, inherited }, call) {
  const rules = noRules();
  for (const each of [...grants, ...revoked]) rules.grants.put(grant(each));
  for (const each of revoked) rules.grants.remove(grant(each));
  for (const entry of Object.entries(restrictions ?? {})) rules.restrictions.set(...entry);
  for (const entry of Object.entries(inherited ?? {})) rules.inherited.set(...entry);
  const [findings] = await catalog.inspect([call]);
  return decide(catalog.byName.get(call.tool), rules, { ...call, findings }, NOW);
}
