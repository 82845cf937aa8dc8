import fc from "fast-check";
import { expect, test } from "vitest";
import { catalogNames } from "../../dist/importers/names.js";
import { importDocument, importOperation, importTools } from "./sources.ts";

const labels = ({ action_label, running_label, label }) =>
  [action_label, running_label, label].join(" | ");

test.each([
  [{ name: "create_issue" }, "Create issue | Creating issue | Created issue"],
  [
    { name: "a", title: "Get GitHub Gist" },
    "Get GitHub gist | Getting GitHub gist | Got GitHub gist",
  ],
  [{ name: "a", title: "Pods: Delete" }, "Delete pods | Deleting pods | Deleted pods"],
  [{ name: "unstarRepo" }, "Unstar repo | Unstarring repo | Unstarred repo"],
  [{ name: "add_or_set_tag" }, "Add or set tag | Adding or setting tag | Added or set tag"],
  [{ name: "logout_user" }, "Log out user | Logging out user | Logged out user"],
  [{ name: "bulk_copy_rows" }, "Bulk copy rows | Bulk copying rows | Bulk copied rows"],
  [
    { name: "tree", description: "Returns a tree (as JSON). Slow." },
    "Get a tree | Getting a tree | Got a tree",
  ],
  [
    { name: "patch_page", description: "Wiki | Updates a page" },
    "Update a page | Updating a page | Updated a page",
  ],
  [
    { name: "weather", annotations: { readOnlyHint: true } },
    "Get weather | Getting weather | Got weather",
  ],
  [{ name: "comment_delete" }, "Delete comment | Deleting comment | Deleted comment"],
  [{ name: "freezeCard" }, "Freeze card | Freezing card | Froze card"],
  [
    { name: "run_status", annotations: { readOnlyHint: true } },
    "Get run status | Getting run status | Got run status",
  ],
  [{ name: "constructor" }, "Use constructor | Using constructor | Used constructor"],
])("%j is labelled %s", (tool, expected) => {
  expect(labels(importTools([tool])[0])).toBe(expected);
});

test("a long summary is cut where a phrase ends", () => {
  const summary =
    "Lists the pending invitations that belong to the organization of the signed-in user";
  expect(importOperation("GET /a", { summary }).action_label).toBe("List the pending invitations");
});

test("an operation with no id or text is named by its route, and described by its label", () => {
  expect(importOperation("DELETE /pets/{id}", {})).toMatchObject({
    name: "delete_pets_id",
    area: "tools",
    description: "Delete pets id",
  });
});

test("the area is the prefix, or else the first tag in its first spelling", () => {
  const paths = { "/a": { get: { tags: ["Pet store", "x"] }, put: { tags: ["pet  Store"] } } };
  expect(importDocument({ paths }).map(({ area }) => area)).toEqual(["Pet store", "Pet store"]);
  expect(importDocument({ paths }, { prefix: "my.api" })[0]).toMatchObject({
    name: "my_api__get_a",
    area: "my.api",
  });
});

test("of two names that collide, the one that needs no change keeps it, in either order", () => {
  const [dotted, plain] = catalogNames(["a.b", "a_b"]);
  expect([dotted, plain]).toEqual([expect.stringMatching(/^a_b_[0-9a-f]{8}$/), "a_b"]);
  expect(catalogNames(["a_b", "a.b"])).toEqual([plain, dotted]);
});

test("only a name over 128 characters is shortened", () => {
  const [fits, long] = catalogNames(["a".repeat(125), "a".repeat(126)], "p");
  expect(fits).toBe(`p__${"a".repeat(125)}`);
  expect(long).toMatch(/^p__a{116}_[0-9a-f]{8}$/);
});

test("whatever its text, a list becomes a catalogue with a tool for each", () => {
  const words = fc.array(
    fc.constantFrom("delete", "or", "a", "get", ":", "(", "bulk", "_", ".", "constructor", "post"),
  );
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    words.map((some) => some.join(" ")),
  );
  const tool = fc.record({ name: text.filter(Boolean), title: text, description: text });
  const property = fc.property(fc.array(tool, { minLength: 1 }), (tools) => {
    expect(importTools(tools, { asWrite: ["*"] })).toHaveLength(tools.length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
