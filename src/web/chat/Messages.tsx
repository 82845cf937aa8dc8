import { Ban, Check, CircleDashed, Hand, type LucideIcon, X } from "lucide-react";
import type { ListedTool, Thread, ThreadMessage } from "../../client/index.js";
import { useRules } from "../settings/rules.js";
import { Verbatim } from "../text/Verbatim.js";
import { Loaded } from "../ui/Loaded.js";
import { Notice } from "../ui/Notice.js";
import { useOfThread } from "./queries.js";

type ToolCall = ThreadMessage["tool_calls"][number];
type Tense = keyof Pick<ListedTool, "action_label" | "running_label" | "label">;

const states: Record<ToolCall["state"], [icon: LucideIcon, tense: Tense, outcome?: string]> = {
  "input-available": [CircleDashed, "running_label"],
  "approval-requested": [Hand, "action_label", "waiting for you"],
  "output-available": [Check, "label"],
  "output-error": [X, "action_label", "failed"],
  "output-denied": [Ban, "action_label", "not allowed"],
};

export function Messages({ thread }: { thread: Thread }) {
  const tools = useRules().data?.tools;
  const query = useOfThread(thread, ["messages"], (assent) => assent.threads.messages(thread.id));
  return (
    <Loaded query={query}>
      {({ messages }) => (
        <div
          role="log"
          aria-label="Conversation"
          aria-busy={query.isPlaceholderData}
          className="messages stack"
        >
          {messages.map(({ id, role, text, tool_calls }) => (
            <div key={id} className={`message ${role}`}>
              <span className="visually-hidden">{role}: </span>
              {role === "system" ? (
                <Notice tone="warn">
                  <Verbatim text={text} />
                </Notice>
              ) : (
                text && (
                  <p className="verbatim">
                    <Verbatim text={text} />
                  </p>
                )
              )}
              {tool_calls.map((call, index) => (
                <Step key={index} call={call} tool={tools?.get(call.tool_name)} />
              ))}
            </div>
          ))}
          <span ref={showEnd} />
        </div>
      )}
    </Loaded>
  );
}

function Step({ call, tool }: { call: ToolCall; tool: ListedTool | undefined }) {
  const [Icon, tense, outcome] = states[call.state];
  return (
    <p className="step hint">
      <Icon />
      <Verbatim text={[tool?.[tense] ?? call.tool_name, outcome].filter(Boolean).join(": ")} />
    </p>
  );
}

/** Once only. Following new messages would move a card while someone reads it. */
function showEnd(end: HTMLElement | null) {
  end?.scrollIntoView({ block: "center" });
}
