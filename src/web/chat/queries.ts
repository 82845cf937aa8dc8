import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { Assent, Thread } from "../../client/index.js";
import { hasStatus, useSession } from "../session/session.js";

export const isBuilding = ({ deployment }: Thread) =>
  deployment !== null && !["completed", "failed", "unreachable"].includes(deployment.status);

/** A thread's progress makes no events, so it is polled: quickly while something is under way. */
export function useThread(id: string) {
  const { assent } = useSession();
  return useQuery({
    queryKey: ["thread", id],
    queryFn: () => assent.threads.get(id),
    refetchInterval({ state: { data, error } }) {
      if (hasStatus(error, 404)) return false;
      return data && (data.status === "running" || isBuilding(data)) ? 500 : 2000;
    },
  });
}

/** Something that a thread holds. It is fetched again whenever the thread has changed. */
export function useOfThread<T>(
  thread: Thread,
  what: string[],
  read: (assent: Assent) => Promise<T>,
) {
  const { assent } = useSession();
  return useQuery({
    queryKey: ["thread part", thread.id, ...what, thread.updated_at, thread.status],
    queryFn: () => read(assent),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useThreadChange<T = void>(change: (assent: Assent, value: T) => Promise<unknown>) {
  const { assent } = useSession();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (value: T) => change(assent, value),
    onSettled: () => queries.invalidateQueries({ queryKey: ["thread"] }),
  });
}
