import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loaded, LoadMore } from "./Loaded.js";

interface PagedListProps<Item> {
  query: UseInfiniteQueryResult<Item[]>;
  empty: ReactNode;
  /** Draws one `<li>`. */
  row: (item: Item) => ReactNode;
}

/** A list from `usePages` in each of its states: loading, failed, empty, and with more to come. */
export function PagedList<Item>({ query, empty, row }: PagedListProps<Item>) {
  return (
    <>
      <Loaded query={query}>
        {(items) => (items.length === 0 ? empty : <ul className="panel rows">{items.map(row)}</ul>)}
      </Loaded>
      <LoadMore query={query} />
    </>
  );
}
