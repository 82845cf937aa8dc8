import { useMemo, useSyncExternalStore } from "react";

export interface Credential {
  key: string;
  /** The key was traded for a sign-in link, so signing out revokes it. */
  fromLink?: boolean;
  /** Only for an instance key: the workspace that a new tab opens in. */
  workspace?: string;
}

const CREDENTIAL = "assent.credential";
const TAB_WORKSPACE = "assent.workspace";

function subscribe(changed: () => void) {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** What this browser is signed in with. All its tabs share it. */
export function useCredential(): Credential | undefined {
  const stored = useSyncExternalStore(subscribe, () => localStorage.getItem(CREDENTIAL));
  return useMemo(() => (stored ? (JSON.parse(stored) as Credential) : undefined), [stored]);
}

export function storeCredential(credential: Credential | undefined) {
  sessionStorage.removeItem(TAB_WORKSPACE);
  if (credential) localStorage.setItem(CREDENTIAL, JSON.stringify(credential));
  else localStorage.removeItem(CREDENTIAL);
  // The browser tells only the other tabs.
  dispatchEvent(new StorageEvent("storage"));
}

/** The workspace that a call's link names. */
export const linkedWorkspace = () =>
  new URLSearchParams(location.search).get("workspace") ?? undefined;

/**
 * Where an instance key acts in this tab. Each tab keeps its own, so that following a link in one
 * never changes what the switches of another would do.
 */
export const tabWorkspace = ({ workspace }: Credential) =>
  workspace && (linkedWorkspace() ?? sessionStorage.getItem(TAB_WORKSPACE) ?? workspace);

export const keepTabWorkspace = (workspace: string) =>
  sessionStorage.setItem(TAB_WORKSPACE, workspace);
