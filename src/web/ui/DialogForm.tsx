import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { submitting } from "./form.js";
import { Refusal } from "./Loaded.js";

interface DialogFormProps {
  /** The name of the button that submits. */
  action: string;
  dangerous?: boolean;
  /** What it resolves with is shown in place of the form. With nothing, the dialog closes. */
  submit: (fields: FormData) => Promise<ReactNode | void>;
  close: () => void;
  children: ReactNode;
}

export function DialogForm({ action, dangerous, submit, close, children }: DialogFormProps) {
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: submit,
    onSuccess: (result) => result || close(),
    gcTime: 0,
  });
  return (
    <form className="stack" onSubmit={submitting(mutate)}>
      {data ? <output className="stack">{data}</output> : children}
      <Refusal error={error} />
      <div className="cluster actions">
        <button type="button" className="button" onClick={close}>
          {data ? "Done" : "Cancel"}
        </button>
        {!data && (
          <button className={dangerous ? "button danger" : "button primary"} disabled={isPending}>
            {action}
          </button>
        )}
      </div>
    </form>
  );
}
