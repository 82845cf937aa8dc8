// How figures are written, and how they are held against targets.

export const figure = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

export const ratio = (value) => `${value.toFixed(value < 10 ? 2 : 1)}×`;

export const ms = (value) => `${figure(value)} ms`;

export const megabytes = (value) => `${figure(value)} MB`;

export const atLeast = (what, value, floor, write = ratio) => ({
  what,
  measured: write(value),
  target: `at least ${write(floor)}`,
  met: value >= floor,
});

export const atMost = (what, value, ceiling, write = ratio) => ({
  what,
  measured: write(value),
  target: `at most ${write(ceiling)}`,
  met: value <= ceiling,
});

/** The results of `compare`, each beside `base`. `per` is how many units one answer holds. */
export const loadTable = (unit, results, base, per = 1) => [
  ["", `${unit} a second`, `to ${base.name}`, "p50, ms", "p99, ms", "CPU each, µs"],
  ...results.map(({ name, rate, p50, p99, cpu }) => [
    name,
    figure(rate * per),
    ratio(rate / base.rate),
    ...[p50, p99, cpu / per].map(figure),
  ]),
];
