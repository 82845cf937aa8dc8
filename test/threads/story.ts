import { expect } from "vitest";
import { call, writes } from "../support/model.ts";
import { moduleApp } from "./builder.ts";

const questions = [
  {
    id: "colour",
    prompt: "Which colour?",
    type: "single_select",
    options: [{ label: "Teal" }, { label: "Plum" }],
  },
];

const counter = moduleApp(
  `import { useState } from "react";
import { createRoot } from "react-dom/client";
import "./style.css";

function Counter({ step }: { step: number }) {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + step)}>LABEL {count}</button>;
}

createRoot(document.getElementById("root")!).render(<Counter step={2} />);`,
  { "src/style.css": "button { color: teal }" },
);

/** From a prompt to a published React app, with a question, an approval and a decline between. */
export async function buildCounter(ada) {
  const command = "sed -i s/LABEL/Count/ src/main.tsx && echo renamed";
  const { threadId, runId, thread, results } = await ada.run(
    call("ask_user", { questions }),
    writes(counter),
    call("project_run", { command }),
    call("project_delete", { path: "src/style.css" }),
    call("project_check"),
    "Your counter is ready.",
  );
  expect(thread.status).toBe("waiting");
  expect(thread.pendingToolCalls).toEqual([
    {
      runId,
      toolCallId: expect.any(String),
      toolName: "ask_user",
      kind: "answers",
      input: { questions },
    },
  ]);

  const running = await ada.resolve(thread, { action: "answer", answers: { colour: "Teal" } });
  expect(running.pendingToolCalls).toMatchObject([
    { toolName: "project_run", kind: "approval", input: { command } },
  ]);
  const deleting = await ada.resolve(running, { action: "approve" });
  expect(deleting.pendingToolCalls).toMatchObject([{ toolName: "project_delete" }]);
  const done = await ada.resolve(deleting, { action: "decline", reason: "I like that colour." });
  expect(done).toMatchObject({ status: "idle", pendingToolCalls: [] });

  return { threadId, results: results(), deployment: await ada.publish(threadId, "Counter") };
}
