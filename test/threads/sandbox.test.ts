import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "../support/files.ts";
import { call, modelKey, writes } from "../support/model.ts";
import { naming, statesOf, useBuilder } from "./builder.ts";

const { account } = useBuilder();

const run = (command) => call("project_run", { command });

/** Makes the calls in a new thread, approving each that asks. */
async function made(...calls) {
  const ada = await account();
  const started = await ada.run(calls.flat());
  for (let { thread } = started; thread.status === "waiting";) thread = await ada.resolve(thread);
  return { ada, threadId: started.threadId, results: started.results() };
}

describe("the file tools", () => {
  test("an edit replaces its one passage with the text as given", async () => {
    const edit = (old_text, new_text = "") =>
      call("project_edit", { path: "a", old_text, new_text });
    const { ada, threadId, results } = await made(
      writes({ a: "one two two" }),
      edit("one", "$& $1"),
      edit("two"),
      edit("three"),
    );
    expect(await ada.read(threadId, "a")).toBe("$& $1 two two");
    expect(results.slice(2)).toEqual([
      expect.stringContaining("more than once"),
      expect.stringContaining("not in a"),
    ]);
  });

  test("deleting a directory takes what is below it, and nothing that only starts like it", async () => {
    const { ada, threadId, results } = await made(
      writes({ "a_/b/c": "", "ab/c": "", a_b: "" }),
      call("project_delete", { path: "a_" }),
      call("project_delete", { path: "." }),
      call("project_list"),
    );
    expect(results.slice(-2)).toEqual(["The project's root cannot be deleted.", "a_b\nab/"]);
    expect(await ada.names(threadId, "ab")).toEqual(["c"]);
  });

  test("a file and a directory cannot share a path", async () => {
    const { results } = await made(
      writes({ "dir/a": "", dir: "", "dir/a/b": "" }),
      run("echo > dir/a/b"),
    );
    expect(results.slice(1)).toEqual([
      "dir is a directory, not a file.",
      "dir/a is a file, not a directory.",
      expect.stringContaining("not a directory"),
    ]);
  });

  test("no path leads out of the project", async () => {
    const outside = join(folderWith({ "outside.txt": "not yours" }), "outside.txt");
    const paths = [outside, `${"../".repeat(12)}${outside}`, `src/../..${outside}`];
    const { ada, threadId, results } = await made(
      paths.map((path) => call("project_read", { path })),
      paths.map((path) => call("project_write", { path, content: "changed" })),
    );
    for (const path of paths) results.push(await ada.failure("read_file", { threadId, path }));
    expect(results).toEqual(Array(9).fill(expect.stringContaining("outside the project")));
    expect(readFileSync(outside, "utf8")).toBe("not yours");
  });
});

describe("a command", () => {
  test("starts at the project's root, and its changes to files are kept", async () => {
    const { ada, threadId, results } = await made(
      writes({ "src/old": "é😀\n", gone: "" }),
      run("mkdir empty && mv src lib && rm gone && cd lib && cat old > new; cat nothing"),
      run("cat lib/new"),
    );
    expect(results.slice(2)).toEqual([
      expect.stringMatching(/^Exit code: 1\nstderr:\ncat: nothing/),
      "Exit code: 0\nstdout:\né😀\n",
    ]);
    expect(await ada.names(threadId)).toEqual(["empty", "lib"]);
  });

  test("reaches no host file, by path or by link, and no environment or network", async () => {
    const outside = join(folderWith({ "outside.txt": "not yours" }), "outside.txt");
    let requests = 0;
    const listener = createServer((_, response) => response.end(String(++requests)));
    await once(listener.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => listener.close());

    const { ada, threadId, results } = await made(
      run(`cat ${outside}; ln -s ${outside} link; cat link; echo changed > ${outside}`),
      run(`env; curl http://127.0.0.1:${listener.address().port}/; node -v`),
    );
    expect(results[0]).toMatch(/No such file[^]*No such file[^]*links are not kept/);
    expect(results[1]).toMatch(/curl: command not[^]*node: command not/);
    expect(results.join()).not.toMatch(new RegExp(`not yours|ASSENT_|${modelKey}`));
    expect(await ada.names(threadId)).toEqual([]);
    expect([readFileSync(outside, "utf8"), requests]).toEqual(["not yours", 0]);
  });

  test("that never ends is ended and changes nothing, while the server goes on deciding", async () => {
    const ada = await account();
    const busy = "touch early; s=$(seq 1 9999); while true; do sleep 0.2; x=${s//9/8}; done";
    const { threadId, thread, results } = await ada.run(run(busy));
    await ada.tool("resolve_tool_call", { ...naming(thread), action: "approve" });

    let decided = 0;
    while ((await ada.tool("get_thread", { threadId })).status === "running") {
      await ada.rest.post("/assistant/check").send({ tool: "list" }).expect(200);
      decided += 1;
    }
    expect(decided).toBeGreaterThan(10);
    expect(results()[0]).toContain("time limit of 10 seconds");
    expect(await ada.names(threadId)).toEqual([]);
  });

  test("that loops, prints or grows without end gives a short result", async () => {
    const { results } = await made(
      run("while true; do :; done"),
      run("yes"),
      run("x=a; while true; do x=$x$x; done"),
    );
    expect(results).toEqual([
      expect.stringMatching(/too many|time limit/),
      expect.stringContaining("characters left out"),
      expect.stringContaining("limit"),
    ]);
    expect(results.join().length).toBeLessThan(17_000);
  });
});

describe("the limits on size", () => {
  const mebibyte = "x".repeat(1024 * 1024);

  test("a file may have 1 MiB and no more", async () => {
    const { ada, threadId, results } = await made(
      writes({ full: mebibyte, over: `${mebibyte}x` }),
      run("touch other; echo >> full"),
    );
    expect(results.slice(1)).toEqual(
      Array(2).fill(expect.stringContaining("limit on a file is 1 MiB")),
    );
    expect(await ada.names(threadId)).toEqual(["full"]);
  });

  test("a project may have 20 MiB and 5,000 entries, by command or by tool", async () => {
    const { ada, threadId, results } = await made(
      run("touch {1..5001}"),
      writes({ 1: mebibyte }),
      run("for n in {2..21}; do cp 1 $n; done"),
      run("for n in {2..20}; do cp 1 $n; done"),
      writes({ last: "x" }),
    );
    expect(results[0]).toContain("limit of 5000 files and directories");
    expect([results[2], results[4]]).toEqual(
      Array(2).fill(expect.stringContaining("limit of 20 MiB")),
    );
    expect(statesOf(await ada.messages(threadId)).at(-1)).toBe("output-error");
    expect(await ada.names(threadId)).toHaveLength(20);
  });
});
