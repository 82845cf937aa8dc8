import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { AssentError } from "../../client/index.js";

export function createQueryClient(onError?: (error: Error) => void) {
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      queries: {
        networkMode: "always",
        retry: (failures, error) => failures < 1 && error instanceof AssentError && error.transient,
        // Sharing copies objects field by field, which would lose an argument named `__proto__`.
        structuralSharing: false,
      },
      // By default a change made offline is held, and sent long after the person has moved on.
      mutations: { networkMode: "always" },
    },
  });
}
