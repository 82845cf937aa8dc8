// Free text and JSON values are stored as JSON text, since PostgreSQL's `text` refuses U+0000.

export const toJsonText = (value: unknown): string | null =>
  value === undefined || value === null ? null : JSON.stringify(value);

export const fromJsonText = <T>(text: string | null): T | null =>
  text === null ? null : (JSON.parse(text) as T);
