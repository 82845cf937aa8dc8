/** The values of a repeated `--header`. */
export function parseHeaders(lines: readonly string[]): Headers {
  try {
    return new Headers(lines.map((line) => line.split(/:(.*)/s, 2)));
  } catch {
    // The error would quote the value, which is likely a secret.
    throw new Error('--header must be "Name: value", on one line.');
  }
}
