import { KeyRound } from "lucide-react";
import { useState } from "react";
import type { Key, Role } from "../../client/index.js";
import { useSession } from "../session/session.js";
import { formatMoment } from "../text/format.js";
import { Verbatim } from "../text/Verbatim.js";
import { Field, SelectField } from "../ui/Field.js";
import { textOf } from "../ui/form.js";
import { Loaded, LoadMore } from "../ui/Loaded.js";
import { Badge } from "../ui/Notice.js";
import { Empty, Section } from "../ui/Page.js";
import { usePages } from "../ui/use-pages.js";
import { AccessDialog, Secret } from "./AccessDialog.js";

const roles: Record<Role, string> = {
  runtime: "Runtime: submits calls, and cannot approve them",
  member: "Member: decides the calls made for them",
  viewer: "Viewer: looks, and changes nothing",
  admin: "Admin: does everything in this workspace",
};

const lifetimes = {
  "": "Never",
  1: "In a day",
  30: "In 30 days",
  90: "In 90 days",
  365: "In a year",
};

export function Keys() {
  const { assent } = useSession();
  const keys = usePages({
    queryKey: ["access", "keys"],
    fetchPage: (cursor) => assent.keys.list({ cursor }),
    items: (page) => page.keys,
  });
  const actions = (
    <>
      <NewSignInLink />
      <NewKey />
    </>
  );
  return (
    <Section
      title="API keys"
      about="Give the assistant a runtime key, so that it cannot approve its own calls."
      actions={actions}
    >
      <Loaded query={keys}>
        {(list) =>
          list.length === 0 ? (
            <Empty
              icon={KeyRound}
              title="No keys yet"
              about="Make one for each runtime and each person."
            />
          ) : (
            <ul className="panel rows">
              {list.map((key) => (
                <KeyRow key={key.id} apiKey={key} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <LoadMore query={keys} />
    </Section>
  );
}

function KeyRow({ apiKey }: { apiKey: Key }) {
  const { assent } = useSession();
  const { id, name, role, user, instance, expires_at, created_at, created_by } = apiKey;
  const [expired] = useState(() => expires_at !== null && Date.parse(expires_at) <= Date.now());
  const facts = [
    user && `for ${user}`,
    `made ${formatMoment(created_at)} by ${created_by}`,
    expires_at && `${expired ? "expired" : "expires"} ${formatMoment(expires_at)}`,
  ];
  return (
    <li className="row">
      <div className="grow">
        <p className="cluster">
          <span className="tool-label">
            <Verbatim text={name} />
          </span>
          <Badge>{role}</Badge>
          {instance && <Badge tone="warn">all workspaces</Badge>}
        </p>
        <p className="hint sentence">
          <Verbatim text={facts.filter(Boolean).join(" · ")} />
        </p>
      </div>
      <AccessDialog
        opener="Revoke"
        title="Revoke this key?"
        action="Revoke key"
        dangerous
        submit={() => assent.keys.revoke(id)}
      >
        <p>
          Whatever uses{" "}
          <strong>
            <Verbatim text={name} />
          </strong>{" "}
          is shut out at once. This cannot be undone.
        </p>
      </AccessDialog>
    </li>
  );
}

function NewKey() {
  const { assent } = useSession();
  async function create(fields: FormData) {
    const days = Number(textOf(fields, "days"));
    const { secret } = await assent.keys.create({
      ...holderOf(fields),
      name: textOf(fields, "name") ?? "",
      expires_at: days ? inDays(days) : undefined,
    });
    return <Secret about="This is the new key." value={secret} />;
  }
  return (
    <AccessDialog opener="New key" action="Create key" submit={create}>
      <Field label="Name" name="name" placeholder="What it is for" required />
      <Holder initial="runtime" />
      <SelectField label="Expires" name="days" options={lifetimes} defaultValue="" />
    </AccessDialog>
  );
}

function NewSignInLink() {
  const { assent } = useSession();
  async function create(fields: FormData) {
    const { url } = await assent.signInLinks.create(holderOf(fields));
    return (
      <Secret
        about="This link works once, for ten minutes."
        value={new URL(url, location.origin).href}
      />
    );
  }
  return (
    <AccessDialog opener="New sign-in link" action="Create link" submit={create}>
      <p className="muted">It signs one person in to these pages for 12 hours.</p>
      <Holder initial="member" />
    </AccessDialog>
  );
}

function Holder({ initial }: { initial: Role }) {
  const [role, setRole] = useState<string>(initial);
  const required = role === "member";
  return (
    <>
      <SelectField
        label="Role"
        name="role"
        options={roles}
        value={role}
        onChange={(event) => setRole(event.target.value)}
      />
      <Field
        label={required ? "User" : "User (optional)"}
        name="user"
        required={required}
        hint="The person’s id, as the assistant’s calls give it."
      />
    </>
  );
}

const holderOf = (fields: FormData) => ({
  role: fields.get("role") as Role,
  user: textOf(fields, "user"),
});

const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();
