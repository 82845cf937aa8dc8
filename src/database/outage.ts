/** Node's socket errors; PostgreSQL's classes for connections, resources and shutdown; Prisma's. */
const OUTAGE_CODE =
  /^(E(CONN\w+|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)|(08|28|40|53|57|58)\w{3}|25P03|25006|3D000|55P03|P10\d\d|P2024|P2028|P2034|P2037)$/;

/** These end the session or the whole server, whatever their code. */
const OUTAGE_SEVERITY = /^(FATAL|PANIC)$/;

/** Prisma's driver adapter names what it recognises, and drops the code. */
const OUTAGE_KIND = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TlsConnectionError)$/;

/** `pg` gives these no code, and PostgreSQL has none of its own for a limit on its files. */
const OUTAGE_MESSAGE =
  /Connection terminated|timeout exceeded when trying to connect|Query read timeout|is not queryable|after calling end on the pool|File too large|quota exceeded/;

interface DriverError {
  code?: unknown;
  originalCode?: unknown;
  kind?: unknown;
  severity?: unknown;
  message?: unknown;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

/** Whether the database failed for a reason that a retry may outlast, and not for a fault of ours. */
export function isOutage(error: unknown): boolean {
  if (typeof error !== "object" || error === null) return false;
  const { code, originalCode, kind, severity, message, cause, meta } = error as DriverError;
  return (
    OUTAGE_CODE.test(String(originalCode ?? code)) ||
    OUTAGE_SEVERITY.test(String(severity)) ||
    OUTAGE_KIND.test(String(kind)) ||
    OUTAGE_MESSAGE.test(String(message)) ||
    isOutage(meta?.driverAdapterError ?? cause)
  );
}
