import { hash } from "node:crypto";
import { createRandom } from "../../bench/workload/random.js";

export const seed = process.env.ASSENT_TEST_SEED ?? "1";

/** How many times longer than usual the generated tests run. */
export const effort = Number(process.env.ASSENT_TEST_EFFORT ?? 1);

export const timeout = 180_000 * effort;

/** Each name has its own sequence, so a test run alone gets what it got among the others. */
export const randomFor = (name) =>
  createRandom(1 + Number.parseInt(hash("sha256", `${seed} ${name}`).slice(0, 7), 16));
