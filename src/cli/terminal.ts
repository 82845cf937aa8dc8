/** What a terminal would obey, hide, or draw as if it were a plain space. */
const UNSEEN = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** One line that shows all that it holds. The escapes are JSON's, so JSON stays valid. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (found) =>
    found
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}

export function visibleLines(text: string): string[] {
  return text.split("\n").map(visible);
}

export function printJson(value: unknown): void {
  console.log(visibleLines(JSON.stringify(value, null, 2)).join("\n"));
}

/** To the second, in this machine's time zone. */
export function localTime(time: string | null): string | null {
  if (time === null) return null;
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}
