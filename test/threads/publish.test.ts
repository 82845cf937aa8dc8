import { describe, expect, test } from "vitest";
import { folderWith } from "../support/files.ts";
import { call, writes } from "../support/model.ts";
import { operatorKey } from "../support/server.ts";
import { moduleApp, page, useBuilder, visitor } from "./builder.ts";

const { server, account } = useBuilder();

const slugOf = ({ url }) => new URL(url).hostname.replace(/\.localhost$/, "");

async function published(files, name = "App") {
  const ada = await account();
  const threadId = await ada.withFiles(files);
  const deployment = await ada.publish(threadId, name);
  return { ada, threadId, deployment, site: visitor(server, deployment.url) };
}

describe("publish", () => {
  test("needs a name the first time, and files", async () => {
    const ada = await account();
    const { threadId, prompt } = await ada.run();
    const refusal = (name) => ada.failure("publish", { threadId, name });
    expect(await refusal("Empty")).toBe("Nothing to publish yet");
    await ada.followUp(threadId, writes(page("Hi")));
    expect(await refusal()).toBe("Name the app before publishing it");
    expect(await refusal("  ")).toBe("Name the app before publishing it");
    expect(await refusal("x".repeat(101))).toMatch(/name .*100/);
    const thread = await ada.tool("get_thread", { threadId });
    expect([thread.title, thread.deployment]).toEqual([prompt, undefined]);
  });

  test("names the thread and the app once, and later updates the same deployment", async () => {
    const { ada, threadId, deployment, site } = await published(page("First"), "My App");
    const url = `http://my-app.localhost:${new URL(server.url).port}`;
    expect(deployment).toEqual({ id: expect.any(String), url, status: "completed" });

    await ada.followUp(threadId, writes(page("Second")));
    await site.get("/").expect(200, /First/);
    const again = await ada.tool("publish", { threadId, name: "Other" });
    expect(again).toEqual({ deploymentId: deployment.id, url });
    await ada.built(threadId);
    await site.get("/").expect(200, /Second/);
    expect((await ada.tool("list_threads")).threads).toMatchObject([
      { title: "My App", deploymentId: deployment.id },
    ]);
  });

  test.for([
    ["  Tips & Tricks: v2.0!  ", /^tips-tricks-v2-0$/],
    ["Zoë's Café", /^zoes-cafe$/],
    ["Straße nach Łódź", /^strasse-nach-lodz$/],
    ["日本 2 Go", /^2-go$/],
    ["xn--80ak6aa92e", /^xn-80ak6aa92e$/],
    ["Привет, 世界 🎉", /^app-[0-9a-f]{10}$/],
    ["abcd ".repeat(20), /^(abcd-){10}abcd$/],
  ])("the name %j gives the subdomain %s", async ([name, slug]) => {
    const ada = await account();
    const threadId = await ada.withFiles(page("Hi"));
    expect(slugOf(await ada.tool("publish", { threadId, name }))).toMatch(slug);
  });

  test("threads that publish one name at once each get their own address", async () => {
    const owners = await Promise.all([account(), account(), account()]);
    const apps = await Promise.all(
      owners.map(async (owner) => ({
        owner,
        threadId: await owner.withFiles(page(owner.workspace.id)),
      })),
    );
    const deployments = await Promise.all(
      apps.map(({ owner, threadId }) => owner.publish(threadId, "Twin")),
    );
    expect(new Set(deployments.map(slugOf))).toEqual(new Set(["twin", "twin-2", "twin-3"]));
    for (const [index, { url }] of deployments.entries()) {
      await visitor(server, url).get("/").expect(new RegExp(owners[index].workspace.id));
    }
  });

  test("during a build it gives the same deployment, and the newest snapshot ends up live", async () => {
    const ada = await account();
    const threadId = await ada.withFiles(moduleApp('import "react-dom/client";'));
    const first = await Promise.all(
      [1, 2].map(() => ada.tool("publish", { threadId, name: "Busy" })),
    );
    await ada.followUp(threadId, writes(page("Newest")));
    const last = await ada.tool("publish", { threadId });
    await ada.followUp(threadId, writes(page("Unpublished")));
    expect(first).toEqual([last, last]);
    await ada.built(threadId);
    await visitor(server, last.url)
      .get("/")
      .expect(200, /Newest/);
  });

  test("a failed build says why and leaves the last good one live", async () => {
    const { ada, threadId, site } = await published(page("Good"));
    const { results } = await ada.followUp(threadId, [
      ...writes(moduleApp("\nlet = ;")),
      call("project_check"),
    ]);
    const failed = await ada.publish(threadId);
    expect(failed).toMatchObject({
      status: "failed",
      error: expect.stringMatching(/^src\/main.tsx:2:/),
    });
    expect(results().at(-1)).toContain(failed.error);
    await site.get("/").expect(200, /Good/);

    await ada.followUp(threadId, writes(page("Mended")));
    expect(await ada.publish(threadId)).not.toHaveProperty("error");
  });
});

