import { Webhook as WebhookIcon } from "lucide-react";
import type { EventType, Webhook } from "../../client/index.js";
import { useSession } from "../session/session.js";
import { formatCount } from "../text/format.js";
import { Moment } from "../text/Moment.js";
import { Verbatim } from "../text/Verbatim.js";
import { Field } from "../ui/Field.js";
import { textOf } from "../ui/form.js";
import { Loaded, LoadMore } from "../ui/Loaded.js";
import { Badge } from "../ui/Notice.js";
import { Empty, Section } from "../ui/Page.js";
import { PagedList } from "../ui/PagedList.js";
import { usePages } from "../ui/use-pages.js";
import { AccessDialog, Secret } from "./AccessDialog.js";

/** A delivery makes no event. */
const REFRESH_MS = 5000;

const eventTypes: Record<EventType, string> = {
  "call.pending": "A call asks",
  "call.resolved": "A call is settled",
  "grant.created": "A grant is made",
  "grant.revoked": "A grant is revoked",
  "restriction.set": "A restriction is set",
  "restriction.removed": "A restriction is lifted",
  "key.created": "A key is made",
  "key.revoked": "A key is revoked",
};

export function Webhooks() {
  const { assent } = useSession();
  const webhooks = usePages({
    queryKey: ["access", "webhooks"],
    fetchPage: (cursor) => assent.webhooks.list({ cursor }),
    items: (page) => page.webhooks,
    refetchInterval: REFRESH_MS,
  });
  return (
    <Section
      title="Webhooks"
      about="Deliveries are signed, retried for a day, and never hold a call’s input."
      actions={<NewWebhook />}
    >
      <PagedList
        query={webhooks}
        empty={
          <Empty
            icon={WebhookIcon}
            title="No webhooks yet"
            about="Add one to hear when a call asks, or is settled."
          />
        }
        row={(webhook) => <WebhookRow key={webhook.id} webhook={webhook} />}
      />
    </Section>
  );
}

function WebhookRow({ webhook }: { webhook: Webhook }) {
  const { assent } = useSession();
  const { id, url, types, last_attempt_at } = webhook;
  return (
    <li>
      <div className="row">
        <div className="grow">
          <p className="cluster">
            <span className="tool-label">
              <Verbatim text={url} />
            </span>
            <Health webhook={webhook} />
          </p>
          <p className="hint">{types?.join(", ") ?? "Every event"}</p>
        </div>
        <AccessDialog
          opener="Delete"
          title="Delete this webhook?"
          action="Delete webhook"
          dangerous
          submit={() => assent.webhooks.delete(id)}
        >
          <p>
            Nothing more is sent to{" "}
            <strong>
              <Verbatim text={url} />
            </strong>
            .
          </p>
        </AccessDialog>
      </div>
      {last_attempt_at && <Failures id={id} />}
    </li>
  );
}

function Health({ webhook }: { webhook: Webhook }) {
  const { disabled, paused_until, failing, last_attempt_at } = webhook;
  if (disabled) {
    return (
      <>
        <Badge tone="bad">Disabled</Badge>
        <span className="hint">Its receiver answered 410. To resume, make a new webhook.</span>
      </>
    );
  }
  if (paused_until) {
    return (
      <>
        <Badge tone="warn">Paused</Badge>
        <span className="hint">
          Events wait until <Moment time={paused_until} />.
        </span>
      </>
    );
  }
  if (!last_attempt_at) return null;
  return <Badge tone={failing ? "bad" : "good"}>{failing ? "Failing" : "Delivering"}</Badge>;
}

function Failures({ id }: { id: string }) {
  const { assent } = useSession();
  const failures = usePages({
    queryKey: ["access", "failures", id],
    fetchPage: (cursor) => assent.webhooks.failures(id, { limit: 5, cursor }),
    items: (page) => page.failures,
    refetchInterval: REFRESH_MS,
  });
  if (!failures.data?.length && !failures.error) return null;
  return (
    <div className="card-body stack">
      <Loaded query={failures}>
        {(list) => (
          <ul className="failures rows" aria-label="Failed deliveries">
            {list.map(({ event_id, event_type, status, attempts, error, last_attempt_at }) => (
              <li key={event_id} className="row setting">
                <div className="grow">
                  <Verbatim text={error} />
                  <p className="hint">
                    {event_type} #{event_id} · {formatCount(attempts, "attempt")}, the last on{" "}
                    <Moment time={last_attempt_at} />
                  </p>
                </div>
                <Badge tone={status === "retrying" ? "warn" : "bad"}>{status}</Badge>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <LoadMore query={failures} />
    </div>
  );
}

function NewWebhook() {
  const { assent } = useSession();
  async function create(fields: FormData) {
    const types = fields.getAll("types") as EventType[];
    const url = textOf(fields, "url") ?? "";
    const { secret } = await assent.webhooks.create({
      url,
      types: types.length > 0 ? types : undefined,
    });
    return <Secret about="This secret verifies the deliveries." value={secret} />;
  }
  return (
    <AccessDialog opener="New webhook" action="Create webhook" submit={create}>
      <Field label="URL" name="url" type="url" placeholder="https://example.com/assent" required />
      <fieldset className="field">
        <legend>Events</legend>
        <p className="hint">Choose none to be sent them all.</p>
        <div className="event-types">
          {Object.entries(eventTypes).map(([type, label]) => (
            <label key={type} className="choice">
              <input type="checkbox" name="types" value={type} />
              {label}
            </label>
          ))}
        </div>
      </fieldset>
    </AccessDialog>
  );
}
