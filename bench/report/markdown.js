/** The first row is the head. All columns but the first are figures, and align right. */
export function table([head, ...rows]) {
  const widths = head.map((_, column) =>
    Math.max(3, ...[head, ...rows].map((row) => row[column].length)),
  );
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const padded = (row) =>
    row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0])));
  const rule = widths.map((width, column) => "-".repeat(width - 1) + (column ? ":" : "-"));
  return [padded(head), rule, ...rows.map(padded)].map(line).join("\n");
}

export const targetTable = (targets) =>
  table([
    ["", "measured", "target", "met"],
    ...targets.map(({ what, measured, target, met }) => [
      what,
      measured,
      target,
      met ? "yes" : "**no**",
    ]),
  ]);
