/** Shortens text to about `length` characters, keeping both ends and saying what is missing. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  const gap = `\n[${text.length - 2 * half} characters left out]\n`;
  // A cut can split a surrogate pair, and providers refuse a request that holds half of one.
  return (text.slice(0, half) + gap + text.slice(text.length - half)).toWellFormed();
}