describe("a build", () => {
  test.for([
    ["no index.html", { "app.js": "" }, "no index.html"],
    ["a missing script", { "index.html": '<script src="gone.js"></script>' }, 'resolve "gone.js"'],
    [
      "a broken classic script",
      { "index.html": "<script src=a.js></script>", "a.js": "if (" },
      "a.js:1:",
    ],
    ["a package other than React", moduleApp('import "pg";'), "only packages are react"],
  ])("fails for %s", async ([, files, cause]) => {
    const { deployment, site } = await published(files);
    expect(deployment.error).toContain(cause);
    await site.get("/").expect(404);
  });

  test("reads nothing outside the project", async () => {
    const folder = folderWith({
      "a.js": "export default 1",
      "a.css": "p{color:red}",
      "a.png": "x",
    });
    const up = "../".repeat(12) + folder.slice(1);
    const tsconfig = JSON.stringify({ compilerOptions: { paths: { lib: [`${folder}/a.js`] } } });
    const attempts = [
      moduleApp(`import "${folder}/a.js";`),
      moduleApp(`import "${up}/a.js";`),
      moduleApp(`import "react/${up}/a.js";`),
      moduleApp(`import "file://${folder}/a.js";`),
      moduleApp(`import("${up}/" + name + ".js");`),
      moduleApp(`require(\`${up}/\${name}.js\`);`),
      moduleApp('import "lib";', { "tsconfig.json": tsconfig }),
      moduleApp('import "./a.css";', { "src/a.css": `@import "${up}/a.css";` }),
      moduleApp('import "./a.css";', { "src/a.css": `p { background: url(${folder}/a.png) }` }),
      { "index.html": `<script type="module" src="${up}/a.js"></script>` },
    ];
    const { results } = await (
      await account()
    ).run(attempts.flatMap((files) => [...writes(files), call("project_check")]));
    expect(results().filter((result) => !result.startsWith("Wrote"))).toEqual(
      attempts.map(() =>
        expect.stringMatching(/^The build failed.*(resolve|outside|string literal)/s),
      ),
    );
  });

  test("publishes assets, and no source, note or hidden file", async () => {
    const assets = { "data.json": "[1]", "public/icon.svg": "<svg/>", "my photo.png": "png" };
    const kept = { ".env": "KEY=1", "NOTES.md": "", "package.json": "{}", ".git/config": "" };
    const { site } = await published(moduleApp("", { ...assets, ...kept }));
    await site.get("/data.json?v=2").expect(200, [1]);
    await site.get("/icon.svg").expect(200).expect("content-type", "image/svg+xml");
    await site.get("/my%20photo.png").expect(200);
    for (const path of [...Object.keys(kept), "src/main.tsx"]) {
      expect((await site.get(`/${path}`)).status).toBe(404);
    }
  });
});

describe("an app's host", () => {
  test("serves nothing of the API, whatever the credential or the spelling of the host", async () => {
    const { deployment } = await published(page("Mine"));
    const { host, hostname } = new URL(deployment.url);
    for (const Host of [host, host.toUpperCase(), `${hostname}.`, "nobody.localhost"]) {
      const agent = server.as(operatorKey, { Host });
      const answers = await Promise.all([
        ...["/assistant/tools/", "/healthz", "/openapi.json", "/docs", "/%00"].map((path) =>
          agent.get(path),
        ),
        agent.post("/assistant/check").send({ tool: "list" }),
        agent.post("/mcp").send({}),
      ]);
      expect(answers.map(({ status, text }) => `${status} ${text}`)).toEqual(
        Array(7).fill("404 Not found.\n"),
      );
    }
    const api = server.as(operatorKey, { Host: `localhost:${new URL(server.url).port}` });
    await api.get("/assistant/tools/").expect(200);
  });

  test("gives a browser the app for its own routes, and revalidates by ETag", async () => {
    const { site } = await published(page("Routed"));
    const { headers, text } = await site.get("/orders/7").accept("text/html").expect(200);
    expect(text).toContain("Routed");
    expect(headers).not.toHaveProperty("content-security-policy");
    await site.get("/").set("If-None-Match", headers.etag).expect(304);
    await site.get("/missing.js").accept("text/html").expect(404);
  });
});

describe("with the API on a subdomain of the apps' domain", () => {
  const env = { ASSENT_APPS_DOMAIN: "example.test", ASSENT_PUBLIC_URL: "https://api.example.test" };
  const shared = useBuilder({ env });

  test("no app takes the API's host", async () => {
    const ada = await shared.account();
    const { url } = await ada.publish(await ada.withFiles(page("Hi")), "API");
    expect(url).toBe("https://api-2.example.test");
    await visitor(shared.server, url).get("/").expect(200, /Hi/);
    await visitor(shared.server, env.ASSENT_PUBLIC_URL).get("/healthz").expect(200);
  });
});
