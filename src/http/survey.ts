export interface Survey {
  /** Objects and arrays. */
  containers: number;
  fields: number;
}

/** Counts the parts of a JSON text without building them. Of other text, the counts mean nothing. */
export function survey(text: string): Survey {
  let containers = 0;
  let fields = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = closingQuote(text, at);
    else if (character === ":") fields++;
    else if (character === "{" || character === "[") containers++;
  }
  return { containers, fields };
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
