import { useEffect, useState } from "react";
import { useSearchParams } from "wouter";
import type { CallQuery } from "../../client/index.js";
import { startOfDay } from "../text/format.js";

const names = [
  "status",
  "effect",
  "reason",
  "tool",
  "user",
  "resolved_by",
  "thread_id",
  "from",
  "to",
] as const;

export type FilterName = (typeof names)[number];

export type Filters = ReturnType<typeof useFilters>;

/** The filters live in the address, so a view can be reloaded and sent to someone. */
export function useFilters() {
  const [params, setParams] = useSearchParams();
  const typed = new URLSearchParams(useAtRest(params.toString()));
  const values: Partial<Record<FilterName, string>> = {};
  for (const name of names) {
    const value = typed.get(name)?.trim();
    if (value) values[name] = value;
  }
  const { from, to, ...exact } = values;
  return {
    /** The server checks each value, and says what is wrong with one. */
    query: { ...exact, since: midnight(from, 0), until: midnight(to, 1) } as CallQuery,
    any: Object.keys(values).length > 0,
    get: (name: FilterName) => params.get(name) ?? "",
    set(name: FilterName, value: string) {
      const next = new URLSearchParams(params);
      if (value) next.set(name, value);
      else next.delete(name);
      setParams(next, { replace: true });
    },
    clear: () => setParams({}, { replace: true }),
  };
}

function midnight(day: string | undefined, daysLater: number) {
  if (!day) return undefined;
  const date = startOfDay(day);
  date.setDate(date.getDate() + daysLater);
  return Number.isNaN(date.getTime()) ? day : date.toISOString();
}

/** Follows a value once typing has paused. */
function useAtRest(value: string): string {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), 200);
    return () => clearTimeout(timer);
  }, [value]);
  return rested;
}
