import { useMutation } from "@tanstack/react-query";
import { ArrowLeftRight, LogOut } from "lucide-react";
import { Verbatim } from "../text/Verbatim.js";
import { Dialog } from "../ui/Dialog.js";
import { DialogForm } from "../ui/DialogForm.js";
import { Field } from "../ui/Field.js";
import { textOf } from "../ui/form.js";
import { keepTabWorkspace, storeCredential } from "./credential.js";
import { connect, useSession } from "./session.js";

export function Account() {
  const { me } = useSession();
  const signOut = useSignOut();
  return (
    <div className="account">
      <div className="grow">
        <p title={`Workspace ${me.workspace}`}>
          <strong>{me.workspace}</strong>
        </p>
        <p className="muted">
          <Verbatim text={me.user ? `${me.user} · ${me.role}` : me.role} />
        </p>
      </div>
      {me.instance && <WorkspaceSwitcher />}
      <button
        type="button"
        className="button quiet"
        aria-label="Sign out"
        title="Sign out"
        onClick={signOut}
      >
        <LogOut />
      </button>
    </div>
  );
}

export function useSignOut() {
  const { assent, credential } = useSession();
  const { mutate } = useMutation({
    mutationFn: async () => credential.fromLink && (await assent.sessions.end()),
    // Whatever the server says, this browser forgets the key.
    onSettled: () => storeCredential(undefined),
  });
  return () => mutate();
}

function WorkspaceSwitcher() {
  const { me, credential } = useSession();
  const title = "Switch workspace";
  async function switchTo(fields: FormData) {
    const { workspace } = await connect(credential.key, textOf(fields, "workspace")).me();
    storeCredential({ ...credential, workspace });
    keepTabWorkspace(workspace);
    location.assign("/");
  }
  return (
    <Dialog
      title={title}
      trigger={(open) => (
        <button
          type="button"
          className="button quiet"
          aria-label={title}
          title={title}
          onClick={open}
        >
          <ArrowLeftRight />
        </button>
      )}
    >
      {(close) => (
        <DialogForm action="Switch" submit={switchTo} close={close}>
          <Field label="Workspace" name="workspace" defaultValue={me.workspace} required />
        </DialogForm>
      )}
    </Dialog>
  );
}
