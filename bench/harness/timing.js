export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const median = (values) => percentile(values, 0.5);

/** In milliseconds. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Times each piece of work in turn, round after round, and gives each one's median in ms. The
 * first quarter of the rounds only warm up.
 */
export async function medianTimes(works, rounds) {
  const times = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) times[index].push(await timed(work));
  }
  return times.map((own) => median(own.slice(Math.floor(rounds / 4))));
}
