import { signIn, untilLoaded, useBrowser } from "../support/browser.ts";
import { unique, useServer } from "../support/server.ts";

/** A server and a browser for all the tests of a file. */
export function usePages(options = {}) {
  const server = useServer(options);
  const browser = useBrowser();

  /** A new workspace, with shorthands for what a runtime and a person do in it. */
  function workspace() {
    const made = server.workspace();
    const { admin } = made;
    const submit = async (call) =>
      (await admin.post("/assistant/calls/").send(call).expect(200)).body;
    return {
      ...made,
      grant: async (key, limits = {}) =>
        (
          await admin
            .post("/assistant/grants/")
            .send({ key, ...limits })
            .expect(201)
        ).body,
      restrict: (key, decision) =>
        admin.put(`/assistant/restrictions/${key}`).send({ decision }).expect(200),
      check: async (tool, fields = {}) =>
        (
          await admin
            .post("/assistant/check")
            .send({ tool, ...fields })
            .expect(200)
        ).body,

      /** Submits a call. `again` submits it once more, and waits for a person if it asks. */
      async call(tool, input = {}, fields = {}) {
        const request = { thread_id: "chat", tool_call_id: unique("call"), tool, input, ...fields };
        const { call } = await submit(request);
        const post = (action, body) =>
          admin.post(`/assistant/calls/${call.id}/${action}`).send(body).expect(200);
        return { ...call, post, again: () => submit({ ...request, wait: 60 }) };
      },

      /** A page in a browser of its own, signed in with a new key. */
      async open(path, { role = "admin", user = "ada", ...context } = {}) {
        const { secret } = await made.key(role, user);
        return signIn(await browser.newPage(context), new URL(path, server.url).href, secret);
      },
    };
  }
  return { server, browser, workspace };
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** Clicks what is yet to appear, once what comes with it has loaded too. */
export async function clickWhenLoaded(locator) {
  await locator.waitFor();
  await untilLoaded(locator.page());
  await locator.click();
}

export const switchOf = (page, name) => page.getByRole("switch", { name, exact: true });

/** Presses a switch, and waits until the server has answered. */
export async function flip(page, name) {
  const control = await switchOf(page, name).elementHandle();
  await control.scrollIntoViewIfNeeded(); // A long list is laid out only as it comes into view.
  // The switch turns busy a moment after the click, so "not busy" alone could still mean "not yet".
  const watch = await control.evaluateHandle((element) => ({
    settled: new Promise((resolve) => {
      const onChange = () => element.ariaBusy === "false" && resolve();
      const observe = () =>
        new MutationObserver(onChange).observe(element, { attributeFilter: ["aria-busy"] });
      element.addEventListener("click", observe, { once: true }); // An earlier press may still be settling.
    }),
  }));
  await control.click();
  await watch.evaluate(({ settled }) => settled);
}

export const cardOf = (page, name) => page.getByRole("article", { name, exact: true });
