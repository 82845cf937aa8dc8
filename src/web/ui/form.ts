import type { SubmitEvent } from "react";

/** An `onSubmit` that hands over the form's fields. */
export const submitting =
  (handle: (fields: FormData) => void) => (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    handle(new FormData(event.currentTarget));
  };

/** A field's text, trimmed. Undefined if it was left empty. */
export function textOf(fields: FormData, name: string): string | undefined {
  const value = fields.get(name);
  return (typeof value === "string" && value.trim()) || undefined;
}
