import type { Call } from "../../client/index.js";
import { Verbatim } from "../text/Verbatim.js";
import { Arguments } from "./Arguments.js";

export function Summary({ call: { summary } }: { call: Call }) {
  if (!summary) return null;
  return <Quote caption="In the assistant’s own words, not checked" text={summary} />;
}

/** What people and the runtime have said of a call since it was made. */
export function Aftermath({ call: { answers, decline_reason, error } }: { call: Call }) {
  return (
    <>
      {answers && <Arguments caption="Answers" values={answers} />}
      {decline_reason && <Quote caption="The reason given" text={decline_reason} />}
      {error && <Quote caption="The error reported" text={error} />}
    </>
  );
}

function Quote({ caption, text }: { caption: string; text: string }) {
  return (
    <figure className="summary">
      <figcaption className="caption">{caption}</figcaption>
      <blockquote className="verbatim">
        <Verbatim text={text} />
      </blockquote>
    </figure>
  );
}

/** Whom and what the call is for. */
export function Origin({ call: { user, thread_id, tool } }: { call: Call }) {
  return (
    <p className="hint">
      For{" "}
      {user ? (
        <strong>
          <Verbatim text={user} />
        </strong>
      ) : (
        "no one in particular"
      )}{" "}
      · conversation <Verbatim text={thread_id} /> · <Verbatim text={tool} />
    </p>
  );
}
