import { unauthenticated } from "../../access/identity.js";
import { createSignInLink, signIn, signOut } from "../../access/sign-in.js";
import {
  Me,
  NewKey,
  roles,
  SessionRequest,
  SignInLink,
  SignInLinkRequest,
} from "../../contract/access.js";
import type { Services } from "../../services.js";
import type { App } from "../instance.js";
import { NoContent } from "../openapi.js";

const tags = ["access"];

export function signInRoutes(app: App, services: Services): void {
  app.get(
    "/assistant/me",
    {
      config: { access: roles },
      schema: {
        operationId: "getMe",
        tags,
        summary: "Say who the credential is",
        response: { 200: Me },
      },
    },
    ({ principal: { workspace, role, user, instance } }) => ({ workspace, role, user, instance }),
  );

  app.post(
    "/assistant/sign-in-links/",
    {
      config: { access: ["admin"] },
      schema: {
        operationId: "createSignInLink",
        tags,
        summary: "Make a link that signs a person in to the pages",
        description: "It works once, within ten minutes.",
        body: SignInLinkRequest,
        response: { 201: SignInLink },
      },
    },
    async ({ principal, body }, reply) =>
      reply.code(201).send(await createSignInLink(services, principal, body, services.publicUrl())),
  );

  app.post(
    "/assistant/sessions/",
    {
      bodyLimit: 4096,
      config: { access: "public", problems: ["unauthenticated"] },
      preValidation: async ({ body }) => {
        if (!(body as Partial<SessionRequest> | undefined)?.token) {
          throw unauthenticated("Send the token of a sign-in link.");
        }
      },
      schema: {
        operationId: "signIn",
        tags,
        summary: "Trade a sign-in link for a key",
        description: "The key lasts 12 hours. The link's token is the only credential needed.",
        body: SessionRequest,
        response: { 201: NewKey },
      },
    },
    async ({ body }, reply) => reply.code(201).send(await signIn(services, body.token)),
  );

  app.delete(
    "/assistant/me",
    {
      config: { access: roles },
      schema: {
        operationId: "signOut",
        tags,
        summary: "Sign out",
        description: "Revokes the calling key, if it came from a sign-in link.",
        response: { 204: NoContent("The key is revoked.") },
      },
    },
    async ({ principal }, reply) => {
      await signOut(services, principal);
      return reply.code(204).send(null);
    },
  );
}
