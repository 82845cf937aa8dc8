import type { Thread } from "../../client/index.js";
import { Verbatim } from "../text/Verbatim.js";
import { Field } from "../ui/Field.js";
import { submitting, textOf } from "../ui/form.js";
import { Refusal } from "../ui/Loaded.js";
import { Badge, Notice } from "../ui/Notice.js";
import { Section } from "../ui/Page.js";
import { isBuilding, useThreadChange } from "./queries.js";

export function Publishing({ thread }: { thread: Thread }) {
  const { id, deployment } = thread;
  const building = isBuilding(thread);
  const publish = useThreadChange((assent, fields: FormData) =>
    assent.threads.publish(id, { name: textOf(fields, "name") }),
  );
  const state = deployment && (
    <output>
      {building ? (
        <Badge tone="warn">Building</Badge>
      ) : deployment.status === "completed" ? (
        <Badge tone="good">Live</Badge>
      ) : (
        <Badge tone="bad">Build failed</Badge>
      )}
    </output>
  );
  return (
    <Section title="App" actions={state}>
      <form className="panel stack" onSubmit={submitting(publish.mutate)}>
        {deployment ? (
          <a href={deployment.url} target="_blank" rel="noreferrer">
            {deployment.url}
          </a>
        ) : (
          <Field
            label="App name"
            name="name"
            maxLength={100}
            required
            hint="Anyone with its address can open it."
          />
        )}
        {deployment?.error && (
          <Notice tone="bad">
            <span className="verbatim">
              <Verbatim text={deployment.error} />
            </span>
          </Notice>
        )}
        <Refusal error={publish.error} />
        <button className="button" disabled={building || publish.isPending}>
          {deployment ? "Publish again" : "Publish"}
        </button>
      </form>
    </Section>
  );
}
