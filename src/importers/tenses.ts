import { createRequire } from "node:module";
import { getConjugation, getIngPart, mergeVerbsData } from "english-verbs-helper";

type Tables = Parameters<typeof mergeVerbsData>;

const require = createRequire(import.meta.url);
const verbs = mergeVerbsData(
  require("english-verbs-irregular/dist/verbs.json") as Tables[0],
  require("english-verbs-gerunds/dist/gerunds.json") as Tables[1],
);

// The library looks a word up by indexing, and would find an entry for "constructor".
Object.setPrototypeOf(verbs, null);

/** The tables lack most verbs with a prefix: "unstar" is inflected as "star" is. */
function byStem(verb: string, inflect: (stem: string) => string): string {
  const [, prefix = "", stem = ""] = /^(un|re|de|over)(\w{3,})$/.exec(verb) ?? [];
  const derived = !Object.hasOwn(verbs, verb) && Object.hasOwn(verbs, stem);
  return derived ? prefix + inflect(stem) : inflect(verb);
}

export const progressive = (verb: string): string =>
  byStem(verb, (stem) => getIngPart(verbs, stem).replace(/ueing$/, "uing"));

export const past = (verb: string): string =>
  byStem(verb, (stem) => {
    // Only the table of gerunds knows which regular verbs double their last letter.
    const [irregular, , gerund] = verbs[stem] ?? [];
    if (!irregular && gerund === `${stem}${stem.at(-1)}ing`) return gerund.replace(/ing$/, "ed");
    return getConjugation(verbs, stem, "SIMPLE_PAST", 0, {});
  });
