import { expect, test } from "vitest";
import { expectText, signIn } from "../support/browser.ts";
import { operatorKey } from "../support/server.ts";
import { button, cardOf, switchOf, usePages } from "./pages.ts";
import { sql } from "../support/sql.ts";

const { server, browser, workspace } = usePages();

const linkTo = async ({ admin }) =>
  (await admin.post("/assistant/sign-in-links/").send({ role: "admin", user: "ada" }).expect(201))
    .body.url;

const keysOf = async ({ admin }) => (await admin.get("/assistant/keys/")).body.keys;

async function visit(url, context) {
  const page = await (context ?? browser).newPage();
  await page.goto(url);
  return page;
}

test("a link signs in, with no cookie, through reloads and in new tabs", async () => {
  const page = await visit(await linkTo(workspace()));
  await switchOf(page, "Use add").waitFor();
  expect(page.url()).toBe(`${server.url}/settings`);
  await page.reload();
  await switchOf(page, "Use add").waitFor();
  await switchOf(await visit(page.url(), page.context()), "Use add").waitFor();
  expect(await page.context().cookies()).toEqual([]);
});

test("a used link says so", async () => {
  const link = await linkTo(workspace());
  await (await visit(link)).getByRole("navigation").waitFor();
  await expectText((await visit(link)).getByRole("alert")).toContain(
    "has been used or has expired",
  );
});

test("an expired link says so", async () => {
  const link = await linkTo(workspace());
  await sql(server, "UPDATE sign_in_links SET expires_at = expires_at - interval '10 minutes'");
  await expectText((await visit(link)).getByRole("alert")).toContain(
    "has been used or has expired",
  );
});

test("signing out revokes a link's key, and signs every tab out", async () => {
  const ws = workspace();
  const page = await visit(await linkTo(ws));
  await switchOf(page, "Use add").waitFor();
  const other = await visit(page.url(), page.context());
  await button(page, "Sign out").click();
  for (const tab of [page, other]) await tab.getByLabel("API key").waitFor();
  expect(await keysOf(ws)).toEqual([]);
});

test("a wrong key is refused, and a revoked one ends the sign-in", async () => {
  const ws = workspace();
  const page = await visit(server.url);
  await page.getByLabel("API key").fill("not-a-key");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("alert")).toContain("not valid");

  const { id, secret } = await ws.key("admin");
  await signIn(page, server.url, ` ${secret} `);
  await ws.admin.delete(`/assistant/keys/${id}`).expect(204);
  await expectText(page.getByRole("alert")).toContain("expired or was revoked");
});

test("the root leads to the cards when some are waiting", async () => {
  const ws = workspace();
  await ws.call("add");
  await expectText(cardOf(await ws.open("/"), "Use add")).toContain("Approve");
});

test("a link to another workspace's call says which", async () => {
  const [theirs, ours] = [workspace(), workspace()];
  const page = await ours.open((await theirs.call("add")).url);
  await expectText(page.getByRole("main")).toContain(
    `The link is for ${theirs.id}, and you are signed in to ${ours.id}.`,
  );
});

test("an instance key names a workspace, and each tab keeps its own", async () => {
  const [first, second] = [workspace(), workspace()];
  const made = await first.admin
    .post("/assistant/keys/")
    .send({ name: "host", role: "admin", instance: true });
  const page = await visit(server.url);
  await page.getByLabel("API key").fill(made.body.secret);
  await button(page, "Sign in").click();
  await page.getByLabel("Workspace").fill(first.id);
  await button(page, "Sign in").click();
  await expectText(page.getByRole("banner")).toContain(first.id);

  const other = await visit((await second.call("add")).url, page.context());
  await cardOf(other, "Use add").waitFor();
  await page.reload();
  await expectText(page.getByRole("banner")).toContain(first.id);

  await button(page, "Switch workspace").click();
  await page.getByRole("textbox", { name: "Workspace" }).fill(second.id);
  await button(page, "Switch").click();
  await cardOf(page, "Use add").waitFor();
});

test("tabs on seven workspaces all stay live", async () => {
  const first = await signIn(await browser.newPage(), server.url, operatorKey);
  await expectText(first.getByRole("banner")).toContain("default");
  const tabs = [];
  for (const ws of Array.from({ length: 6 }, workspace)) {
    const page = await visit(`${server.url}/approvals?workspace=${ws.id}`, first.context());
    await page.getByText("Nothing is waiting").waitFor();
    tabs.push({ ws, page });
  }
  await Promise.all(tabs.map(({ ws }) => ws.call("add")));
  for (const { page } of tabs) await cardOf(page, "Use add").waitFor();
});
