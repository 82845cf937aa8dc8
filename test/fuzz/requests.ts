// Requests for an operation of the document: about half as it describes them, half broken.
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";
import { misfit } from "./document.ts";
import { anyValue, awkwardText, mutated, validValue } from "./values.ts";

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const encoded = (value) => encodeURIComponent(asText(value).toWellFormed());

/** Each breaks a draft in one way. */
const breaks = [
  (random, draft) => (draft.body = mutated(random, draft.body ?? {})),
  (random, draft) => (draft.body &&= mutated(random, draft.body)),
  (random, draft) => (draft.body &&= mutated(random, mutated(random, draft.body))),
  (random, draft, { parameters }) => {
    const parameter = random.pick(parameters.filter((each) => each.in !== "header"));
    if (parameter) draft[parameter.in][parameter.name] = anyValue(random, 1) || "null";
  },
  (random, draft) => (draft.tail = random.pick(["&a=1", "&%", "&__proto__=1", "&=", "&limit[]=1"])),
  (_, draft) => (draft.tail = `&${queryOf(draft)}`),
  (random, draft) => (draft.encode = (json) => json.slice(0, random.below(json.length))),
  (random, draft) =>
    (draft.encode = (json) => Buffer.from(json, random.pick(["utf16le", "latin1"]))),
  (random, draft) => {
    const types = ["text/plain", "application/json; charset=utf-16", "", ";", "application/*"];
    draft.headers["content-type"] = random.pick(types);
  },
  (random, draft) => {
    const names = ["x-workspace", "x-user", "x-api-key", "authorization", "last-event-id"];
    const bytes = Buffer.from(awkwardText(random).replaceAll(/\p{Cc}/gu, "")).toString("latin1");
    draft.headers[random.pick([...names, "if-none-match", "accept", "content-encoding"])] = bytes;
  },
];

/** `invalid` says why the document rules the request out, where that is sure. */
export function requestFor(random, operation, { known, credentials }) {
  const draft = {
    path: {},
    query: {},
    headers: { ...(random.chance(0.6) ? credentials[0] : random.pick(credentials)) },
    body: operation.bodySchema && validValue(random, operation.bodySchema, "", known),
  };
  const share = random.pick([0, 0.2, 0.5]);
  for (const { in: place, name, required, schema } of operation.parameters) {
    if (place === "header" || !(required || random.chance(share))) continue;
    // An empty part would make it the path of another operation.
    draft[place][name] = validValue(random, schema, name, known) ?? "";
    if (place === "path") draft.path[name] ||= "a";
  }
  if (random.chance(0.5)) random.pick(breaks)(random, draft, operation);
  tame(draft.body, known);

  const path = operation.path.replaceAll(/\{(\w+)\}/g, (_, name) => encoded(draft.path[name]));
  const json = JSON.stringify(draft.body);
  return {
    method: operation.method,
    path: `${path}?${queryOf(draft)}${draft.tail ?? ""}`,
    headers: { ...(json && { "content-type": "application/json" }), ...draft.headers },
    body: json && draft.encode ? draft.encode(json) : json,
    invalid: operation.bodySchema && !draft.encode && misfit(operation.bodySchema, draft.body),
  };
}

/** The server posts to a `url`, and holds an answer for `wait` seconds. */
function tame(body, known) {
  if (typeof body?.url === "string" && URL.canParse(body.url)) [body.url] = known.url;
  if (body?.wait > 0.1 && body.wait <= 60) body.wait = 0.01;
}

const queryOf = ({ query }) =>
  Object.entries(query)
    .map(([name, value]) => `${name}=${encoded(value)}`)
    .join("&");

/** Sends the request exactly as it is: `fetch` would tidy its path, and refuse some bodies. */
export async function send(url, { body = "", headers, ...options }) {
  const length = { "content-length": Buffer.byteLength(body) };
  const request = httpRequest(url, {
    ...options,
    headers: { ...headers, ...length },
    agent: false,
  });
  // A server that has refused a request may hang up before the rest of it is written.
  request.on("error", () => {}).end(body);
  const [response] = await once(request, "response");
  const type = response.headers["content-type"]?.split(";")[0];
  const endless = type === "text/event-stream" && options.method === "GET";
  const received = endless ? String(await once(response, "data")) : await text(response);
  request.destroy();
  return { status: response.statusCode, type, text: received };
}
