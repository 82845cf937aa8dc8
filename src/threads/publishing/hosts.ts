import type { PublicUrl } from "../../calls/call-events.js";

/** The apps' addresses: each has a subdomain of its own, and so an origin of its own. */
export interface AppHosts {
  urlOf(slug: string): string;
  /** The slug that a `Host` header asks for. Undefined if the request is for the API. */
  slugIn(host: string): string | undefined;
  /** Slugs that no app may have: the API's own, if its host is one of these subdomains. */
  reserved(): string[];
}

export function appHosts(domain: string, publicUrl: PublicUrl, port: () => number): AppHosts {
  const subdomain = new RegExp(`^(.*)\\.${domain.replaceAll(".", "\\.")}\\.?(?::\\d*)?$`, "i");
  const labelOf = (host: string) => subdomain.exec(host)?.[1]?.toLowerCase();
  const api = () => new URL(publicUrl() ?? `http://localhost:${port()}`);
  return {
    urlOf(slug) {
      const url = api();
      url.hostname = `${slug}.${domain}`;
      return url.origin;
    },
    slugIn(host) {
      const label = labelOf(host);
      return label === undefined || label === labelOf(api().host) ? undefined : label;
    },
    reserved: () => [labelOf(api().host) ?? []].flat(),
  };
}
