const WORDS = `account address agent amount answer batch board budget campaign channel city client
  column comment company contact contract country customer deal document draft email event field
  filter folder form group invoice label lead list meeting member message note order owner page
  partner payment person plan product project quote record region report review role schedule
  segment signal source stage survey table task team template ticket topic vendor`.split(/\s+/);

/** Seeded, so that every run has the same workload. The generator is Park and Miller's. */
export function createRandom(seed) {
  let state = seed;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const below = (limit) => Math.floor(next() * limit);
  const pick = (items) => items[below(items.length)];
  const word = () => pick(WORDS);
  return {
    below,
    pick,
    word,
    chance: (share) => next() < share,
    text(length) {
      let text = word();
      while (text.length < length) text += ` ${word()}`;
      return text.slice(0, length);
    },
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
