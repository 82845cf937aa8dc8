import { useState } from "react";
import type { Role } from "../../client/index.js";
import { useSession } from "../session/session.js";
import { Field, SelectField } from "../ui/Field.js";
import { textOf } from "../ui/form.js";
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

export function NewKey() {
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

export function NewSignInLink() {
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
