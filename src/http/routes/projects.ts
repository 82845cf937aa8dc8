import {
  Directory,
  DirectoryQuery,
  FileContent,
  FileQuery,
  Publication,
  PublishRequest,
} from "../../contract/threads.js";
import { listFiles, readFile } from "../../threads/browse.js";
import type { Builder } from "../../threads/builder.js";
import { publish } from "../../threads/publishing/publish.js";
import type { App } from "../instance.js";
import { ThreadParams, threadRoles } from "./threads.js";

const tags = ["threads"];

export function projectRoutes(app: App, builder: Builder): void {
  app.get(
    "/assistant/threads/:id/files",
    {
      config: { access: threadRoles, problems: ["not_found"] },
      schema: {
        operationId: "listFiles",
        tags,
        summary: "List a directory of a thread's project",
        description: "A path that leads out of the project is a 422.",
        params: ThreadParams,
        querystring: DirectoryQuery,
        response: { 200: Directory },
      },
    },
    ({ principal, params, query }) => listFiles(builder, principal, params.id, query),
  );

  app.get(
    "/assistant/threads/:id/file",
    {
      config: { access: threadRoles, problems: ["not_found"] },
      schema: {
        operationId: "readFile",
        tags,
        summary: "Read a file of a thread's project",
        description: "Bytes that are not UTF-8 come back as U+FFFD.",
        params: ThreadParams,
        querystring: FileQuery,
        response: { 200: FileContent },
      },
    },
    ({ principal, params, query }) => readFile(builder, principal, params.id, query),
  );

  app.post(
    "/assistant/threads/:id/publish",
    {
      config: { access: threadRoles, problems: ["not_found", "conflict"] },
      schema: {
        operationId: "publish",
        tags,
        summary: "Publish a thread's app",
        description:
          "Takes a snapshot of the files and queues its build. With no files it answers 409.",
        params: ThreadParams,
        body: PublishRequest,
        response: { 202: Publication },
      },
    },
    async ({ principal, params, body }, reply) =>
      reply.code(202).send(await publish(builder, principal, params.id, body)),
  );
}
