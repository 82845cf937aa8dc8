// Judges a recorded history. A request that got no answer may have taken effect or not, so only
// what was acknowledged is held against the server.
//
// An entry is one request: its `action`, `start`, `end` and `status`, and what was answered. Its
// note says which permission it `gives`, `takes` or `needs`, and which `call` it is about.

const succeeded = ({ status }) => status >= 200 && status < 300;
const allowed = ({ decision }) => decision === "allow";

/** The retry of a revocation that did take effect finds nothing, which acknowledges it too. */
const tookEffect = (entry) => succeeded(entry) || entry.status === 404;

/** What a call that was seen in one status may be found in later. */
const mayBecome = {
  pending: ["approved", "declined", "released", "succeeded"],
  approved: ["released", "succeeded"],
  released: ["succeeded"],
};
const statusAfter = { approve: "approved", decline: "declined", report: "succeeded" };

/** By the value of `field`, the earliest `time` of the entries that have it. */
function earliest(entries, field, time) {
  const times = new Map();
  for (const entry of entries.filter((each) => each[field] !== undefined)) {
    times.set(entry[field], Math.min(entry[time], times.get(entry[field]) ?? Infinity));
  }
  return (value) => times.get(value) ?? Infinity;
}

function* releasedTwice(history) {
  const reports = history.filter((entry) => entry.action === "report" && succeeded(entry));
  const reported = earliest(reports, "call", "end");
  const winners = new Map();
  for (const { call, attempt, start } of history.filter((each) => each.call && allowed(each))) {
    if (!winners.has(call)) winners.set(call, attempt);
    if (winners.get(call) !== attempt) yield `${call} was released to two attempts`;
    if (start > reported(call)) yield `${call} was released again after its outcome`;
  }
}

function* wronglyAllowed(history) {
  const given = earliest(history, "gives", "start");
  const taken = earliest(history.filter(tookEffect), "takes", "end");
  for (const { needs, start, end } of history.filter((each) => each.needs && allowed(each))) {
    if (end < given(needs)) yield `${needs} was allowed before anyone permitted it`;
    if (start > taken(needs)) yield `${needs} was allowed after its revocation was acknowledged`;
  }
}

function* lostCalls(history, { calls }) {
  for (const entry of history.filter((each) => each.call && succeeded(each))) {
    const seen = statusAfter[entry.action] ?? entry.callStatus;
    const found = calls.get(entry.call) ?? "missing";
    if (found === seen || mayBecome[seen]?.includes(found)) continue;
    yield `${entry.call} was acknowledged as ${seen}, and is ${found}`;
  }
}

function* lostPermissions(history, { permissions }) {
  const mayBeTaken = earliest(history, "takes", "start");
  for (const entry of history) {
    const { action, gives, takes, needs, mustAllow } = entry;
    const kept = succeeded(entry) && mayBeTaken(gives) === Infinity;
    if (action === "grant" && kept && !permissions.has(gives)) yield `${gives} lost its grant`;
    if (tookEffect(entry) && permissions.has(takes)) yield `${takes} has its revoked grant back`;
    if (mustAllow && succeeded(entry) && !allowed(entry)) yield `${needs} was not yet permitted`;
  }
}

function* lostEvents(history, { events, followed }) {
  const announced = new Set(events.map(({ type, about }) => `${type} ${about}`));
  for (const { action, callStatus, call, gives } of history.filter(succeeded)) {
    const expected = [
      callStatus === "pending" && `call.pending ${call}`,
      ["approve", "decline"].includes(action) && `call.resolved ${call}`,
      ["grant", "key"].includes(action) && `${action}.created ${gives}`,
    ];
    for (const event of expected) if (event && !announced.has(event)) yield `No event ${event}`;
  }
  for (const ids of followed) {
    const wrong = events.findIndex(({ id }, index) => ids[index] !== id);
    if (wrong >= 0) yield `A stream gave event ${ids[wrong]} in place of ${events[wrong].id}`;
    else if (ids.length > events.length) yield "A stream gave an event that is not stored";
  }
}

function* wrongAnswers(history) {
  for (const entry of history.filter((each) => !succeeded(each))) {
    const { action, status, code, retryAfter, may = [] } = entry;
    if (status === 503 && !retryAfter) yield `A ${action} got a 503 without Retry-After`;
    if (![0, 502, 503, ...may].includes(status)) yield `A ${action} got ${status} ${code}`;
  }
}

const rules = [releasedTwice, wronglyAllowed, lostCalls, lostPermissions, lostEvents, wrongAnswers];

/** The promises that were broken, a sentence each. `stored` is what was there at the end. */
export const violations = (history, stored) => [
  ...new Set(rules.flatMap((rule) => [...rule(history, stored)])),
];
