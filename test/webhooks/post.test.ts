import { expect, onTestFinished, test, vi } from "vitest";
import { createPoster } from "../../dist/webhooks/post.js";
import { startReceiver } from "./receiver.ts";

// A name server for which every name is the test's own receiver.
vi.mock("node:dns/promises", () => ({ lookup: async () => [{ address: "127.0.0.1", family: 4 }] }));

test.each([
  [false, { error: expect.stringContaining("receiver.test is not a public address") }, 0],
  [true, null, 1],
])(
  "a name that resolves to loopback, with private addresses allowed: %s",
  async (allowed, failure, count) => {
    const receiver = await startReceiver();
    const poster = createPoster(allowed);
    onTestFinished(poster.close);
    const url = new URL(receiver.url.replace("127.0.0.1", "receiver.test"));

    expect(await poster.post(url, { headers: {}, body: "{}" })).toEqual(failure);
    expect(receiver.requests).toHaveLength(count);
  },
);
