/** One word for a POSIX shell, which is what Claude Code uses on Windows too, with Git Bash. */
export function shellWord(word: string): string {
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
