import type { ChangeEvent } from "react";
import { effects, statuses } from "../approvals/wording.js";
import { Field, SelectField } from "../ui/Field.js";
import type { FilterName, Filters } from "./filters.js";

const anything = { "": "Any" };

const statusOptions = Object.fromEntries(
  Object.entries(statuses).map(([value, [label]]) => [value, label]),
);

const reasonOptions = {
  read: "It only looks",
  tool_grant: "A tool’s grant",
  family_grant: "An area’s grant",
  approved: "A person’s approval",
  restricted: "A restriction",
  invalid_input: "An invalid input",
  unknown_tool: "An unknown tool",
};

export function FilterBar({ filters }: { filters: Filters }) {
  const bound = (name: FilterName) => ({
    value: filters.get(name),
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      filters.set(name, event.target.value),
  });
  return (
    <search className="filters">
      <SelectField
        label="Status"
        options={{ ...anything, ...statusOptions }}
        {...bound("status")}
      />
      <SelectField label="Effect" options={{ ...anything, ...effects }} {...bound("effect")} />
      <SelectField
        label="Reason"
        options={{ ...anything, ...reasonOptions }}
        {...bound("reason")}
      />
      <Field label="From" type="date" {...bound("from")} />
      <Field label="To" type="date" {...bound("to")} />
      <Field label="Tool" placeholder="Its exact name" {...bound("tool")} />
      <Field label="User" placeholder="Anyone" {...bound("user")} />
      <Field label="Resolved by" placeholder="Anyone" {...bound("resolved_by")} />
      <Field label="Conversation" placeholder="Any" {...bound("thread_id")} />
      {filters.any && (
        <button type="button" className="button quiet" onClick={filters.clear}>
          Clear filters
        </button>
      )}
    </search>
  );
}
