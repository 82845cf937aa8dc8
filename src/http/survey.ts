export interface Survey {
  /** Objects and arrays. */
  containers: number;
  fields: number;
}

const [QUOTE, BACKSLASH, COLON, BRACE, BRACKET] = [0x22, 0x5c, 0x3a, 0x7b, 0x5b];

/** Counts the parts of a JSON text without building them. Of other text, the counts mean nothing. */
export function survey(bytes: Buffer): Survey {
  const { length } = bytes;
  let containers = 0;
  let fields = 0;
  for (let at = 0; at < length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      while (++at < length && bytes[at] !== QUOTE) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === COLON) fields++;
    else if (byte === BRACE || byte === BRACKET) containers++;
  }
  return { containers, fields };
}
