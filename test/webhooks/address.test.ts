import { promisify } from "node:util";
import { expect, test } from "vitest";
import { checkedLookup, isPublicAddress, namesPrivateHost } from "../../dist/webhooks/address.js";

// These are pure functions: nothing here opens a connection or asks a name server.

test.each([
  ["loopback", "127.0.0.1", "127.255.255.254", "::1", "0:0:0:0:0:0:0:1"],
  ["unspecified", "0.0.0.0", "0.1.2.3", "::"],
  ["private", "10.0.0.1", "172.16.0.1", "172.31.255.255", "192.168.1.1", "fc00::1", "fec0::1"],
  ["link-local", "169.254.0.1", "fe80::1", "fe80::1%eth0"],
  ["metadata", "169.254.169.254", "fd00:ec2::254", "100.100.100.200", "168.63.129.16"],
  ["shared or reserved", "100.64.0.1", "192.0.0.192", "198.18.0.1", "240.0.0.1", "2001:db8::1"],
  ["multicast or broadcast", "224.0.0.1", "255.255.255.255", "ff02::1"],
  ["IPv4-mapped private", "::ffff:127.0.0.1", "::ffff:a00:1", "::ffff:0:a00:1"],
  ["IPv4-compatible", "::127.0.0.1", "::7f00:1", "::8.8.8.8"],
  ["NAT64 private", "64:ff9b::10.0.0.1", "64:ff9b::a9fe:a9fe", "64:ff9b:1::808:808"],
  ["6to4 or Teredo", "2002:7f00:1::", "2002:808:808::", "2001:0:4136:e378:8000:63bf:3fff:fdd2"],
  ["unreadable", "", "example.com", "010.8.8.8", "8.8.8", "134744072"],
])("%s addresses are not public", (_kind, ...addresses) => {
  expect(addresses.filter(isPublicAddress)).toEqual([]);
});

test.each([
  "8.8.8.8",
  "172.15.255.255",
  "172.32.0.1",
  "2606:4700::1111",
  "::ffff:8.8.8.8",
  "64:ff9b::808:808",
])("%s is public", (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test.each([
  ["2130706433", true],
  ["0x7f.1", true],
  ["0177.0.0.1", true],
  ["127.0.0.1.", true],
  ["１２７.０.０.１", true],
  ["%31%30.0.0.1", true],
  ["0", true],
  ["[::ffff:10.0.0.1]", true],
  ["LOCALHOST.", true],
  ["app.localhost", true],
  ["localhost.example.com", false],
  ["10.example.com", false],
  ["[2606:4700::1111]", false],
])("the host %s is evidently private: %s", (host, expected) => {
  expect(namesPrivateHost(new URL(`http://${host}/`))).toBe(expected);
});

/** A lookup over a name server that gives these answers in turn. */
function lookupOver(...answers) {
  const resolve = async () => answers.shift().map((address) => ({ address, family: 4 }));
  const lookup = promisify(checkedLookup(resolve, isPublicAddress));
  return (all = true) => lookup("hooks.example", { all });
}

test("a name that turns private is refused from then on", async () => {
  const lookup = lookupOver(["8.8.8.8"], ["10.0.0.1"]);
  expect(await lookup()).toEqual([{ address: "8.8.8.8", family: 4 }]);
  await expect(lookup()).rejects.toThrow("hooks.example is not a public address");
});

test("a name is refused if any of its addresses is private", async () => {
  await expect(lookupOver(["8.8.8.8", "10.0.0.1"])(false)).rejects.toThrow("not a public address");
});

test("lookups of one name at one time ask the name server once", async () => {
  const lookup = lookupOver(["8.8.8.8"], ["10.0.0.1"]);
  expect(await Promise.all([lookup(false), lookup(false)])).toEqual(["8.8.8.8", "8.8.8.8"]);
});
