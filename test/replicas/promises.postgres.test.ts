import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { gist, readEvents, sendCheck, sendRevoke, sendSubmit } from "../durability/requests.ts";
import { grant, newCall, openCard, resolve, restrict, submit } from "../support/api.ts";
import { startTraffic } from "../durability/traffic.ts";
import { sampleTools, tool } from "../support/catalog.ts";
import { untilHeld } from "../support/held.ts";
import { UNDER_A_MINUTE } from "../support/time.ts";
import { usePair } from "./pair.ts";

const pair = usePair();
const times = (count, make) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** Submits a call that waits, and resolves once it does. */
async function hold(agent, server, call) {
  const request = sendSubmit(agent, call, { wait: 60 }).timeout(UNDER_A_MINUTE);
  const answer = gist(request).catch(() => "left");
  await untilHeld(server, 1);
  return { answer, leave: () => (request.abort(), untilHeld(server, 0)) };
}

test("a call that waits on one replica gets its one allow when it is approved on the other", async () => {
  const [a, b] = pair.admins();
  const { id, body: call } = await openCard(a);
  const { answer } = await hold(a, pair.servers[0], call);
  await resolve(b, id, "approve").expect(200);
  expect(await answer).toBe("allow approved");
  expect(await gist(sendSubmit(b, call))).toBe("deny already_released");
});

describe("bound", () => {
  test("of two inputs that race for one name, one is refused", async () => {
    const [a, b] = pair.admins();
    const races = await times(30, () => {
      const call = newCall("list");
      return times(2, (n) => gist(sendSubmit([a, b][n], call, { input: { n } })));
    });
    for (const race of races)
      expect(race).toEqual(expect.arrayContaining(["allow read", "call_mismatch"]));
  });

  test("the other replica knows a secret argument by its hash", async () => {
    const [a, b] = pair.admins();
    const { id, body: call } = await openCard(a, "connect", { token: "first-secret" });
    await resolve(a, id, "approve").expect(200);
    expect(await gist(sendSubmit(b, call, { input: { token: "other-secret" } }))).toBe(
      "call_mismatch",
    );
    expect(await gist(sendSubmit(b, call))).toBe("allow approved");
  });
});

describe("once", () => {
  test.each(["wipe", "list"])(
    "of 40 racing submits of %s one is allowed, and may repeat",
    async (name) => {
      const agents = pair.admins();
      for (let round = 0; round < 5; round++) {
        const call = newCall(name);
        if (name === "wipe")
          await resolve(agents[0], (await submit(agents[1], call)).call.id, "approve").expect(200);
        const answers = await times(40, (n) =>
          gist(sendSubmit(agents[n % 2], call, { attempt_id: `a${n}` })),
        );
        expect(answers.filter((answer) => answer === "deny already_released")).toHaveLength(39);

        const winner = answers.findIndex((answer) => answer.startsWith("allow"));
        const again = sendSubmit(agents[(winner + 1) % 2], call, { attempt_id: `a${winner}` });
        expect(await gist(again)).toBe(answers[winner]);
      }
    },
  );
});

describe("rechecked", () => {
  test("a restriction set on one replica voids an approval on the other", async () => {
    const [a, b] = pair.admins();
    const { id, body: call } = await openCard(a);
    await resolve(a, id, "approve").expect(200);
    await restrict(b, "wipe", "deny");
    expect(await gist(sendSubmit(a, call))).toBe("deny restricted");
  });

  test("a grant made on one replica releases a call that waits on the other", async () => {
    const [a, b] = pair.admins();
    const { answer } = await hold(a, pair.servers[0], newCall("add"));
    await grant(b, "add");
    expect(await answer).toBe("allow tool_grant");
  });

  test("while catalogues differ, the stricter effect counts", async () => {
    const stricter = sampleTools.map((each) =>
      each.name === "track" ? tool("track", { destructive: true }) : each,
    );
    await pair.servers[1].restart({ tools: stricter });
    const [older, newer] = pair.admins();
    const [approved, pending] = [newCall("track"), newCall("track")];

    await resolve(older, (await submit(older, approved)).call.id, "approve").expect(200);
    expect(await gist(sendSubmit(newer, approved))).toBe("deny tool_changed");
    await submit(newer, pending);
    await grant(older, "track");
    expect(await gist(sendSubmit(older, pending))).toBe("ask destructive");
  });
});

