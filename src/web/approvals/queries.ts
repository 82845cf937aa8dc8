import { queryOptions, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { Assent, Call, ResolveRequest } from "../../client/index.js";
import { useSession } from "../session/session.js";

export function usePending() {
  const { assent } = useSession();
  return useQuery({ queryKey: ["calls", "count"], queryFn: () => assent.activity.pending() });
}

export const usePendingCount = () => usePending().data?.pending ?? 0;

export const callQuery = (assent: Assent, id: string) =>
  queryOptions({ queryKey: ["call", id], queryFn: () => assent.calls.get(id) });

export function useResolve({ id }: Call) {
  const { assent } = useSession();
  const queries = useQueryClient();
  const { queryKey } = callQuery(assent, id);
  return useMutation({
    mutationFn: (request: ResolveRequest) => assent.calls.resolve(id, request),
    onSuccess: (call) => queries.setQueryData(queryKey, call),
    // Someone else may have had the first word.
    onError: () => void queries.invalidateQueries({ queryKey }),
    onSettled: () => void queries.invalidateQueries({ queryKey: ["calls"] }),
  });
}

export function useToolDetail(name: string) {
  const { assent } = useSession();
  const queryFn = () => assent.tools.get(name);
  return useQuery({ queryKey: ["tool", name], queryFn, staleTime: 60_000 });
}
