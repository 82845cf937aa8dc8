import { describe, expect, test } from "vitest";
import { takes } from "../support/catalog.ts";
import { effectOf, importOperation, importTools } from "./sources.ts";

const READS = { readOnlyHint: true };
const WRITES = { destructiveHint: false };

test.each([
  [undefined, "destructive"],
  [{ readOnlyHint: "true" }, "destructive"],
  [{ readOnlyHint: false }, "destructive"],
  [WRITES, "write"],
  [{ readOnlyHint: true, destructiveHint: true }, "read"],
])(
  "the hints %j start a tool as %s, and its name cannot loosen that",
  async (annotations, effect) => {
    expect(await effectOf(importTools([{ name: "get_page", annotations }])[0])).toBe(effect);
  },
);

test("--as-write starts hinted tools as writes, by the source's names, and tightening holds", async () => {
  const tools = ["page/click", "page/delete", "other"].map((name) => ({ name }));
  const entries = importTools([...tools, { name: "page/get", annotations: READS }], {
    prefix: "web",
    asWrite: ["page*"],
  });
  const effects = await Promise.all(entries.map((entry) => effectOf(entry)));
  expect(effects).toEqual(["write", "destructive", "destructive", "read"]);
});

test.each([
  ["GET /pets", "listPets", "", "read"],
  ["HEAD /pets", "", "", "read"],
  ["GET /trash", "", "", "read"],
  [
    "GET /pets/deleted",
    "listDeletedPets",
    "Lists deleted pets, so that you can remove them",
    "read",
  ],
  ["GET /jobs/{id}", "getDeleteJob", "", "read"],
  ["GET /repos/{id}/archive", "downloadArchive", "", "read"],
  ["GET /orders/{id}", "order", "Returns an order", "read"],
  ["GET /merges/{id}", "merge_request_get", "Merge request details", "read"],
  ["GET /sendAs", "settings.sendAs.list", "Lists the aliases", "read"],
  ["GET /events", "events", "Lists create and delete events", "read"],
  ["GET /q", "runQuery", "Runs a query", "read"],
  ["GET /auth.revoke", "auth_revoke", "", "destructive"],
  ["GET /users/{id}/delete", "", "", "destructive"],
  ["GET /", "GET_PurgeQueue", "", "destructive"],
  ["GET /next", "nextMessage", "Returns the next message and deletes it", "destructive"],
  ["GET /bye", "bye", "Logs out the current user", "write"],
  ["GET /cart", "getOrCreateCart", "", "write"],
  ["GET /mail", "getMail", "This endpoint sends an email", "write"],
  ["GET /views", "views_push", "Push a view onto the stack", "write"],
  ["GET /jobs/{id}/run", "runJob", "", "write"],
  ["GET /pods/{name}/exec", "connectGetPodExec", "", "write"],
  ["GET /kiln", "kiln", "Ignites the kiln", "write"],
  ["GET /share", "share_file_share_get", "Share File", "write"],
  ["POST /pets/search", "searchPets", "Search pets", "write"],
  ["POST /pets", "createPet", "Creates a pet. Delete it with another call.", "write"],
  ["POST /archives", "createArchive", "", "write"],
  ["POST /pets/{id}/undelete", "undeletePet", "Restores a deleted pet", "write"],
  ["PUT /db", "setDeleteProtection", "", "write"],

  ["POST /password", "resetUserPassword", "", "write"],
  ["POST /drop", "drop", "Drop files or data onto an element", "write"],
  ["POST /flows", "bulk_delete_flows_post", "", "destructive"],
  ["POST /eject", "eject", "Removes a user", "destructive"],
  ["POST /x", "x", "<p>Use this endpoint to <b>permanently</b> erase a disk.</p>", "destructive"],
  ["POST /labels", "manageLabels", "Add or remove labels", "destructive"],
  ["POST /v1/keys/{id}:revoke", "postKeys", "", "destructive"],
  ["POST /invoices/{id}/void", "PostInvoicesInvoiceVoid", "", "destructive"],
  ["POST /keys", "ScheduleKeyDeletion", "", "destructive"],
  ["POST /u", "op12", "Users: delete", "destructive"],
  ["POST /u", "op13", "Request to erase an account", "destructive"],
  ["PUT /db", "setDeletionProtection", "Enable deletion protection", "write"],
  ["GET /jobs", "listDeletionJobs", "List deletion jobs", "read"],
  ["POST /sql", "dropTable", "", "destructive"],
  ["POST /x", "deletePolicy", "", "destructive"],
  ["POST /x", "users_revoke_permissions", "", "destructive"],
  ["POST /x", "x", "Firewall: remove rule", "destructive"],
  ["POST /x", "x", "Enable delete protection", "write"],
  ["GET /x", "deletePolicy", "Returns the policy", "read"],
  ["POST /x", "DELETEUSER", "", "destructive"],
  ["POST /x", "userdelete", "", "destructive"],
  ["POST /x", "x", "Batch-deletes objects", "destructive"],
  ["POST /x", "x", "Deleting a user", "destructive"],
  ["POST /x", "x", "Marks a record as deleted", "destructive"],
  ["POST /x", "moveToTrash", "", "destructive"],
  ["GET /jobs/{id}/cancel", "", "", "destructive"],
  ["GET /x", "canDelete", "", "read"],
  ["GET /x", "orderDetails", "Order details", "read"],
  ["GET /x", "x", "Run status", "read"],
  ["GET /x", "x", "Update status", "write"],
  ["DELETE /cache", "getRid", "Lists nothing", "destructive"],
])("%s named %j and summed up as %j is %s", async (route, operationId, summary, effect) => {
  expect(await effectOf(importOperation(route, { operationId, summary }))).toBe(effect);
});

