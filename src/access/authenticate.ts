import { isUtf8 } from "node:buffer";
import { EVERY_WORKSPACE } from "../contract/names.js";
import { isId, isWorkspaceId } from "../contract/primitives.js";
import { invalidField, Problem } from "../contract/problem.js";
import type { EventLog } from "../events/change.js";
import { whenReady } from "../when-ready.js";
import { hashSecret, type Identify, type Identity, unauthenticated } from "./identity.js";
import { createKeyCache } from "./key-cache.js";
import { KEY_PREFIX } from "./keys.js";
import type { Principal } from "./principal.js";

/** Every value of each header, by lower-case name. */
export type Headers = Record<string, string[] | undefined>;

/** Answers at once, with no promise, when the credential is in memory and this replica current. */
export type Authenticate = (headers: Headers) => Principal | Promise<Principal>;

const OPERATOR: Identity = {
  workspace: EVERY_WORKSPACE,
  defaultWorkspace: "default",
  role: "admin",
  user: null,
  name: "operator key",
  expiresAt: Infinity,
};

export function createAuthenticator(
  events: EventLog,
  operatorKey: string,
  verifyJwt: Identify | undefined,
): Authenticate {
  const operatorHash = hashSecret(operatorKey);
  const findKey = createKeyCache(events);

  function identify(secret: string, bearer: boolean): Identity | Promise<Identity> {
    const hash = hashSecret(secret);
    if (hash === operatorHash) return OPERATOR;
    if (secret.startsWith(KEY_PREFIX)) return findKey(secret, hash);
    if (bearer && verifyJwt) return verifyJwt(secret, hash);
    throw unauthenticated("The credential is not an API key of this server, nor a token it takes.");
  }

  function authenticate(headers: Headers, secret: string): Principal | Promise<Principal> {
    const identity = identify(secret, headers.authorization !== undefined);
    return whenReady(identity, (found) => principalOf(found, headers));
  }

  return (headers) => {
    const secret = soleSecret(headers);
    return events.feed.trusted()
      ? authenticate(headers, secret)
      : events.feed.catchUp().then(() => authenticate(headers, secret));
  };
}

function soleSecret(headers: Headers): string {
  const bearers = headers.authorization?.map((value) => {
    if (/^bearer +\S/i.test(value)) return value.slice("bearer".length).trimStart();
    throw unauthenticated("The Authorization header must be `Bearer`, then the key or token.");
  });
  const secrets = [...(headers["x-api-key"] ?? []), ...(bearers ?? [])];
  const [secret] = secrets;
  if (!secret) throw unauthenticated("Send an API key in X-API-Key, or a bearer token.");
  if (secrets.some((other) => other !== secret)) {
    throw unauthenticated("The request carries two different credentials. Send one.");
  }
  return secret;
}

function principalOf(identity: Identity, headers: Headers): Principal {
  if (Date.now() >= identity.expiresAt) throw unauthenticated("The credential has expired.");
  const { role, session } = identity;
  const instance = identity.workspace === EVERY_WORKSPACE;
  const workspace = workspaceOf(identity, soleHeader(headers["x-workspace"], "/X-Workspace"));
  const user = userOf(identity, soleHeader(headers["x-user"], "/X-User"));
  if (role === "member" && user === null) throw invalidField("/X-User", "is required of a member");
  return { workspace, role, user, instance, actor: user ?? identity.name, session };
}

function workspaceOf(identity: Identity, named: string | undefined): string {
  if (identity.workspace !== EVERY_WORKSPACE) {
    if (named === undefined || named === identity.workspace) return identity.workspace;
    throw new Problem("forbidden", "X-Workspace names a workspace that is not this credential's.");
  }
  const workspace = named ?? identity.defaultWorkspace;
  if (workspace === undefined) throw invalidField("/X-Workspace", "is required of an instance key");
  if (workspace === EVERY_WORKSPACE) {
    if (identity.role === "admin") return workspace;
    throw new Problem("forbidden", "Only an instance admin reaches all workspaces.");
  }
  if (isWorkspaceId(workspace)) return workspace;
  throw invalidField("/X-Workspace", "must be 1 to 128 letters, digits or any of _ . : @ | -");
}

function userOf(identity: Identity, header: string | undefined): string | null {
  if (header === undefined) return identity.user;
  const bytes = Buffer.from(header, "latin1"); // Node hands over a header's bytes one by one.
  const named = bytes.toString();
  if (named === identity.user) return named;
  if (identity.workspace !== EVERY_WORKSPACE || identity.user !== null) {
    throw new Problem("forbidden", "X-User names a user that is not this credential's.");
  }
  if (isUtf8(bytes) && isId(named)) return named;
  throw invalidField("/X-User", "must be 1 to 256 characters in UTF-8, with no control character");
}

function soleHeader(values: string[] | undefined, pointer: string): string | undefined {
  if (values && values.length > 1) throw invalidField(pointer, "is given more than once");
  return values?.[0];
}
