/** What a terminal would obey, hide, or draw as if it were a plain space. */
const UNSEEN = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** What a terminal would obey, other than tabs and the ends of lines. */
const CONTROL = /(?![\t\r\n])\p{Cc}/gu;

/** One line that shows all that it holds. */
export const visible = (text: string): string => text.replace(UNSEEN, escaped);

export const visibleLines = (text: string): string[] => text.split("\n").map(visible);

/** For a file, which should keep its text as it is, yet may be printed one day. */
export const inert = (text: string): string => text.replace(CONTROL, escaped);

/** The escapes are JSON's, so JSON stays valid. */
function escaped(character: string): string {
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16));
  return units.map((unit) => `\\u${unit.padStart(4, "0")}`).join("");
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
