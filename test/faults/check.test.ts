import { expect, test } from "vitest";
import { violations } from "../../bench/faults/check.js";

/** Each request ends before the next starts, and is acknowledged, unless it says otherwise. */
function judge(entries, { calls = {}, permissions = [], events = [], followed = [] } = {}) {
  const history = entries.map((entry, at) => ({ status: 200, start: at, end: at + 0.5, ...entry }));
  return violations(history, {
    calls: new Map(Object.entries(calls)),
    permissions: new Set(permissions),
    events: events.map((type, index) => ({ id: index + 1, type, about: "a" })),
    followed,
  });
}

const submit = { action: "submit", call: "a", attempt: "first" };
const opened = { ...submit, needs: "a", decision: "ask", callStatus: "pending" };
const released = { ...submit, decision: "allow", callStatus: "released" };
const approved = { action: "approve", call: "a", gives: "a" };
const declined = { action: "decline", call: "a", takes: "a" };
const reported = { action: "report", call: "a" };
const granted = { action: "grant", gives: "a" };
const revoked = { action: "revoke", takes: "a", may: [404] };
const used = { action: "check", needs: "a", decision: "allow" };

const grantEvent = { events: ["grant.created"] };
const card = (status) => ({ calls: { a: status }, events: ["call.pending", "call.resolved"] });

test.each([
  [
    "a card's whole life",
    [opened, approved, { ...released, needs: "a" }, reported],
    card("succeeded"),
  ],
  ["a winner's retry", [released, released], card("released")],
  ["an allow that overlaps its revocation", [granted, { ...revoked, end: 9 }, used], grantEvent],
  [
    "an allow after an unanswered revocation",
    [granted, { ...revoked, status: 0 }, used],
    grantEvent,
  ],
  ["an allow after an unanswered grant", [{ ...granted, status: 0 }, used], {}],
  ["an unanswered submit that left nothing", [{ ...submit, status: 0 }], {}],
  ["a 503 with Retry-After", [{ ...submit, status: 503, retryAfter: "1" }], {}],
  ["a stream of every event", [], { ...card("released"), followed: [[1, 2]] }],
])("%s breaks no promise", (_, history, stored) => {
  expect(judge(history, stored)).toEqual([]);
});

test.each([
  ["released to two attempts", [released, { ...released, attempt: "other" }], card("released")],
  ["released again after its outcome", [released, reported, released], card("succeeded")],
  ["allowed after its revocation", [granted, revoked, used], grantEvent],
  ["allowed after its revocation", [granted, { ...revoked, status: 404 }, used], grantEvent],
  ["allowed before anyone permitted it", [opened, { ...released, needs: "a" }], card("released")],
  ["as released, and is missing", [released], {}],
  ["as released, and is approved", [released], card("approved")],
  ["as approved, and is pending", [opened, approved], card("pending")],
  ["as declined, and is approved", [opened, approved, declined], card("approved")],
  ["as succeeded, and is released", [released, reported], card("released")],
  ["lost its grant", [granted], grantEvent],
  ["has its revoked grant back", [granted, revoked], { ...grantEvent, permissions: ["a"] }],
  ["was not yet permitted", [{ ...used, decision: "ask", mustAllow: true }], {}],
  ["No event grant.created", [granted], { permissions: ["a"] }],
  ["No event call.pending", [opened], { calls: { a: "pending" } }],
  ["gave event 2 in place of 1", [], { ...card("released"), followed: [[2]] }],
  ["gave event 1 in place of 2", [], { ...card("released"), followed: [[1, 1, 2]] }],
  ["gave an event that is not stored", [], { ...grantEvent, followed: [[1, 2]] }],
  ["503 without Retry-After", [{ ...submit, status: 503 }], {}],
  ["got 500", [{ ...submit, status: 500 }], {}],
  ["got 404", [{ ...reported, status: 404 }], {}],
])("the checker finds a bad history: %s (%#)", (sentence, history, stored) => {
  expect(judge(history, stored)).toEqual([expect.stringContaining(sentence)]);
});
