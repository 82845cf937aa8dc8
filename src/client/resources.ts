import { path, toJson } from "./encode.js";
import { streamEvents, type StreamOptions } from "./event-stream.js";
import type { RequestOptions, Transport } from "./transport.js";
import type * as Api from "./types.js";

type CallFilters = Omit<Api.CallQuery, "format">;

export type Resources = ReturnType<typeof createResources>;

/** A submit whose body is JSON already, and which the server may hold for `held` seconds. */
export const submitJson = (
  transport: Transport,
  json: string,
  held: number | undefined,
  signal: AbortSignal | undefined,
) => transport.json<Api.SubmitResult>("POST", "/assistant/calls/", { signal, json, held });

/** One method for each route. Each answers with the route's body as it stands. */
export function createResources(transport: Transport) {
  const get = <T>(route: string, options?: RequestOptions, query?: object) =>
    transport.json<T>("GET", route, { signal: options?.signal, query });
  const post = <T>(route: string, body: unknown, options?: RequestOptions) =>
    transport.json<T>("POST", route, { signal: options?.signal, body });
  const remove = (route: string, options?: RequestOptions, query?: object) =>
    transport.empty("DELETE", route, { signal: options?.signal, query });

  /** The two ways to read a list that comes in pages. */
  function paged<Page extends { next_cursor: string | null }, Query extends Api.PageQuery, Item>(
    route: string,
    items: (page: Page) => Item[],
  ) {
    return {
      /** One page. */
      list: (query?: Query, options?: RequestOptions) => get<Page>(route, options, query),
      /** Every item, fetched a page at a time as you read. `limit` is the size of a page. */
      async *all(query?: Query, options?: RequestOptions): AsyncGenerator<Item, void> {
        let cursor = query?.cursor;
        do {
          const page = await get<Page>(route, options, { ...query, cursor });
          yield* items(page);
          cursor = page.next_cursor ?? undefined;
        } while (cursor !== undefined);
      },
    };
  }

  return {
    /** Who the credential is. */
    me: (options?: RequestOptions) => get<Api.Me>("/assistant/me", options),

    /** What the rules say about a call. Nothing is stored. */
    check: (body: Api.CheckRequest, options?: RequestOptions) =>
      post<Api.CheckResult>("/assistant/check", body, options),
    checkBatch: (body: Api.BatchRequest, options?: RequestOptions) =>
      post<Api.BatchResult>("/assistant/check/batch", body, options),

    tools: {
      list: (query?: Api.ToolQuery, options?: RequestOptions) =>
        get<Api.ToolList>("/assistant/tools/", options, query),
      get: async (name: string, options?: RequestOptions) =>
        get<Api.ToolDetail>(path`/assistant/tools/${name}`, options),
    },

    grants: {
      ...paged<Api.GrantList, Api.GrantQuery, Api.Grant>("/assistant/grants/", (p) => p.grants),
      create: (body: Api.GrantRequest, options?: RequestOptions) =>
        post<Api.Grant>("/assistant/grants/", body, options),
      revoke: async (id: string, options?: RequestOptions) =>
        remove(path`/assistant/grants/${id}`, options),
      /** Revokes every grant with this key, whatever its limits. */
      revokeByKey: (key: string, options?: RequestOptions) =>
        remove("/assistant/grants/", options, { key }),
    },

    restrictions: {
      ...paged<Api.RestrictionList, Api.PageQuery, Api.Restriction>(
        "/assistant/restrictions/",
        (page) => page.restrictions,
      ),
      set: async (key: string, body: Api.RestrictionRequest, options?: RequestOptions) =>
        transport.json<Api.Restriction>("PUT", path`/assistant/restrictions/${key}`, {
          signal: options?.signal,
          body,
        }),
      lift: async (key: string, options?: RequestOptions) =>
        remove(path`/assistant/restrictions/${key}`, options),
    },

    calls: {
      ...paged<Api.CallList, CallFilters, Api.Call>("/assistant/calls/", (page) => page.calls),
      /** Every matching call, as the bytes of a CSV file. */
      csv: (query?: Omit<CallFilters, "limit" | "cursor">, options?: RequestOptions) =>
        transport.stream("/assistant/calls/", "text/csv", {
          signal: options?.signal,
          query: { ...query, format: "csv" },
        }),
      get: async (id: string, options?: RequestOptions) =>
        get<Api.Call>(path`/assistant/calls/${id}`, options),
      /** One submit, with no retry. To run a tool, use `gate`. */
      submit: async (body: Api.SubmitRequest, options?: RequestOptions) =>
        submitJson(transport, toJson(body), body.wait, options?.signal),
      prepare: (body: Api.SubmitRequest, options?: RequestOptions) =>
        post<Api.PrepareResult>("/assistant/calls/prepare", body, options),
      resolve: async (id: string, body: Api.ResolveRequest, options?: RequestOptions) =>
        post<Api.Call>(path`/assistant/calls/${id}/resolve`, body, options),
      cancel: async (id: string, options?: RequestOptions) =>
        post<Api.Call>(path`/assistant/calls/${id}/cancel`, undefined, options),
      outcome: async (id: string, body: Api.OutcomeRequest, options?: RequestOptions) =>
        post<Api.Call>(path`/assistant/calls/${id}/outcome`, body, options),
    },

    activity: {
      get: (query?: Api.ActivityQuery, options?: RequestOptions) =>
        get<Api.Activity>("/assistant/activity", options, query),
      pending: (options?: RequestOptions) =>
        get<Api.PendingCount>("/assistant/activity/pending", options),
    },

    events: {
      list: (query?: Api.EventQuery, options?: RequestOptions) =>
        get<Api.EventList>("/assistant/events/", options, query),
      /** Events as they happen. It reconnects by itself, and skips none. */
      stream: (options?: StreamOptions) => streamEvents(transport, options),
    },

    webhooks: {
      ...paged<Api.WebhookList, Api.PageQuery, Api.Webhook>(
        "/assistant/webhooks/",
        (page) => page.webhooks,
      ),
      create: (body: Api.WebhookRequest, options?: RequestOptions) =>
        post<Api.NewWebhook>("/assistant/webhooks/", body, options),
      delete: async (id: string, options?: RequestOptions) =>
        remove(path`/assistant/webhooks/${id}`, options),
      failures: async (id: string, query?: Api.PageQuery, options?: RequestOptions) =>
        get<Api.DeliveryFailureList>(path`/assistant/webhooks/${id}/failures`, options, query),
    },

    threads: {
      ...paged<Api.ThreadList, Api.PageQuery, Api.ThreadList["threads"][number]>(
        "/assistant/threads/",
        (page) => page.threads,
      ),
      create: (body: Api.PromptRequest, options?: RequestOptions) =>
        post<Api.NewThread>("/assistant/threads/", body, options),
      get: async (id: string, options?: RequestOptions) =>
        get<Api.Thread>(path`/assistant/threads/${id}`, options),
      messages: async (id: string, options?: RequestOptions) =>
        get<Api.MessageList>(path`/assistant/threads/${id}/messages`, options),
      send: async (id: string, body: Api.PromptRequest, options?: RequestOptions) =>
        post<Api.Run>(path`/assistant/threads/${id}/messages`, body, options),
      resolve: async (id: string, body: Api.ResolveToolCallRequest, options?: RequestOptions) =>
        post<Api.Run>(path`/assistant/threads/${id}/resolve`, body, options),
      stop: async (id: string, options?: RequestOptions) =>
        post<Api.StopResult>(path`/assistant/threads/${id}/stop`, undefined, options),
      files: async (id: string, query?: Api.DirectoryQuery, options?: RequestOptions) =>
        get<Api.Directory>(path`/assistant/threads/${id}/files`, options, query),
      file: async (id: string, query: Api.FileQuery, options?: RequestOptions) =>
        get<Api.FileContent>(path`/assistant/threads/${id}/file`, options, query),
      publish: async (id: string, body: Api.PublishRequest = {}, options?: RequestOptions) =>
        post<Api.Publication>(path`/assistant/threads/${id}/publish`, body, options),
    },

    keys: {
      ...paged<Api.KeyList, Api.PageQuery, Api.Key>("/assistant/keys/", (page) => page.keys),
      create: (body: Api.KeyRequest, options?: RequestOptions) =>
        post<Api.NewKey>("/assistant/keys/", body, options),
      revoke: async (id: string, options?: RequestOptions) =>
        remove(path`/assistant/keys/${id}`, options),
    },

    signInLinks: {
      create: (body: Api.SignInLinkRequest, options?: RequestOptions) =>
        post<Api.SignInLink>("/assistant/sign-in-links/", body, options),
    },

    sessions: {
      /** Trades a sign-in link's token for a key. It needs no credential. */
      create: (body: Api.SessionRequest, options?: RequestOptions) =>
        post<Api.NewKey>("/assistant/sessions/", body, options),
      /** Revokes the session key that this client uses. */
      end: (options?: RequestOptions) => remove("/assistant/me", options),
    },

    users: {
      /** Revokes the user's keys and grants, and cancels their open calls. */
      delete: async (user: string, options?: RequestOptions) =>
        remove(path`/assistant/users/${user}`, options),
    },

    workspace: {
      /** Erases all that the workspace has. */
      erase: (options?: RequestOptions) => remove("/assistant/workspace", options),
    },
  };
}
