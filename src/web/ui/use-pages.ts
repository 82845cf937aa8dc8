import { type keepPreviousData, type QueryKey, useInfiniteQuery } from "@tanstack/react-query";

interface Paged<Page, Item> {
  queryKey: QueryKey;
  fetchPage: (cursor: string | undefined) => Promise<Page>;
  items: (page: Page) => Item[];
  refetchInterval?: number;
  gcTime?: number;
  placeholderData?: typeof keepPreviousData;
}

/** One of the API's lists, as the items of the pages fetched so far. */
export function usePages<Page extends { next_cursor: string | null }, Item>({
  fetchPage,
  items,
  ...options
}: Paged<Page, Item>) {
  return useInfiniteQuery({
    ...options,
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam }) => fetchPage(pageParam),
    getNextPageParam: (page) => page.next_cursor,
    select: ({ pages }) => pages.flatMap(items),
  });
}
