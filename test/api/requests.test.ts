import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { check, grant, newCall, ruling, submit } from "../support/api.ts";
import { operatorKey, useServer } from "../support/server.ts";

const server = useServer();

const post = (path, raw) =>
  server
    .workspace()
    .admin.post(`/assistant/${path}`)
    .type("json")
    .serialize((body) => body)
    .send(raw);
const nested = (depth) => '{"a":'.repeat(depth - 1) + "{}" + "}".repeat(depth - 1);

test("a batch answers as single checks do, in order", async () => {
  const { admin } = server.workspace();
  await grant(admin, "add");
  const checks = ["add", "nope", "wipe", "list", "pay"].map((tool) => ({ tool }));
  const { body } = await admin.post("/assistant/check/batch").send({ checks }).expect(200);
  expect(body.results).toEqual(await Promise.all(checks.map(({ tool }) => check(admin, tool))));
});

test("an invalid input is denied with what is wrong", async () => {
  const result = await check(server.workspace().admin, "add", { table: 5 });
  expect(ruling(result)).toBe("deny invalid_input");
  expect(result.message).toContain("table");
});

test.each([
  ["", "", "object"],
  ["{", "", "not valid JSON"],
  ["[]", "", "object"],
  [Buffer.from('{"tool":"\xff"}', "latin1"), "", "UTF-8"],
  ["{}", "/tool", "required"],
  ['{"tool":5}', "/tool", "string"],
  ['{"tool":""}', "/tool", "empty"],
  [`{"tool":"${"a".repeat(257)}"}`, "/tool", "256"],
  ['{"tool":"add","user":"a\\nb"}', "/user", "control character"],
  ['{"tool":"add","input":null}', "/input", "object"],
  ['{"tool":"add","input":[]}', "/input", "object"],
  ['{"tool":"add","inputs":{}}', "/inputs", "not a known field"],
  ['{"tool":"add","__proto__":{}}', "/__proto__", "not a known field"],
  ['{"tool":"add","input":{"a/b":["\\ud800"]}}', "/input/a~1b/0", "lone surrogate"],
  ['{"tool":"add","input":{"\\ud800":1}}', "/input", "lone surrogate"],
  ['{"tool":"add","input":{"id":9007199254740992}}', "/input/id", "as a string"],
  ['{"tool":"add","input":{"table":"a","t\\u0061ble":"b\\":"}}', "", "names a field twice"],
  ['{"tool":"add","input":{"id":-1e999}}', "/input/id", "as a string"],
  [`{"tool":"add","input":${nested(65)}}`, `/input${"/a".repeat(64)}`, "64 deep"],
])("a bad body is a 422 that names the field and the cause (%#)", async (raw, pointer, cause) => {
  const response = await post("check", raw)
    .expect(422)
    .expect("Content-Type", /problem\+json/);
  expect(response.body).toMatchObject({
    status: 422,
    code: "invalid_request",
    errors: [{ pointer }],
  });
  expect(response.body.detail).toContain(cause);
});

test("each limit admits what is just inside it", async () => {
  const deepest = `{"tool":"list","input":${nested(64)}}`;
  const batch = (count) => `{"checks":[${Array(count).fill(deepest).join()}]}`;
  await post("check", deepest).expect(200);
  await post("check", '\ufeff{"tool":"list","input":{"id":9007199254740991}}').expect(200);
  await post("check", `{"tool":"${"😀".repeat(256)}"}`).expect(200);
  await post("check/batch", batch(1001)).expect(422);
  expect((await post("check/batch", batch(1000)).expect(200)).body.results).toHaveLength(1000);
});

test("broken JSON is not quoted back, since it may hold a secret", async () => {
  const { text } = await post("check", '{"token": hunter2}').expect(422);
  expect(text).not.toContain("hunter2");
});

test("a body over 4 MiB is a 413", async () => {
  const body = (bytes) => `{"tool":"list","input":{"a":"${"x".repeat(bytes - 32)}"}}`;
  await post("check", body(4 * 2 ** 20)).expect(200);
  expect((await post("check", body(4 * 2 ** 20 + 1)).expect(413)).body.code).toBe("body_too_large");
});

test("a client that is still sending an oversize body gets to read its 413", async () => {
  const headers = { "X-API-Key": operatorKey, "Content-Type": "application/json" };
  for (let round = 0; round < 10; round++) {
    const body = "x".repeat(5 * 2 ** 20);
    const response = await fetch(`${server.url}/assistant/check`, {
      method: "POST",
      headers,
      body,
    });
    expect((await response.json()).status).toBe(413);
  }
});

test("a body of another type is a 422 that names the right one", async () => {
  const { admin } = server.workspace();
  const { body } = await admin.post("/assistant/check").type("form").send("tool=add").expect(422);
  expect(body.detail).toContain("application/json");
});

test("an input comes back as the value that was sent", async () => {
  const raw =
    '{"z":"a\\u0000b","a":[1.5,null,"😀"],"__proto__":{"x":1},"constructor":{"prototype":1},"toJSON":"x"}';
  const body = `{"thread_id":"t","tool_call_id":"c","tool":"wipe","summary":"\\u0000","input":${raw}}`;
  const { admin } = server.workspace();
  const { call } = (await admin.post("/assistant/calls").type("json").send(body).expect(200)).body;
  expect((await admin.get(`/assistant/calls/${call.id}`)).text).toContain(`"input":${raw},`);
});

test("the longest ids fit the database's indexes", async () => {
  const id = () => String.fromCodePoint(...Array.from({ length: 256 }, (_, i) => 0x20000 + i * 97));
  const body = newCall(id(), {}, { thread_id: id(), tool_call_id: id(), user: id() });
  expect(ruling(await submit(server.workspace("w".repeat(128)).admin, body))).toBe(
    "deny unknown_tool",
  );
});

test.each([
  "calls/?limit=0",
  "calls/?limit=1001",
  "calls/?limit=1.5",
  "calls/?limit=1&limit=2",
  "calls/?status=done",
  "calls/?since=yesterday",
  "calls/?user=%00",
  "calls/?cursor=nonsense",
  "grants/?cursor=nonsense",
  "keys/?cursor=%00",
  "restrictions/?cursor=AAAA",
  "events/?after=-1",
  "tools/?areas=tables",
  "tools/%zz",
])("GET %s is a 422", async (path) => {
  const { body } = await server.workspace().admin.get(`/assistant/${path}`).expect(422);
  expect(body.errors).not.toHaveLength(0);
});

test("an unknown path is a problem too", async () => {
  const response = await server.workspace().admin.get("/assistant/nope").expect(404);
  expect(response).toMatchObject({ type: "application/problem+json", body: { code: "not_found" } });
});

test.each([
  ["NONSENSE\r\n\r\n", 400],
  [`GET /healthz HTTP/1.1\r\nx: ${"a".repeat(20_000)}\r\n\r\n`, 431],
])("what is not HTTP gets a problem too (%#)", async (request, status) => {
  const socket = connect(Number(new URL(server.url).port), "127.0.0.1");
  socket.write(request);
  expect(JSON.parse((await text(socket)).split("\r\n\r\n")[1])).toMatchObject({ status });
});
