import Type from "typebox";
import { Id, NextCursor, Nullable, OneOf, Strict, Time } from "./primitives.js";

export const roles = ["admin", "member", "runtime", "viewer"] as const;

export const Role = OneOf(roles, "What the credential may do.");
export type Role = Type.Static<typeof Role>;

const User = Id("The person that the credential acts for. A member must have one.");

export const KeyRequest = Strict(
  {
    name: Id("Says what the key is for."),
    role: Role,
    user: Type.Optional(User),
    expires_at: Type.Optional(Time("When the key stops working.")),
    instance: Type.Optional(
      Type.Boolean({ description: "Reaches any workspace, named in `X-Workspace`." }),
    ),
  },
  { title: "KeyRequest", examples: [{ name: "assistant runtime", role: "runtime" }] },
);
export type KeyRequest = Type.Static<typeof KeyRequest>;

const keyFields = {
  id: Type.String(),
  name: Type.String(),
  role: Role,
  user: Nullable(Type.String(), "The person that the key acts for."),
  workspace: Nullable(Type.String(), "Null for an instance key."),
  instance: Type.Boolean(),
  expires_at: Nullable(Time(), "When the key stops working."),
  created_at: Time(),
  created_by: Type.String({ description: "The user, or else the key, that made it." }),
};

export const Key = Type.Object(keyFields, { title: "Key", description: "An API key." });
export type Key = Type.Static<typeof Key>;

export const NewKey = Type.Object(
  { ...keyFields, secret: Type.String({ description: "Shown once. Only its hash is kept." }) },
  { title: "NewKey", description: "An API key with its secret." },
);
export type NewKey = Type.Static<typeof NewKey>;

export const KeyList = Type.Object(
  { keys: Type.Array(Key), next_cursor: NextCursor },
  { title: "KeyList", description: "The workspace's keys; for an instance admin, its keys too." },
);
export type KeyList = Type.Static<typeof KeyList>;

export const Me = Type.Object(
  {
    workspace: Type.String(),
    role: Role,
    user: Nullable(Type.String(), "The person that the credential acts for."),
    instance: Type.Boolean({ description: "The credential is an instance key." }),
  },
  { title: "Me", description: "Who the credential is." },
);
export type Me = Type.Static<typeof Me>;

export const SignInLinkRequest = Strict(
  { role: Role, user: Type.Optional(User) },
  { title: "SignInLinkRequest", examples: [{ role: "member", user: "user_42" }] },
);
export type SignInLinkRequest = Type.Static<typeof SignInLinkRequest>;

export const SignInLink = Type.Object(
  {
    url: Type.String({
      description: "`/sign-in#token=…` at the public URL. Only that path if the server has none.",
    }),
    expires_at: Time(),
  },
  { title: "SignInLink", description: "Signs one browser in, once, within ten minutes." },
);
export type SignInLink = Type.Static<typeof SignInLink>;

export const SessionRequest = Strict(
  { token: Id("The token of a sign-in link.") },
  { title: "SessionRequest" },
);
export type SessionRequest = Type.Static<typeof SessionRequest>;

export const UserParams = Strict({ user: Id("The person who is leaving.") });
