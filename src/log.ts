import { type Logger, pino } from "pino";

/** JSON lines on standard error, which leaves standard output to the banner. */
export const createLog = (level: string): Logger =>
  pino({ level, serializers: { err: describeError } }, pino.destination(2));

/**
 * An error without what it may have been given: a driver's error carries the row, a provider's
 * the request, and Prisma prints a query's arguments above the last line of its message.
 */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: typeof error };
  return {
    type: error.name,
    code: (error as NodeJS.ErrnoException).code,
    message: error.message.trim().split("\n").at(-1)?.slice(0, 300),
    stack: error.stack?.match(/(?<=^ {4}at ).*/gm),
  };
}
