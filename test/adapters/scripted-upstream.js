// An MCP server with no checks of its own, which shows tests what reaches it.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const pages = [
  ["list", "add", "not_catalogued"],
  ["wipe", "ask_user", "files.read", "files_read", "files.stat", "by.hand"],
];
const lines = [];
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));

const methods = {
  initialize: () => ({ capabilities: { tools: { listChanged: true } } }),
  "tools/list": ({ cursor = 0 }) => ({
    tools: pages[cursor].map((name) => ({ name, inputSchema: {}, outputSchema: {} })),
    nextCursor: cursor === 0 ? "1" : undefined,
  }),
  // A call says in its own arguments how it is to be answered.
  "tools/call": ({ arguments: input }) =>
    input.hang ? undefined : (input.result ?? { content: [] }),
  "test/lines": () => ({ lines: lines.filter((line) => !line.includes("test/lines")) }),
  "test/env": () => ({ env: process.env }),
  "test/print": ({ text }) => (console.log(text), {}),
  "test/stubborn"() {
    process.on("SIGTERM", () => {});
    setInterval(() => {}, 1000);
    return {};
  },
  "test/die"() {
    // This child keeps the server's output open until the proxy has gone.
    spawn(process.execPath, ["-e", "setInterval(() => console.log(), 50)"], {
      stdio: ["ignore", "inherit", "ignore"],
    });
    process.exit(3);
  },
};

createInterface(process.stdin).on("line", (line) => {
  lines.push(line);
  const { id, method, params = {} } = JSON.parse(line);
  if (id === undefined || method === undefined) return;
  const result = methods[method] ? methods[method](params) : (params.result ?? {});
  if (result) send({ id, result });
});
