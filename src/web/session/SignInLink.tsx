import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link } from "wouter";
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import { Loading } from "../ui/Loaded.js";
import { Notice } from "../ui/Notice.js";
import { type Credential, storeCredential, useCredential } from "./credential.js";
import { connect, hasStatus } from "./session.js";
import { Entrance, SignIn } from "./SignIn.js";

/** `/sign-in#token=…`. The token is in the fragment, which reaches no server's log. */
export function SignInLink() {
  const token = useLocationProperty(
    () => new URLSearchParams(location.hash.slice(1)).get("token") ?? "",
  );
  const signedIn = useCredential() !== undefined;
  const { data, error } = useQuery({
    queryKey: ["sign-in", token],
    queryFn: () => connect().sessions.create({ token }),
    enabled: (query) => token !== "" && query.state.status === "pending",
    gcTime: 0,
    retry: false,
  });
  useEffect(() => {
    if (data) enter({ key: data.secret, fromLink: true });
  }, [data]);

  if (token && !error) {
    return (
      <Entrance>
        <Loading />
      </Entrance>
    );
  }
  const notice = error && (
    <Notice tone="warn" announce="alert" action={signedIn && <Link href="/">Stay signed in</Link>}>
      {hasStatus(error, 401) || hasStatus(error, 422)
        ? "This sign-in link has been used or has expired. A link works once, for ten minutes."
        : error.message}
    </Notice>
  );
  return <SignIn notice={notice} onSignIn={enter} />;
}

function enter(credential: Credential) {
  storeCredential(credential);
  navigate("/", { replace: true });
}
