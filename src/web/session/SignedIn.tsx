import { QueryClientProvider, useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { Loaded } from "../ui/Loaded.js";
import { type Credential, keepTabWorkspace, storeCredential, tabWorkspace } from "./credential.js";
import { createQueryClient } from "./query-client.js";
import { connect, hasStatus, SessionContext } from "./session.js";
import { Entrance } from "./SignIn.js";

interface SignedInProps {
  credential: Credential;
  /** The server no longer takes the credential. */
  onEnded: () => void;
  children: ReactNode;
}

/** Each sign-in has a cache of its own, so nothing that one person saw is shown to the next. */
export function SignedIn({ credential, onEnded, children }: SignedInProps) {
  const [assent] = useState(() => connect(credential.key, tabWorkspace(credential)));
  const [queries] = useState(() =>
    createQueryClient((error) => hasStatus(error, 401) && onEnded()),
  );
  const identity = useQuery(
    {
      queryKey: ["me"],
      queryFn: async () => {
        const me = await assent.me();
        if (me.instance) keepTabWorkspace(me.workspace);
        return me;
      },
      structuralSharing: true,
    },
    queries,
  );
  const me = identity.data;
  const session = useMemo(() => me && { assent, me, credential }, [assent, me, credential]);

  if (session) {
    return (
      <QueryClientProvider client={queries}>
        <SessionContext value={session}>{children}</SessionContext>
      </QueryClientProvider>
    );
  }
  if (!identity.error) return null;
  return (
    <Entrance>
      <h1>Assent could not be opened</h1>
      <Loaded query={identity}>{() => null}</Loaded>
      <button type="button" className="button" onClick={() => storeCredential(undefined)}>
        Sign out
      </button>
    </Entrance>
  );
}
