import { useState } from "react";
import { Verbatim } from "./Verbatim.js";

const SHORT = 180;

/** A tool's description. Imported ones run to pages, so a long one opens on request. */
export function Description({ text }: { text: string }) {
  const [open, setOpen] = useState(false);
  const long = text.length > SHORT + 40;
  const start = text.slice(0, SHORT).replace(/\s+\S*$/, "");
  return (
    <p className={open ? "verbatim" : undefined}>
      <Verbatim text={long && !open ? `${start}…` : text} />{" "}
      {long && (
        <button type="button" className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Less" : "More"}
        </button>
      )}
    </p>
  );
}
