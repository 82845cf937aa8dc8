import { expect, test } from "vitest";
import { expectText, signIn, useBrowser, violations } from "../support/browser.ts";
import { call, failure, held, writes } from "../support/model.ts";
import { useBuilder } from "../threads/builder.ts";
import { button, clickWhenLoaded } from "./pages.ts";

const { server, script, account } = useBuilder();
const browser = useBrowser();

const open = async ({ secret }, threadId, context = {}) =>
  signIn(await browser.newPage(context), `${server.url}/chat/${threadId}`, secret);

const conversation = (page) => page.getByRole("log");

test("a person answers the agent's cards, reads its files and publishes the app", async () => {
  const ada = await account();
  const questions = [
    { id: "colour", prompt: "Which colour?", type: "single_select", options: [{ label: "Teal" }] },
  ];
  const { threadId, prompt, results } = await ada.run(
    call("ask_user", { questions }),
    writes({ "index.html": "<!doctype html><h1>NAME</h1>", "notes/todo.txt": "<b>Later</b>" }),
    call("project_run", { command: "sed -i s/NAME/Tips/ index.html" }),
    call("project_delete", { path: "notes/todo.txt" }),
    "It is <b>ready</b>.",
  );
  const page = await open(ada, threadId);
  await expectText(conversation(page)).toContain(prompt);
  await page.getByRole("radio", { name: "Teal" }).check();
  await button(page, "Send answers").click();
  await clickWhenLoaded(button(page.getByRole("article").filter({ hasText: "sed -i" }), "Approve"));
  await page.getByRole("alertdialog").getByLabel("Reason").fill("Keep my notes.");
  expect(await violations(page)).toEqual([]);
  await clickWhenLoaded(button(page, "Decline"));
  await expectText(conversation(page)).toMatch(/not allowed[^]*It is <b>ready<\/b>\./);
  expect(results().join()).toMatch(/Teal[^]*Keep my notes\./);

  await button(page, "notes").click();
  await button(page, "todo.txt").click();
  await expectText(page.getByRole("dialog", { name: "notes/todo.txt" })).toContain("<b>Later</b>");
  expect(await violations(page)).toEqual([]);
  await button(page, "Close").click();

  await page.getByLabel("App name").fill("Tips");
  await button(page, "Publish").click();
  await page.getByText("Live", { exact: true }).waitFor();
  const [app] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: /tips\./ }).click(),
  ]);
  await expectText(app.getByRole("heading")).toBe("Tips");
});

test("a person sends a message, stops the reply, and is told when a run fails", async () => {
  const ada = await account();
  const { threadId } = await ada.run("Hello.");
  const page = await open(ada, threadId, {
    colorScheme: "dark",
    viewport: { width: 360, height: 740 },
  });
  const slow = held();
  await page.getByLabel("Message").fill(script(slow.reply).prompt);
  await page.keyboard.press("Enter");
  await slow.asked;
  await expect.poll(() => page.getByLabel("Message").inputValue()).toBe("");
  await clickWhenLoaded(button(page, "Stop"));
  await page.getByText("Ready for your next message.").waitFor();
  await expectText(conversation(page)).toContain("The run was stopped.");
  slow.release("Too late.");

  await page.getByLabel("Message").fill(script(failure(400)).prompt);
  await button(page, "Send").click();
  await expectText(conversation(page)).toContain("error 400");
  expect(await conversation(page).innerText()).not.toContain("Too late.");
  expect(await violations(page)).toEqual([]);
});

test("a card that moves into the place of one resolved elsewhere takes no click at first", async () => {
  const ada = await account();
  const commands = ["echo first", "echo second"];
  const { threadId, thread } = await ada.run(
    commands.map((command) => call("project_run", { command })),
  );
  const page = await open(ada, threadId);
  await button(page, "Approve").nth(1).waitFor();
  // It looks at each change as it is made: a later look could come after the lock has ended.
  const watch = await page.evaluateHandle(() => ({
    lockedOnceAlone: new Promise((resolve) => {
      new MutationObserver(() => {
        const cards = document.querySelectorAll(".card");
        if (cards.length === 1) resolve(cards[0].querySelector(".primary").matches(":disabled"));
      }).observe(document.body, { childList: true, subtree: true });
    }),
  }));
  await ada.resolve(thread, { action: "decline" });
  expect(await watch.evaluate(({ lockedOnceAlone }) => lockedOnceAlone)).toBe(true);

  await clickWhenLoaded(button(page, "Approve"));
  await page.getByText("Ready for your next message.").waitFor();
});

test("a build that fails says why", async () => {
  const ada = await account();
  const page = await open(
    ada,
    await ada.withFiles({ "index.html": '<script type="module" src="/gone.js"></script>' }),
  );
  await page.getByLabel("App name").fill("Broken");
  await button(page, "Publish").click();
  await expectText(page.getByRole("region", { name: "App" })).toMatch(/Build failed[^]*gone\.js/);
});

test("another account's thread is not found", async () => {
  const ada = await account();
  const { threadId } = await ada.run("Hello.");
  const page = await open(await account({ workspace: ada.workspace, user: "bo" }), threadId);
  await expectText(page.getByRole("main")).toContain("Thread not found");
});
