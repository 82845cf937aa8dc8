import type { ReactNode } from "react";

export type Tone = "plain" | "good" | "warn" | "bad";

interface NoticeProps {
  tone?: Tone;
  /** How a screen reader tells of it when it appears. */
  announce?: "alert" | "status";
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "plain", announce, action, children }: NoticeProps) {
  return (
    <div className={`notice ${tone}`} role={announce}>
      <p className="grow">{children}</p>
      {action}
    </div>
  );
}

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}
