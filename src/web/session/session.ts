import { createContext, use } from "react";
import { type Assent, AssentError, createClient, type Me } from "../../client/index.js";
import type { Credential } from "./credential.js";

export interface Session {
  assent: Assent;
  me: Me;
  credential: Credential;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("Only a signed-in page has a session.");
  return session;
}

export const connect = (key?: string, workspace?: string) =>
  createClient({ url: location.origin, key, workspace });

export const hasStatus = (error: unknown, status: number) =>
  error instanceof AssentError && error.status === status;

/** What each role is offered. The server decides what it is allowed. */
export const may = {
  administer: ({ role }: Me) => role === "admin",
  resolve: ({ role }: Me) => role === "admin" || role === "member",
  readRules: ({ role }: Me) => role !== "runtime",
  readChanges: ({ role }: Me) => role === "admin" || role === "viewer",
};
