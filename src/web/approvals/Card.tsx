import { TriangleAlert } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Link } from "wouter";
import type { Call } from "../../client/index.js";
import { may, useSession } from "../session/session.js";
import { Description } from "../text/Description.js";
import { Moment } from "../text/Moment.js";
import { Verbatim } from "../text/Verbatim.js";
import { Refusal } from "../ui/Loaded.js";
import { Badge, Notice } from "../ui/Notice.js";
import { Arguments } from "./Arguments.js";
import { Aftermath, Origin, Summary } from "./CallDetails.js";
import { Choices } from "./Choices.js";
import { useResolve, useToolDetail } from "./queries.js";
import { Questions } from "./Questions.js";
import { TimeLeft } from "./TimeLeft.js";
import { accountOf, effects, inputCaption, statuses, titleOf, whyItAsks } from "./wording.js";

interface CardProps {
  call: Call;
  /** It is one of several: it never takes the focus, and shrinks to a line once resolved here. */
  inList?: boolean;
}

export function Card({ call, inList }: CardProps) {
  const { me } = useSession();
  const id = useId();
  const resolution = useResolve(call);
  const { data: tool, isPending: describing } = useToolDetail(call.tool);
  const pending = call.status === "pending";
  const alarming = pending && call.effect === "destructive";
  const title = (
    <Link href={`/approvals/${call.id}?workspace=${encodeURIComponent(me.workspace)}`}>
      <Verbatim text={titleOf(call)} />
    </Link>
  );
  if (inList && resolution.isSuccess) return <Receipt call={resolution.data} title={title} />;

  return (
    <div
      className={alarming ? "panel card destructive" : "panel card"}
      role={alarming ? "alertdialog" : "article"}
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-why`}
      tabIndex={-1}
      ref={alarming && !inList ? takeFocus : undefined}
    >
      <header>
        <div className="cluster">
          {alarming && <TriangleAlert />}
          <h2 id={`${id}-title`}>{title}</h2>
          {call.effect && call.kind === "approval" && (
            <Badge tone={alarming ? "bad" : "plain"}>{effects[call.effect]}</Badge>
          )}
          <span className="grow" />
          {pending ? <TimeLeft until={call.expires_at} /> : <Moment time={call.created_at} />}
        </div>
        <Origin call={call} />
      </header>
      <div className="card-body stack">
        <div id={`${id}-why`} aria-busy={describing}>
          {tool && call.kind === "approval" && <Description text={tool.description} />}
          {call.asked && (
            <p className="muted">{pending ? whyItAsks(call) : "Nothing is left to decide."}</p>
          )}
        </div>
        <Summary call={call} />
        {call.kind === "answers" && call.asked && !call.answers ? (
          <Questions
            id={`${id}-answers`}
            call={call}
            disabled={!pending || !may.resolve(me)}
            onAnswer={(answers) => resolution.mutate({ action: "answer", answers })}
          />
        ) : (
          <Arguments caption={inputCaption(call)} values={call.input} />
        )}
        <Aftermath call={call} />
      </div>
      <footer className="stack">
        {pending && <Refusal error={resolution.error} />}
        {!pending ? (
          <Settlement call={call} late={resolution.isError} />
        ) : may.resolve(me) ? (
          <Choices
            call={call}
            busy={resolution.isPending}
            answersForm={`${id}-answers`}
            resolve={resolution.mutate}
          />
        ) : (
          <p className="hint">Waiting for a person. Your role can look, but not decide.</p>
        )}
      </footer>
    </div>
  );
}

function Settlement({ call, late }: { call: Call; late: boolean }) {
  return (
    <Notice tone={statuses[call.status][1]} announce="status">
      {late && "This was already settled. "}
      <Verbatim text={accountOf(call)} />
      {call.status === "failed" && ". It ran, and failed"}.
    </Notice>
  );
}

/** It takes the focus, since the button that had it is gone. From here, Tab reaches the next card. */
function Receipt({ call, title }: { call: Call; title: ReactNode }) {
  const [label, tone] = statuses[call.status];
  return (
    <output className="panel row receipt" tabIndex={-1} ref={takeFocus}>
      <Badge tone={tone}>{label}</Badge>
      <span className="grow">{title}</span>
      {call.resolved_at && <Moment time={call.resolved_at} />}
    </output>
  );
}

const takeFocus = (element: HTMLElement | null) => element?.focus({ preventScroll: true });
