import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useSession } from "../session/session.js";
import { createRefresher } from "./refresher.js";
import { followWorkspace, type News } from "./shared-stream.js";

/** Keeps every query up to date, and says whether it can. A query's key starts with its topic. */
export function useLiveUpdates(): boolean {
  const { assent, me } = useSession();
  const queries = useQueryClient();
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    const refresh = createRefresher(queries);
    const stop = new AbortController();
    function hear(news: News) {
      setConnected(news.type !== "dropped");
      for (const topic of staleTopics(news)) void refresh(...topic);
    }
    void followWorkspace(assent, me.workspace, hear, stop.signal);
    return () => stop.abort();
  }, [assent, me.workspace, queries]);

  return connected;
}

function staleTopics(news: News): string[][] {
  switch (news.type) {
    case "dropped":
      return [];
    case "connected":
      return [["calls"], ["call"], ["settings"], ["access"], ["changes"]];
    case "call.pending":
    case "call.resolved":
      return [["calls"], ["call", String(news.data.id)], ["thread"]];
    case "key.created":
    case "key.revoked":
      return [["access"], ["changes"]];
    default:
      // Whether a card can be remembered depends on the restrictions.
      return [["settings"], ["changes"], ["calls"]];
  }
}
