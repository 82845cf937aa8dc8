/** What a terminal would obey, hide, or draw as if it were a plain space. */
const UNSEEN = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** What a terminal would obey, other than tabs and the ends of lines. */
const CONTROL = /(?![\t\r\n])\p{Cc}/gu;

/** One line that shows all that it holds. */
export function visible(text: string): string {
  return text.replace(UNSEEN, escaped);
}

/** For a file, which should keep its text as it is, yet may be printed one day. */
export function inert(text: string): string {
  return text.replace(CONTROL, escaped);
}

/** The escapes are JSON's, so JSON stays valid. */
function escaped(character: string): string {
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16));
  return units.map((unit) => `\\u${unit.padStart(4, "0")}`).join("");
}

export function visibleLines(text: string): string[] {
  return text.split("\n").map(visible);
}

export function printJson(value: unknown): void {
  console.log(visibleLines(JSON.stringify(value, null, 2)).join("\n"));
}

export const jsonLine = (value: unknown) => visible(JSON.stringify(value));

/** To the second, in this machine's time zone. */
export function localTime(time: string | null): string | null {
  if (time === null) return null;
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}
