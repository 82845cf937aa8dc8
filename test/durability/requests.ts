// Like those of support/api.ts, for requests that may be refused, race, or meet a dead server.
import { ruling } from "../support/api.ts";

export const sendSubmit = (agent, call, fields = {}) =>
  agent.post("/assistant/calls/").send({ ...call, ...fields });

export const sendCheck = (agent, tool = "add") => agent.post("/assistant/check").send({ tool });

export const sendGrant = (agent, fields = {}) =>
  agent.post("/assistant/grants/").send({ key: "add", ...fields });

export const sendRevoke = (agent) => agent.delete("/assistant/grants/").query({ key: "add" });

/** An answer in a word or two: its decision and reason, or else its problem's code. */
export async function gist(request) {
  const { body } = await request;
  return body.code ?? ruling(body);
}

export async function readEvents(agent, after = 0) {
  const { events } = (await agent.get("/assistant/events/").query({ after }).expect(200)).body;
  return events.length === 0 ? [] : [...events, ...(await readEvents(agent, events.at(-1).id))];
}