test("first word wins: of a racing approval and decline, one takes effect", async () => {
  const agents = pair.admins();
  await times(30, async (round) => {
    const { id, body: call } = await openCard(agents[0]);
    const [approval, decline] = await times(2, (n) =>
      resolve(agents[(round + n) % 2], id, ["approve", "decline"][n]),
    );
    expect([approval.status, decline.status]).toEqual(approval.ok ? [200, 409] : [409, 200]);
    expect(await gist(sendSubmit(agents[1], call))).toBe(
      approval.ok ? "allow approved" : "deny declined",
    );
  });
});

test("first word wins: a racing cancellation and release never both succeed", async () => {
  const [a, b] = pair.admins();
  await times(30, async () => {
    const { id, body: call } = await openCard(a);
    await resolve(a, id, "approve").expect(200);
    const [answer, cancel] = await Promise.all([
      gist(sendSubmit(a, call)),
      b.post(`/assistant/calls/${id}/cancel`),
    ]);
    expect(answer).toBe(cancel.ok ? "deny cancelled" : "allow approved");
  });
});

test("expiry is no refusal: both replicas say that time ran out, with one event", async () => {
  const [a, b] = pair.admins();
  const { id, body: call } = await openCard(a, "wipe", {}, { expires_in: 1 });
  const answers = await times(2, (n) => gist(sendSubmit([a, b][n], call, { wait: 30 })));
  expect(answers).toEqual(["deny expired", "deny expired"]);
  await resolve(b, id, "approve").expect(409);
  expect((await readEvents(b)).map(({ data }) => data.status)).toEqual(["pending", "expired"]);
});

describe("durable", () => {
  test("an acknowledged grant or revocation holds at once on the other replica", async () => {
    await times(10, async (index) => {
      const [a, b] = index % 2 ? pair.admins() : pair.admins().toReversed();
      for (let round = 0; round < 5; round++) {
        await sleep(index * 3); // To fall at every point between two reads of the event log.
        await grant(a, "add");
        expect(await gist(sendCheck(b))).toBe("allow tool_grant");
        // The first to answer may be the one that found nothing left to revoke.
        const revocations = [sendRevoke(a).expect(204), sendRevoke(a).expect(204)];
        await Promise.race(revocations);
        expect(await gist(sendCheck(b))).toBe("ask no_grant");
        await Promise.all(revocations);
      }
    });
  });

  test("a key revoked on one replica ends a submit that it holds on the other", async () => {
    const [first, second] = pair.servers;
    const workspace = second.workspace();
    const { id, secret } = await workspace.key("runtime");
    const { answer } = await hold(first.as(secret), first, newCall("wipe"));
    await workspace.admin.delete(`/assistant/keys/${id}`).expect(204);
    await sendCheck(first.as(secret)).expect(401);
    expect(await answer).toBe("unauthenticated");
  });

  test("a client that has left one replica can have its allow from the other", async () => {
    const [a, b] = pair.admins();
    const { id, body: call } = await openCard(a);
    await (await hold(a, pair.servers[0], call)).leave();
    await resolve(b, id, "approve").expect(200);
    await sleep(200);
    expect(await gist(sendSubmit(b, call))).toBe("allow approved");
  });

  test("killing each replica under load loses nothing, and releases nothing twice", async () => {
    const traffic = startTraffic(pair.admins());
    for (const server of pair.servers) {
      await traffic.progress();
      await server.restart({ signal: "SIGKILL" });
    }
    await traffic.progress();
    await traffic.verify();
  });
});
