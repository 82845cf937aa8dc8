import type { MouseEvent, ReactNode } from "react";
import type { Call, ResolveRequest } from "../../client/index.js";
import { may, useSession } from "../session/session.js";
import { submitting, textOf } from "../ui/form.js";

interface ChoicesProps {
  call: Call;
  busy: boolean;
  /** The id of the card's form, if it puts questions. */
  answersForm: string;
  resolve: (request: ResolveRequest) => void;
}

const reach = { thread: "in this conversation", always: "for everyone in the workspace" };

/** What a person can say to a card. Enter in its one field declines: nothing approves by default. */
export function Choices({ call, busy, answersForm, resolve }: ChoicesProps) {
  const { me } = useSession();
  const destructive = call.effect === "destructive";

  const approval = (look: string, remember: ResolveRequest["remember"], text: ReactNode) => (
    <button
      type="button"
      className={`button ${look}`}
      title={
        remember &&
        `Approves this call. Later calls of this tool then run unasked, with any input, ${reach[remember]}.`
      }
      disabled={busy}
      onClick={(event) => isRepeat(event) || resolve({ action: "approve", remember })}
    >
      {text}
    </button>
  );
  return (
    <div className="cluster">
      <form
        className="cluster decline"
        onSubmit={submitting((fields) =>
          resolve({ action: "decline", reason: textOf(fields, "reason") }),
        )}
      >
        <input
          className="input"
          name="reason"
          aria-label="Reason for declining"
          placeholder="Reason, if you decline"
          autoComplete="off"
          maxLength={10_000}
        />
        <button
          className={destructive ? "button strong" : "button"}
          disabled={busy}
          onClick={(event) => isRepeat(event) && event.preventDefault()}
        >
          Decline
        </button>
      </form>
      {call.can_remember && approval("", "thread", "Allow for this conversation")}
      {call.can_remember && may.administer(me) && approval("", "always", "Allow always")}
      {call.kind === "approval" ? (
        approval(destructive ? "danger" : "primary", undefined, "Approve")
      ) : (
        <button className="button primary" form={answersForm} disabled={busy}>
          Send answers
        </button>
      )}
    </div>
  );
}

/** The second half of a double click can land on the card that has moved up into its place. */
const isRepeat = (event: MouseEvent) => event.detail > 1;
