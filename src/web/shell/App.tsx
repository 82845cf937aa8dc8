import { QueryClientProvider } from "@tanstack/react-query";
import { useState } from "react";
import { useRoute } from "wouter";
import { storeCredential, useCredential } from "../session/credential.js";
import { createQueryClient } from "../session/query-client.js";
import { SignedIn } from "../session/SignedIn.js";
import { SignIn } from "../session/SignIn.js";
import { SignInLink } from "../session/SignInLink.js";
import { Notice } from "../ui/Notice.js";
import { Shell } from "./Shell.js";

export function App() {
  const [queries] = useState(() => createQueryClient());
  const [followsLink] = useRoute("/sign-in");
  return (
    <QueryClientProvider client={queries}>
      {followsLink ? <SignInLink /> : <Gate />}
    </QueryClientProvider>
  );
}

/** Signing in happens at the address that was asked for, so a call's link survives it. */
function Gate() {
  const credential = useCredential();
  const [endedKey, setEndedKey] = useState<string>();
  if (credential && credential.key !== endedKey) {
    return (
      <SignedIn
        key={credential.key}
        credential={credential}
        onEnded={() => setEndedKey(credential.key)}
      >
        <Shell />
      </SignedIn>
    );
  }
  const notice = credential && (
    <Notice tone="warn" announce="alert">
      Your sign-in has expired or was revoked.
    </Notice>
  );
  return (
    <SignIn
      notice={notice}
      onSignIn={(next) => {
        setEndedKey(undefined);
        storeCredential(next);
      }}
    />
  );
}
