import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Brand } from "../shell/Brand.js";
import { Field } from "../ui/Field.js";
import { submitting, textOf } from "../ui/form.js";
import { Notice } from "../ui/Notice.js";
import { type Credential, linkedWorkspace } from "./credential.js";
import { connect, hasStatus } from "./session.js";

interface SignInProps {
  /** Why the person is here, if they did not expect to be. */
  notice?: ReactNode;
  onSignIn: (credential: Credential) => void;
}

export function SignIn({ notice, onSignIn }: SignInProps) {
  const signIn = useMutation({ mutationFn: verify, onSuccess: onSignIn });
  // An instance key is valid, but the server cannot say who it is without a workspace.
  const needsWorkspace = hasStatus(signIn.error, 422) || signIn.variables?.has("workspace");
  const asksForWorkspace = needsWorkspace && !signIn.variables?.has("workspace");
  return (
    <Entrance>
      <form className="panel stack" onSubmit={submitting(signIn.mutate)}>
        <h1>Sign in</h1>
        {signIn.isIdle && notice}
        <Field label="API key" name="key" type="password" required />
        {needsWorkspace && (
          <Field
            label="Workspace"
            name="workspace"
            defaultValue={linkedWorkspace()}
            hint="This key reaches every workspace. Name the one to open."
          />
        )}
        {signIn.error && !asksForWorkspace && (
          <Notice tone="bad" announce="alert">
            {hasStatus(signIn.error, 401)
              ? "That key is not valid. It may be mistyped, expired or revoked."
              : signIn.error.message}
          </Notice>
        )}
        <button className="button primary" disabled={signIn.isPending}>
          Sign in
        </button>
      </form>
      <p className="hint">
        No key at hand? Run <code>assent open</code> where the server runs, or ask an admin for a
        link.
      </p>
    </Entrance>
  );
}

export function Entrance({ children }: { children: ReactNode }) {
  return (
    <main className="sign-in stack">
      <title>Assent</title>
      <Brand />
      {children}
    </main>
  );
}

async function verify(fields: FormData): Promise<Credential> {
  const key = textOf(fields, "key") ?? "";
  const me = await connect(key, textOf(fields, "workspace")).me();
  return me.instance ? { key, workspace: me.workspace } : { key };
}
