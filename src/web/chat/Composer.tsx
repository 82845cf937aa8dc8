import { Square } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import type { Thread } from "../../client/index.js";
import { submitting } from "../ui/form.js";
import { Refusal } from "../ui/Loaded.js";
import { useThreadChange } from "./queries.js";

export function Composer({ thread: { id, status } }: { thread: Thread }) {
  const [prompt, setPrompt] = useState("");
  const send = useThreadChange(async (assent) => {
    await assent.threads.send(id, { prompt });
    setPrompt("");
  });
  const stop = useThreadChange((assent) => assent.threads.stop(id));
  const ready = status === "idle" && prompt.trim() !== "" && !send.isPending;

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (ready) send.mutate();
  }
  return (
    <form className="composer stack" onSubmit={submitting(() => send.mutate())}>
      <textarea
        className="input"
        aria-label="Message"
        placeholder="Say what to build or change"
        rows={3}
        value={prompt}
        onChange={(event) => setPrompt(event.target.value)}
        onKeyDown={sendOnEnter}
      />
      <Refusal error={send.error ?? stop.error} />
      <div className="cluster actions">
        {status === "running" && (
          <button
            type="button"
            className="button"
            disabled={stop.isPending}
            onClick={() => stop.mutate()}
          >
            <Square /> Stop
          </button>
        )}
        <button className="button primary" disabled={!ready}>
          Send
        </button>
      </div>
    </form>
  );
}
