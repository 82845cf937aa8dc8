import type { LookupAddress } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { callbackify } from "node:util";
import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");
/** Azure's platform address lies in a public range, but answers only from inside. */
const AZURE_HOST = "168.63.129.16";

export const NOT_PUBLIC =
  "is not a public address (the operator can allow those with ASSENT_WEBHOOK_ALLOW_PRIVATE)";

/** Whether an IP address belongs to the public internet. Anything unreadable does not. */
export function isPublicAddress(text: string): boolean {
  // ipaddr.js would read the obsolete `::a.b.c.d` as IPv4-mapped.
  if (!isIP(text) || /^::\d+\./.test(text) || !ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text); // An IPv4-mapped address becomes its IPv4 address.
  if (address instanceof ipaddr.IPv4) {
    return address.range() === "unicast" && address.toString() !== AZURE_HOST;
  }
  // A network with only IPv6 reaches every IPv4 host this way, so the last four bytes decide.
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join("."));
  return address.match(GLOBAL_IPV6) && address.range() === "unicast";
}

/** Whether the URL alone shows it. Parsing has turned `0x7f.1` and its like into plain addresses. */
export function namesPrivateHost({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  return isIP(host) ? !isPublicAddress(host) : /(^|\.)localhost\.*$/.test(host);
}

/**
 * A socket's `lookup` that refuses a name with any address that is not `allowed`. The socket
 * connects to just what was checked here, so a name that answers differently later gains nothing.
 */
export function checkedLookup(
  resolve: (hostname: string) => Promise<LookupAddress[]>,
  allowed: (address: string) => boolean,
): LookupFunction {
  // Lookups share a few threads, which one slow name must not fill.
  const underWay = new Map<string, Promise<LookupAddress[]>>();

  const find = callbackify(async (hostname: string) => {
    const answer =
      underWay.get(hostname) ?? resolve(hostname).finally(() => underWay.delete(hostname));
    underWay.set(hostname, answer);
    const found = await answer;
    if (found.every(({ address }) => allowed(address))) return found;
    throw new Error(`${hostname} ${NOT_PUBLIC}`);
  });

  return (hostname, { all }, done) =>
    find(hostname, (error, found) => {
      if (error || all || !found[0]) done(error, found);
      else done(null, found[0].address, found[0].family);
    });
}
