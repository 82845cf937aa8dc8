import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from "jose";
import { LRUCache } from "lru-cache";
import { type Role, roles } from "../contract/access.js";
import { isId, isWorkspaceId } from "../contract/primitives.js";
import { Problem } from "../contract/problem.js";
import { type Identify, type Identity, unauthenticated } from "./identity.js";

export interface JwtSettings {
  /** The identity provider's key set, or the secret shared with it. */
  keys: URL | string;
  issuer: string;
  audience: string;
  claims: { user: string; workspace: string; role: string };
}

/** A token is verified again after this long, in case its key has left the provider's set. */
const REMEMBER_MS = 60_000;

export function createJwtVerifier({ keys, issuer, audience, claims }: JwtSettings): Identify {
  const shared = typeof keys === "string";
  const getKey = shared ? () => Buffer.from(keys) : providerKeys(keys);
  const cache = new LRUCache<string, Identity>({ max: 50_000, ttl: REMEMBER_MS });

  async function verify(token: string, hash: string): Promise<Identity> {
    const { payload } = await jwtVerify(token, getKey, {
      issuer,
      audience,
      requiredClaims: ["exp"],
      // A key set yields public keys only, and jose refuses those for an HMAC.
      ...(shared && { algorithms: ["HS256"] }),
    }).catch((error: Error) => {
      throw error instanceof Problem ? error : invalidToken(error.message);
    });
    const identity = identityOf(payload, claims);
    cache.set(hash, identity);
    return identity;
  }

  return (token, hash) => cache.get(hash) ?? verify(token, hash);
}

const invalidToken = (cause: string) => unauthenticated(`The token is not valid: ${cause}.`);

/** Tells a token that fits no key (401) from a key set that cannot be had (502). */
function providerKeys(url: URL): JWTVerifyGetKey {
  const keySet = createRemoteJWKSet(url, { cooldownDuration: 5000 });
  return (header, token) =>
    keySet(header, token).catch((error: unknown) => {
      const tokenAtFault =
        error instanceof errors.JWKSNoMatchingKey ||
        error instanceof errors.JWKSMultipleMatchingKeys ||
        error instanceof errors.JOSENotSupported;
      if (tokenAtFault) throw error;
      throw new Problem(
        "identity_provider_unavailable",
        "The identity provider's keys cannot be fetched, so the token cannot be verified.",
      );
    });
}

function identityOf(payload: JWTPayload, claims: JwtSettings["claims"]): Identity {
  const workspace = payload[claims.workspace];
  const role = payload[claims.role] ?? "member";
  const user = payload[claims.user];
  if (!isWorkspaceId(workspace)) throw invalidToken(`"${claims.workspace}" is not a workspace id`);
  if (!roles.includes(role as Role)) {
    throw invalidToken(`"${claims.role}" is not one of ${roles.join(", ")}`);
  }
  // A runtime serves many people and approves nothing. Everyone else must be named in the ledger.
  if (!isId(user) && !(user === undefined && role === "runtime")) {
    throw invalidToken(`"${claims.user}" is not a user id`);
  }
  return {
    workspace,
    role: role as Role,
    user: user ?? null,
    name: "runtime token",
    expiresAt: (payload.exp ?? 0) * 1000,
  };
}
