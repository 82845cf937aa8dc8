import { expect, test } from "vitest";
import { readEvents } from "../durability/requests.ts";
import { grant, openCard } from "../support/api.ts";
import { allowLoopback, answerWith, startReceiver } from "../webhooks/receiver.ts";
import { usePair } from "./pair.ts";

const pair = usePair({ env: allowLoopback });

test("two replicas deliver each event once between them", async () => {
  const agents = pair.admins();
  const receiver = await startReceiver();
  await receiver.subscribe(agents[0]);
  await Promise.all(Array.from({ length: 200 }, (_, n) => openCard(agents[n % 2])));

  const events = await readEvents(agents[0]);
  await expect
    .poll(() => receiver.accepted.map(({ id }) => id).toSorted((a, b) => a - b))
    .toEqual(events.map(({ id }) => id));
});

test("a replica takes over the retries of one that died", async () => {
  const [a, b] = pair.admins();
  const receiver = await startReceiver(answerWith(503));
  await pair.servers[1].stop();
  const webhook = await receiver.subscribe(a);
  await grant(a, "add");
  await expect.poll(() => receiver.requests.length).toBeGreaterThan(0);

  await pair.servers[0].stop("SIGKILL");
  receiver.answer = answerWith(200);
  await pair.servers[1].start();
  await expect
    .poll(() => receiver.accepted, { timeout: 90_000 })
    .toMatchObject([{ type: "grant.created" }]);
  await b.delete(`/assistant/webhooks/${webhook.id}`).expect(204);
});
