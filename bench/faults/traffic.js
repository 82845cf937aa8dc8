import { setTimeout as sleep } from "node:timers/promises";
import { atEnd } from "../harness/scratch.js";
import { createRandom, times } from "../workload/random.js";
import { startFollower } from "./follower.js";
import { adminOf, inDoubt, must, send } from "./send.js";
import { stories } from "./stories.js";

const WORKSPACES = 20;
const WITH_WEBHOOK = 2;
const MOST_UNDER_WAY = 500;
const GIVE_UP_MS = 90_000;

/**
 * Starts `rate` stories a second, however slowly the earlier ones go, and records every request in
 * `history`. `finish` lets those under way end.
 */
export async function startTraffic({ replicas, provider, receiver }, { seed, rate }) {
  const random = createRandom(seed);
  const workspaces = await createWorkspaces(replicas[0].url, receiver);
  const followers = replicas.map(({ url }) => startFollower(url));
  const history = [];
  const underWay = new Set();
  const spareWorkspaces = [];
  const failures = [];
  let started = 0;
  let abandoned = false;

  async function record({ url }, note, headers, route, body) {
    const start = performance.now();
    const answer = await send(url, headers, route, body);
    const { decision, call, code } = answer.body ?? {};
    const { status, retryAfter } = answer;
    const seen = { status, retryAfter, code, decision, callStatus: call?.status };
    history.push({ ...note, ...seen, start, end: performance.now() });
    return answer;
  }

  function startStory() {
    if (underWay.size >= MOST_UNDER_WAY) return;
    const own = createRandom(1 + random.below(2 ** 30));
    const askAll = (...request) => Promise.all(replicas.map((each) => record(each, ...request)));
    async function ask(...request) {
      for (const since = performance.now(); performance.now() - since < GIVE_UP_MS;) {
        const answer = await record(own.pick(replicas), ...request);
        if (!inDoubt(answer)) return answer;
        if (abandoned) break;
        await sleep(100 + own.below(400));
      }
      throw new Error(`${request[2]} was never answered`);
    }
    const id = `story-${++started}`;
    const story = { id, random: own, ask, askAll, provider, spareWorkspaces };
    const running = random
      .pick(stories)({ ...story, ...random.pick(workspaces) })
      .catch((error) => failures.push(`${id}: ${error.message}`))
      .finally(() => underWay.delete(running));
    underWay.add(running);
  }

  const timer = setInterval(startStory, 1000 / rate);
  atEnd(() => {
    abandoned = true;
    clearInterval(timer);
    for (const follower of followers) follower.stop();
  });

  async function finish() {
    clearInterval(timer);
    await Promise.all(underWay);
    return {
      failures,
      workspaces: [...workspaces.map(({ workspace }) => workspace), ...spareWorkspaces],
    };
  }
  return { history, followers, finish };
}

const createWorkspaces = (url, receiver) =>
  Promise.all(
    times(WORKSPACES, async (index) => {
      const workspace = `workspace-${index}`;
      const admin = adminOf(workspace);
      const terms = { name: "runtime", role: "runtime" };
      const { secret } = await must(url, admin, "POST /assistant/keys/", terms);
      if (index < WITH_WEBHOOK)
        await must(url, admin, "POST /assistant/webhooks/", { url: receiver });
      return { workspace, admin, runtime: { "x-api-key": secret } };
    }),
  );
