import { hash, randomBytes } from "node:crypto";
import type { Role } from "../contract/access.js";
import { Problem } from "../contract/problem.js";

/** What a credential says by itself, before the request's headers are read. */
export interface Identity {
  /** `*` for an instance key. */
  workspace: string;
  /** Where an instance key acts when the request names no workspace. */
  defaultWorkspace?: string;
  role: Role;
  user: string | null;
  /** Names it where it has no user. */
  name: string;
  /** In milliseconds since the epoch. */
  expiresAt: number;
  session?: string | undefined;
}

/** Finds the identity behind a secret, from memory if it can. Throws if there is none. */
export type Identify = (secret: string, secretHash: string) => Identity | Promise<Identity>;

export const newSecret = (prefix: string): string => prefix + randomBytes(32).toString("base64url");

/** Secrets are random, so a fast hash is enough, and comparing hashes leaks nothing by timing. */
export const hashSecret = (secret: string): string => hash("sha256", secret, "base64url");

export const unauthenticated = (detail: string): Problem => new Problem("unauthenticated", detail);
