import { useQueryClient } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { Copyable } from "../ui/Copyable.js";
import { Dialog } from "../ui/Dialog.js";
import { DialogForm } from "../ui/DialogForm.js";

interface AccessDialogProps extends Omit<ComponentProps<typeof DialogForm>, "close"> {
  /** The text of the button that opens it. */
  opener: string;
  title?: string;
}

/** A button and its form, for a change after which the page's lists are fetched again. */
export function AccessDialog({ opener, title = opener, submit, ...form }: AccessDialogProps) {
  const queries = useQueryClient();
  const refreshing = (fields: FormData) =>
    submit(fields).finally(() => void queries.invalidateQueries({ queryKey: ["access"] }));
  return (
    <Dialog
      title={title}
      trigger={(open) => (
        <button type="button" className="button" aria-haspopup="dialog" onClick={open}>
          {opener}
        </button>
      )}
    >
      {(close) => <DialogForm {...form} submit={refreshing} close={close} />}
    </Dialog>
  );
}

export function Secret({ about, value }: { about: string; value: string }) {
  return (
    <>
      <p>{about} Copy it now: it is not shown again.</p>
      <Copyable text={value} />
    </>
  );
}
