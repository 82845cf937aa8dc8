import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AssentError } from "../../client/index.js";
import { Notice } from "./Notice.js";

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => Promise<unknown> };
  children: (data: T) => ReactNode;
}

/** A query's data, or what stands in for it. What was loaded stays if a refresh fails. */
export function Loaded<T>({ query: { data, error, refetch }, children }: LoadedProps<T>) {
  const retry = (
    <button type="button" className="button" onClick={() => void refetch()}>
      Try again
    </button>
  );
  return (
    <>
      {error && (
        <Notice tone="bad" announce="alert" action={retry}>
          {data === undefined ? "This could not be loaded." : "This may be out of date."}{" "}
          {error.message}
        </Notice>
      )}
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}

export function Loading() {
  return (
    <div className="panel skeleton stack" aria-busy>
      <output className="visually-hidden">Loading</output>
      <div />
      <div />
      <div />
      <div />
    </div>
  );
}

export function LoadMore({ query }: { query: UseInfiniteQueryResult }) {
  if (!query.hasNextPage) return null;
  return (
    <button
      type="button"
      className="button"
      disabled={query.isFetchingNextPage}
      onClick={() => void query.fetchNextPage()}
    >
      Show more
    </button>
  );
}

/** Why a change did not go through. Without an answer, nobody knows whether it did. */
export function Refusal({ error }: { error: Error | null }) {
  if (!error) return null;
  const unanswered = error instanceof AssentError && error.transient;
  return (
    <Notice tone="bad" announce="alert">
      <strong>{unanswered ? "The request failed." : "Refused."}</strong> {error.message}
    </Notice>
  );
}
