import type { LucideIcon } from "lucide-react";
import { type ReactNode, useId } from "react";
import { usePendingCount } from "../approvals/queries.js";

interface Titled {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, about, actions, children }: Titled) {
  const pending = usePendingCount();
  return (
    <div className="page stack">
      <title>{`${pending ? `(${pending}) ` : ""}${title} · Assent`}</title>
      <header className="cluster">
        <div className="grow">
          <h1>{title}</h1>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

export function Section({ anchor, title, about, actions, children }: Titled & { anchor?: string }) {
  const id = useId();
  return (
    <section id={anchor} className="section stack" aria-labelledby={id}>
      <header className="cluster">
        <div className="grow">
          <h2 id={id}>{title}</h2>
          {about && <p className="hint">{about}</p>}
        </div>
        {actions}
      </header>
      {children}
    </section>
  );
}

export function Empty({
  icon: Icon,
  title,
  about,
  children,
}: Partial<Titled> & { icon: LucideIcon }) {
  return (
    <div className="panel empty stack">
      <Icon />
      <strong>{title}</strong>
      <p>{about}</p>
      {children}
    </div>
  );
}
