/**
 * Characters that draw nothing, pass for a space, or turn the text around them. Space, tab and
 * line feed show as themselves, and so does the selector that follows an emoji.
 */
const UNSEEN =
  /(?![ \t\n]|(?<=\p{Extended_Pictographic})\uFE0F)([\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\uFFFC])/gu;

/** The text in pieces: those at odd positions are each one unseen character. */
export const splitAtUnseen = (text: string): string[] => text.split(UNSEEN);

export function codePoint(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return `U+${hex.padStart(4, "0")}`;
}

/** For places that take only a string. */
export const spellOutUnseen = (text: string): string =>
  text.replace(UNSEEN, (character) => `<${codePoint(character)}>`);
