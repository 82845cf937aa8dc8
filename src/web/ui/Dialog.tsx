import { type ReactNode, useEffect, useId, useRef, useState } from "react";

interface DialogProps {
  title: string;
  /** The button that opens it. */
  trigger: (open: () => void) => ReactNode;
  /** Rendered afresh at each opening, so that no secret or draft outlives the dialog. */
  children: (close: () => void) => ReactNode;
}

/** The browser's own modal dialog, which keeps focus inside and gives it back. */
export function Dialog({ title, trigger, children }: DialogProps) {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (isOpen) dialog.current?.showModal();
    else dialog.current?.close();
  }, [isOpen]);
  return (
    <>
      {trigger(() => setOpen(true))}
      <dialog ref={dialog} className="dialog" aria-labelledby={id} onClose={() => setOpen(false)}>
        {isOpen && (
          <div className="stack">
            <h2 id={id}>{title}</h2>
            {children(() => setOpen(false))}
          </div>
        )}
      </dialog>
    </>
  );
}
