import { expect, test } from "vitest";
import { expectText, untilLoaded } from "../support/browser.ts";
import { tool } from "../support/catalog.ts";
import { usePages } from "./pages.ts";

const markup = `<img src=x onerror="alert(1)"><b>bold</b>`;
const labels = ["area", "action_label", "running_label", "label", "description"];
const { workspace } = usePages({
  tools: [
    tool("add", { secret_inputs: ["token"] }),
    tool("marked", Object.fromEntries(labels.map((field) => [field, markup]))),
    tool("ask_user", { write: false, questions: true }),
  ],
});

async function inputShown(input, context = {}) {
  const ws = workspace();
  const page = await ws.open((await ws.call("add", input)).url, context);
  await page.locator(".arguments").waitFor();
  return page.locator(".arguments");
}

test.each([
  ["one long word", "x".repeat(10_000)],
  ["many lines", "line\n".repeat(2000)],
  ["spaces", " ".repeat(10_000)],
])("the end of an input that starts with %s is on the screen", async (_, start) => {
  const shown = await inputShown(
    { command: `${start}; rm -rf /` },
    { viewport: { width: 375, height: 700 } },
  );
  expect(await shown.innerText()).toContain(`${start}; rm -rf /`);
  const drawnAtItsEnd = await shown.locator("dd bdi").evaluate(({ lastChild: text }) => {
    const last = new Range();
    last.setStart(text, text.length - 1);
    last.setEnd(text, text.length);
    scrollBy(0, last.getBoundingClientRect().top - 300);
    const { x, y, width, height } = last.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === text.parentElement;
  });
  expect(drawnAtItsEnd).toBe(true);
});

test("invisible and direction-changing characters are shown as their codes", async () => {
  const shown = await inputShown({
    "to\u200d": "bo\u200b@example.com",
    files: [{ name: "report\u202efdp.exe" }],
    hidden: "a\u{e0041}\u0000\u00a0\u3164\rb",
    plain: "שלום ❤️",
  });
  expect(await shown.locator("mark").allInnerTexts()).toEqual(
    ["200D", "200B", "202E", "E0041", "0000", "00A0", "3164", "000D"].map((code) => `U+${code}`),
  );
  expect(await shown.innerText()).not.toMatch(/\p{Cf}/u);
  expect(await shown.innerText()).toContain("שלום ❤️");
});

test("a line that ends in a line feed is told from one that does not", async () => {
  const shown = await inputShown({ plain: "main", fed: "main\n" });
  expect(await shown.locator("dd").allTextContents()).toEqual(["main", '"main\n"']);
});

test("a card says so when part of its input is hidden", async () => {
  const captionOf = async (input) =>
    (await inputShown(input)).page().locator("figcaption").innerText();
  expect(await captionOf({ to: "bo" })).toMatch(/exactly this input/i);
  expect(await captionOf({ to: "bo", token: "abc" })).toMatch(/\[secret\] is hidden/i);
});

test("a very large or deep input is still whole, with its invisible characters shown", async () => {
  const rows = Array.from({ length: 5000 }, (_, n) => `row\u200b${n}`);
  const deep = Array.from({ length: 40 }).reduce((inner) => ({ inner }), "bottom\u202e");
  expect(await (await inputShown({ rows })).innerText()).toContain('"row<U+200B>4999"');
  expect(await (await inputShown({ deep })).innerText()).toContain("bottomU+202E");
});

test("the end of a megabyte of invisible characters can still be read", async () => {
  const shown = await inputShown({ command: `${"a\u200b".repeat(250_000)}; rm -rf /` });
  expect(await shown.innerText()).toContain("rm -rf /");
  expect((await shown.textContent()).split("a<U+200B>")).toHaveLength(250_001);
});

test("text is told from the value that it looks like", async () => {
  const shown = await inputShown({
    a: true,
    b: "true",
    c: 7,
    d: "7",
    e: null,
    f: "",
    g: [],
    h: "x ",
  });
  expect(await shown.locator("dd").allInnerTexts()).toEqual([
    "true",
    '"true"',
    "7",
    '"7"',
    "null",
    '""',
    "[]",
    '"x "',
  ]);
});

test("an argument named like a property of every object is shown", async () => {
  const shown = await inputShown(JSON.parse('{"__proto__": {"a": 1}, "constructor": "b"}'));
  expect(await shown.locator("dt").allInnerTexts()).toEqual(["__proto__", "a", "constructor"]);
});

test("markup in any label, input, summary or name stays text on every page", async () => {
  const ws = workspace();
  const questions = [
    {
      id: "q",
      prompt: markup,
      type: "single_select",
      options: [{ label: markup, description: markup }],
    },
  ];
  const call = await ws.call(
    "marked",
    { [markup]: markup },
    { summary: markup, user: markup, thread_id: markup },
  );
  await ws.call("ask_user", { questions });
  await ws.grant("marked", { user: markup });
  const page = await ws.open("/", { user: markup });
  for (const path of ["/settings", "/approvals", call.url, "/activity", "/access"]) {
    await page.goto(new URL(path, call.url).href);
    await expectText(page.getByRole("main")).toContain(markup.slice(4));
    await untilLoaded(page);
    expect(await page.locator("img[src=x], b").count()).toBe(0);
  }
});
