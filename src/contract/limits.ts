/** What one request may hold. Past any of these it is refused. */
export const limits = {
  bodyBytes: 4 * 1024 * 1024,
  inputDepth: 64,
  checks: 1000,
  idLength: 256,
  textLength: 100_000,
  pageSize: 1000,
  waitSeconds: 60,
  expirySeconds: 30 * 86_400,
  pendingCalls: 10_000,
  whereBytes: 16 * 1024,
} as const;

export const defaults = {
  pageSize: 100,
  expirySeconds: 86_400,
  threadGrantSeconds: 30 * 86_400,
} as const;
