// Short forms of the requests that most tests make. Each takes a supertest agent.
import { unique } from "./server.ts";

export const grant = async (agent, key, limits = {}) =>
  (
    await agent
      .post("/assistant/grants/")
      .send({ key, ...limits })
      .expect(201)
  ).body;

export const restrict = (agent, key, decision) =>
  agent
    .put(`/assistant/restrictions/${encodeURIComponent(key)}`)
    .send({ decision })
    .expect(200);

export const check = async (agent, tool, input = {}, fields = {}) =>
  (
    await agent
      .post("/assistant/check")
      .send({ tool, input, ...fields })
      .expect(200)
  ).body;

/** The body of a submit for a new call. */
export const newCall = (tool, input = {}, fields = {}) => ({
  thread_id: "thread",
  tool_call_id: unique("call"),
  tool,
  input,
  ...fields,
});

export const submit = async (agent, body, fields = {}) =>
  (
    await agent
      .post("/assistant/calls/")
      .send({ ...body, ...fields })
      .expect(200)
  ).body;

/** Submits a call that asks. Returns its id, and the body with which to submit it again. */
export async function openCard(agent, tool = "wipe", input = {}, fields = {}) {
  const body = newCall(tool, input, fields);
  const { decision, call } = await submit(agent, body);
  if (decision !== "ask") throw new Error(`${tool} got ${decision}, and opened no card`);
  return { id: call.id, body, call };
}

export const resolve = (agent, id, action, fields = {}) =>
  agent.post(`/assistant/calls/${id}/resolve`).send({ action, ...fields });

export const read = async (agent, path) => (await agent.get(`/assistant/${path}`).expect(200)).body;

/** A decision and its reason, as in "ask no_grant". */
export const ruling = ({ decision, reason }) => `${decision} ${reason}`;

export const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();

/** Every item of a list, by following its cursor. */
export async function readAll(agent, list, query = {}) {
  const items = [];
  for (let cursor; cursor !== null;) {
    const { body } = await agent
      .get(`/assistant/${list}/`)
      .query({ ...query, cursor })
      .expect(200);
    items.push(...body[list]);
    cursor = body.next_cursor;
  }
  return items;
}
