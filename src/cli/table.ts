import stringWidth from "string-width";
import { visible } from "../text.js";

type Cell = string | null | undefined;

/** By heading. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

/** Leaves out the columns that no row has a value in, and cuts nothing short. */
export function table<Row>(rows: Row[], columns: Columns<Row>, whenEmpty: string): string {
  if (rows.length === 0) return whenEmpty;
  const filled = Object.entries(columns).filter(([, cell]) => rows.some((row) => cell(row)));
  return align([
    filled.map(([heading]) => heading),
    ...rows.map((row) => filled.map(([, cell]) => cell(row) || "-")),
  ]).join("\n");
}

/** A line for each fact that has a value. */
export function facts(values: Record<string, Cell>): string[] {
  return align(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

function align(rows: string[][]): string[] {
  const shown = rows.map((row) => row.map(visible));
  const widths: number[] = [];
  for (const row of shown) {
    row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, stringWidth(cell))));
  }
  const pad = (cell: string, i: number) => cell + " ".repeat((widths[i] ?? 0) - stringWidth(cell));
  return shown.map((row) => [...row.slice(0, -1).map(pad), row.at(-1)].join("  "));
}
