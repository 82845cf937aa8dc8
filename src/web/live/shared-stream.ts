import type { Assent, Event } from "../../client/index.js";

/** `connected` also means that anything may have changed. */
export type News = Event | { type: "connected" } | { type: "dropped" };

/** A browser keeps six connections to a host. Streams may take half. */
const MOST_STREAMS = 3;
const POLL_MS = 2000;

/**
 * Tells of the workspace's changes until `signal` aborts. Of all the tabs that show a workspace,
 * the one that holds its lock listens, and tells the rest. When it closes, the next takes over.
 */
export async function followWorkspace(
  assent: Assent,
  workspace: string,
  hear: (news: News) => void,
  signal: AbortSignal,
) {
  // Browsers offer locks only over HTTPS and on localhost.
  if (!isSecureContext) return poll(hear, signal);

  const name = `assent.stream.${workspace}`;
  const tabs = new BroadcastChannel(name);
  tabs.onmessage = ({ data }: MessageEvent<News>) => hear(data);
  const tell = (news: News) => {
    hear(news);
    tabs.postMessage(news);
  };
  try {
    await navigator.locks.request(name, { signal }, async () => {
      const { held = [] } = await navigator.locks.query();
      if (held.length <= MOST_STREAMS) await listen(assent, tell, signal);
      await poll(tell, signal);
    });
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    tabs.close();
  }
}

async function listen(assent: Assent, tell: (news: News) => void, signal: AbortSignal) {
  const onOpen = () => tell({ type: "connected" });
  const onDrop = () => tell({ type: "dropped" });
  try {
    for await (const event of assent.events.stream({ signal, onOpen, onDrop })) tell(event);
  } catch {
    // Polling takes over. If the credential was the cause, the first request finds that out.
  }
}

async function poll(tell: (news: News) => void, signal: AbortSignal) {
  while (!signal.aborted) {
    tell({ type: "connected" });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
