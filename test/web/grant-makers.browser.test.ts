import { test } from "vitest";
import { grant } from "../support/api.ts";
import { expectText } from "../support/browser.ts";
import { untilPast } from "../support/time.ts";
import { usePages } from "./pages.ts";

const { workspace } = usePages();

test("a reviewer sees who made the grant that let a call run, also once it is revoked", async () => {
  const ws = workspace();
  const [bo, cy] = [await ws.as("admin", "bo"), await ws.as("admin", "cy")];
  const { id } = await grant(bo, "add", { where: { note: { a: 1, b: 2 } } });
  await grant(cy, "add", { where: { note: "another" } });
  await untilPast((await ws.call("add", { note: { b: 2, a: 1 } })).released_at);
  await ws.admin.delete(`/assistant/grants/${id}`).expect(204);
  await grant(cy, "add");

  const page = await ws.open("/activity", { role: "viewer" });
  const entry = page.getByRole("region", { name: "Calls", exact: true }).getByRole("listitem");
  await entry.getByText("Allowed by a grant for this tool").click();
  await expectText(entry).toContain("The grant on add was made by bo");
  await expectText(entry).not.toContain("made by cy");
});