test.each([
  ["send_email", "", "write"],
  ["delete_user", "Gets a user", "destructive"],
  ["execute_command", "", "write"],
  ["execute_sql", "Execute a read-only statement", "read"],
  ["resolve_library", "Resolves a name to an id", "read"],
  ["pull_request_read", "", "read"],
])("a read-only tool named %s and described as %j is %s", async (name, description, effect) => {
  expect(await effectOf(importTools([{ name, description, annotations: READS }])[0])).toBe(effect);
});

test("an update whose description says that it can unset a value stays a write", async () => {
  const operation = {
    operationId: "updateType",
    summary: "Update the type",
    description: "Set or remove the type.",
  };
  expect(await effectOf(importOperation("PUT /type", operation))).toBe("write");
});

describe("arguments", () => {
  const flag = { type: "boolean" };
  const text = (description) => ({ type: "string", description });
  const methods = { enum: ["add", "delete_all"] };

  async function effects(name, annotations, properties, inputs) {
    const [entry] = importTools([{ name, annotations, inputSchema: takes(properties) }]);
    return (await Promise.all(inputs.map((input) => effectOf(entry, input)))).join(" ");
  }

  test.each([
    [{ method: methods }, { method: "add" }, { method: "delete_all" }],
    [{ method: { ...methods, default: "delete_all" } }, { method: "add" }, {}],
    [{ method: text("One of 'add' and 'remove'") }, { method: "add" }, { method: "REMOVE" }],
    [{ status: { anyOf: [{ const: "open" }, { const: "deleted" }] } }, {}, { status: "deleted" }],
    [{ action: { enum: ["link", "unlink"] } }, { action: "link" }, { action: "unlink" }],
    [{ type: text("Either 'add' or 'delete'") }, { type: "add" }, { type: "delete" }],
    [{ hard: { ...flag, description: "Permanently delete it." } }, {}, { hard: true }],
    [{ in_trash: flag }, { in_trash: false }, { in_trash: true }],
    [{ gone: { ...flag, description: "Set to true to delete it." } }, {}, { gone: true }],
    [{ "force-delete": flag }, {}, { "force-delete": true }],
    [{ event_action: methods }, {}, { event_action: "delete_all" }],
    [{ in: methods }, {}, { in: "delete_all" }],
    [{ page: takes({ purge: flag }) }, { page: null }, { page: { purge: true } }],
    [
      { ops: { items: takes({ op: methods }) } },
      { ops: [{ op: "add" }] },
      { ops: [{}, { op: "delete_all" }] },
    ],
    [{ remove_ids: { type: "array" } }, { remove_ids: [] }, { remove_ids: [1] }],
  ])("of a write, %j, pass %j and ask about %j", async (properties, harmless, removing) => {
    const nullable = properties.page && { page: { ...properties.page, type: ["object", "null"] } };
    const found = await effects("label_write", WRITES, nullable ?? properties, [
      harmless,
      removing,
    ]);
    expect(found).toBe("write destructive");
  });

  test("tell apart the actions that a title lists", async () => {
    const title = "Review actions (create, delete)";
    const [entry] = importTools([
      { name: "review", title, annotations: WRITES, inputSchema: takes({ method: methods }) },
    ]);
    expect(await effectOf(entry, { method: "add" })).toBe("write");
  });

  test("that only speak of removing tighten nothing", async () => {
    const properties = { events: { items: { enum: ["delete"] } }, include_deleted: flag };
    const input = { events: ["delete"], include_deleted: true };
    expect(await effects("create_hook", WRITES, properties, [input])).toBe("write");
    expect(await effects("list_log", READS, { action: methods }, [{ action: "delete_all" }])).toBe(
      "read",
    );
  });

  test.each([
    [{ filename: text("File to save the result to.") }, [{}, { filename: "a" }], "read write"],
    [{ output_path: text("") }, [{}, { output_path: "a" }], "read write"],
    [{ filename: text("Where to save it. If omitted, it is saved as a.png.") }, [{}], "write"],
    [{ outfile: text("") }, [{}, { outfile: "a" }], "read write"],
    [{ file: text("Store the trace in this file.") }, [{}, { file: "a" }], "read write"],
    [{ target: text("File to write the chart to.") }, [{}, { target: "a" }], "read write"],
    [{ path: text("Where the output will be stored.") }, [{}, { path: "a" }], "read write"],
    [{ path: text("If set, it is saved at this path.") }, [{}, { path: "a" }], "read write"],
    [{ path: text("Where the file is stored.") }, [{ path: "a" }], "read"],
    [{ path: text("The file to read.") }, [{ path: "a" }], "read"],
    [{ mark_as_read: flag }, [{}, { mark_as_read: true }], "read write"],
    [
      { action: { enum: ["list", "create", "delete"] } },
      [{ action: "list" }, { action: "create" }, { action: "delete" }],
      "read write destructive",
    ],
  ])("of a read, %j, make %j: %s", async (properties, inputs, expected) => {
    expect(await effects("notes", READS, properties, inputs)).toBe(expected);
  });

  test("save a file if the tool's description says so of them", async () => {
    const description = "Returns the log. Given filename, it saves the log there.";
    const inputSchema = takes({ filename: text("") });
    const [entry] = importTools([{ name: "log", description, annotations: READS, inputSchema }]);
    expect(await effectOf(entry, { filename: "a" })).toBe("write");
  });

  test("that are credentials, or hold one, are secret", () => {
    const secret = {
      token: text(""),
      "X-Api-Key": text(""),
      clientSecret: text(""),
      accesstoken: text(""),
      apikey: text(""),
      master_key: text(""),
      pin: { format: "password" },
      code: text("The OAuth code"),
      smtp: takes({ password: text("") }),
    };
    const plain = {
      "page-token": text(""),
      max_tokens: { type: "integer" },
      secret_name: text(""),
      key: text(""),
    };
    const [entry] = importTools([{ name: "a", inputSchema: takes({ ...secret, ...plain }) }]);
    expect(entry.secret_inputs).toEqual(Object.keys(secret));
  });
});
