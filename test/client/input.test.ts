import { expect, onTestFinished, test, vi } from "vitest";
import { useServer } from "../support/server.ts";
import { callOf, clientsOf } from "./support.ts";

const server = useServer();

test("an input is serialised once to send and once to compare, however often it is submitted", async () => {
  const { runtime, admin } = await clientsOf(server);
  const input = { note: 'a "long" text}' };
  const onPending = ({ id }) => admin.calls.resolve(id, { action: "approve" });
  const stringify = vi.spyOn(JSON, "stringify");
  onTestFinished(() => stringify.mockRestore());

  const result = await runtime.gate(callOf("add", input), ({ input }) => input, { onPending });
  expect(stringify.mock.results.filter(({ value }) => value?.includes('"note"'))).toHaveLength(2);
  expect(result).toMatchObject({ value: input, call: { input, reason: "approved" } });
});

test.each([
  ["of two characters is left", "is", "It is wrong", "It is wrong"],
  ["of three is masked as a word", "pin", "pin: spinning (pin)", "[secret]: spinning ([secret])"],
  ["of five is left inside a word", "12345", "12345 or 123456", "[secret] or 123456"],
  ["of six is masked inside a word", "123456", "id123456x", "id[secret]x"],
  ["is no pattern", "a.*(", "a.*( or abc(", "[secret] or abc("],
])("in a tool's error, a secret %s", async (_, token, message, recorded) => {
  const { runtime, admin, calls } = await clientsOf(server);
  await admin.grants.create({ key: "connect" });
  const run = () => Promise.reject(new Error(message));
  await expect(runtime.gate(callOf("connect", { token }), run)).rejects.toThrow(message);
  expect(await calls()).toMatchObject([{ error: recorded }]);
});
